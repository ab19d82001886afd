"""The correlation circle."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from pca_core.analysis.basis import Basis
from pca_core.errors import DataError
from pca_core.figures.labels import annotations
from pca_core.figures.theme import ACCENT, CONTRAST, MUTED, SCREEN, Canvas, Spec, figure, segments, text, titled
from pca_core.phrases import percent

MOST_ARROWS = 30
MOST_SUPPLEMENTARY = 8
MOST_DOTS = 2000
REACH = 1.3


def correlation_circle(
    basis: Basis, axes: Sequence[int] = (1, 2), outside: pd.DataFrame | None = None, canvas: Canvas = SCREEN
) -> go.Figure:
    """Each variable's correlations with two components. `outside` is `Associations.correlations`."""
    if basis.result.k < 2:
        raise DataError("The correlation circle needs two components. Raise k if the data has more than one.")
    pair = [axis - 1 for axis in axes]
    active = _longest_first(basis.table("Correlations").iloc[:, pair])
    extra = active[:0] if outside is None else _longest_first(outside.iloc[:, pair])
    arrows, others = active[:MOST_ARROWS], active[MOST_ARROWS:]
    traces = [_dots(others)] if len(others) else []
    traces.append(_arrows(arrows, _some("Variables", len(arrows), len(active)), ACCENT, "solid", canvas))
    shown = extra[:MOST_SUPPLEMENTARY]
    if len(shown):
        traces.append(_arrows(shown, _some("Not in the PCA", len(shown), len(extra)), CONTRAST, "dash", canvas))
    tips, names = np.vstack([shown, arrows]), [*map(str, shown.index), *map(str, arrows.index)]
    half = (min(canvas.width, canvas.height) - 7 * canvas.font) / 2
    bounds = np.array([[-half, -half], [min(1.4 * half, canvas.width - 7 * canvas.font - half), half]])
    labels = annotations(tips, tips * half / REACH, names, bounds, canvas, len(tips))
    x, y = (f"Correlation with {text(basis.titles[at], 34)} ({percent(basis.share(at + 1), 1)})" for at in pair)
    scale: Spec = {"range": [-REACH, REACH], "tickvals": [-1, -0.5, 0, 0.5, 1], "showgrid": False}
    scale |= {"zeroline": True, "zerolinecolor": MUTED, "zerolinewidth": 1, "constrain": "domain"}
    return figure(
        traces,
        canvas,
        xaxis=titled(x, **scale),
        yaxis=titled(y, **scale, scaleanchor="x"),
        shapes=[{"type": "circle", "x0": -1, "x1": 1, "y0": -1, "y1": 1, "line": {"color": MUTED, "width": 1.5}}],
        annotations=[label for label in labels if label],
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False},
    )


def _longest_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[np.argsort(-np.linalg.norm(table, axis=1), kind="stable")]


def _some(what: str, shown: int, count: int) -> str:
    return what if shown == count else f"{what}: longest {shown} of {count:,}"


def _hover(names: list[str]) -> Spec:
    return {"hovertext": names, "hovertemplate": "%{hovertext}<br>%{x:.2f}, %{y:.2f}<extra></extra>"}


def _arrows(table: pd.DataFrame, name: str, colour: str, dash: str, canvas: Canvas) -> Spec:
    x, y = segments(np.zeros(table.shape), table.to_numpy()).T
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 9 * canvas.zoom, 0] * len(table)}
    trace: Spec = {"type": "scatter", "mode": "lines+markers", "name": name, "opacity": 0.7}
    trace |= {"x": x, "y": y, "marker": heads | {"line": {"width": 0}}}
    trace |= {"line": {"color": colour, "dash": dash, "width": 1.4 * canvas.zoom}}
    return trace | _hover([label for row in table.index for label in ("", text(str(row), 80), "")])


def _dots(table: pd.DataFrame) -> Spec:
    drawn = table[:: -(-len(table) // MOST_DOTS)]
    x, y = drawn.to_numpy(np.float32).T
    name = "The others" if len(drawn) == len(table) else f"{len(drawn):,} of the others"
    trace = {"type": "scatter", "mode": "markers", "name": name, "x": x, "y": y, "marker": {"size": 4, "color": MUTED}}
    return trace | _hover([text(str(row), 80) for row in drawn.index])
