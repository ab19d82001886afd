"""Outside columns against components, as a heatmap on a fixed scale."""

import pandas as pd
import plotly.graph_objects as go

from pca_core.figures.loading_map import heatmap
from pca_core.figures.theme import SCREEN, Canvas


def association_map(table: pd.DataFrame, what: str, canvas: Canvas = SCREEN, most: int = 12) -> go.Figure:
    """Full colour means 1, so that a weak association looks weak even where it is the strongest."""
    made = heatmap(table.to_numpy().round(3), [*map(str, table.index)], [*table.columns], what, canvas, most)
    return made.update_traces(zmin=-1, zmax=1, selector={"type": "heatmap"})
