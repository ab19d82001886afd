"""Pictures of the table itself: distributions, gaps and correlations."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from pca_core.dataset import Positions
from pca_core.figures.theme import ACCENT, DIVERGING, SCREEN, Canvas, Spec, figure, listing, text, titled
from pca_core.phrases import decimals

INSET = 8
"""Pixels beside a small histogram, so that an image's rounded corners cut no bar."""
MOST_BARS = 20
MOST_WRITTEN = 15
MOST_NAMES = 34


def sparkline(counts: Positions, colour: str = ACCENT, width: int = 112, height: int = 24) -> str:
    """A small histogram as SVG. A bin that holds anything is visible, so that outliers show."""
    heights = np.where(counts > 0, np.maximum(height * counts / counts.max(initial=1), 1.5), 0)
    step = (width - 2 * INSET) / max(len(counts), 8)
    bars = "".join(
        f'<rect x="{INSET + at * step:.1f}" y="{height - tall:.1f}" width="{step - 1:.1f}" height="{tall:.1f}"/>'
        for at, tall in enumerate(heights)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="{colour}">{bars}</svg>'


def gaps(shares: "pd.Series[float]", canvas: Canvas = SCREEN) -> go.Figure:
    """The share missing in the emptiest columns."""
    shown = shares.head(MOST_BARS)
    places = list(range(len(shown)))
    trace: Spec = {"type": "bar", "orientation": "h", "x": 100 * shown.to_numpy(), "y": places}
    trace |= {"marker": {"color": ACCENT}, "hovertext": [text(str(name), 80) for name in shown.index]}
    title = "Missing" if len(shown) == len(shares) else f"Missing: the {len(shown)} emptiest of {len(shares):,} columns"
    return figure(
        [trace | {"hovertemplate": "%{hovertext}: %{x:.3g}%<extra></extra>"}],
        canvas,
        xaxis=titled(title, ticksuffix="%", fixedrange=True, showgrid=True),
        yaxis=listing([text(str(name), canvas.letters(28)) for name in shown.index]),
        margin={"l": 8, "r": 8, "t": 8, "b": 4.5 * canvas.font},
    )


def correlation_map(matrix: pd.DataFrame, canvas: Canvas = SCREEN) -> go.Figure:
    values, names = matrix.to_numpy(np.float32), [text(str(name), 40) for name in matrix.index]
    bar = {"thickness": 12 * canvas.zoom, "outlinewidth": 0, "len": 0.6, "title": {"text": "r"}}
    cells: Spec = {"type": "heatmap", "z": values, "zmin": -1, "zmax": 1, "colorscale": DIVERGING, "colorbar": bar}
    cells |= {"text": [[f"{row}<br>{column}" for column in names] for row in names]}
    traces = [cells | {"hovertemplate": "%{text}<br>r = %{z:.3f}<extra></extra>"}]
    if len(names) <= MOST_WRITTEN:
        y, x = np.indices(values.shape).reshape(2, -1)
        written = [decimals(float(value)) for value in values.ravel()]
        traces.append({"type": "scatter", "mode": "text", "x": x, "y": y, "text": written, "hoverinfo": "skip"})
    places = list(range(0, len(names), -(-len(names) // min(MOST_NAMES, canvas.width // 17))))
    axis: Spec = {"tickvals": places, "ticktext": [text(str(matrix.index[at]), canvas.letters(22)) for at in places]}
    axis |= {"showgrid": False, "zeroline": False, "tickfont": {"size": canvas.font - 2}}
    ends = [-0.5, len(names) - 0.5]
    return figure(traces, canvas, showlegend=False, xaxis=axis | {"range": ends}, yaxis=axis | {"range": ends[::-1]})
