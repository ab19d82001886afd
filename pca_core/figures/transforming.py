"""The data before and after one transform, in the picture that shows its point."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.axis import ordered_axis
from pca_core.analysis.transforming import Comparison, Stage
from pca_core.dataset import Positions
from pca_core.figures.theme import ACCENT, GREY, SCREEN, Canvas, Spec, compact, figure, text, ticks, titled, translucent
from pca_core.figures.weights import envelope

CURVES = 12
TOTALS = 30
POINTS = 1000


class _Panel(NamedTuple):
    traces: list[Spec]
    x: Spec
    y: Spec


def before_and_after(compared: Comparison, canvas: Canvas = SCREEN) -> go.Figure:
    draw = _PICTURES[compared.transform.kind]
    before, after = draw(compared.before, compared, GREY), draw(compared.after, compared, ACCENT)
    heads = {"xref": "paper", "yref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
    return figure(
        [*before.traces, *(trace | {"xaxis": "x2", "yaxis": "y2"} for trace in after.traces)],
        canvas,
        showlegend=False,
        bargap=0.05,
        xaxis=before.x | {"anchor": "y", "title": {}},
        yaxis=before.y | {"domain": [0.58, 1]},
        xaxis2=after.x | {"anchor": "y2"},
        yaxis2=after.y | {"domain": [0, 0.42], "anchor": "x2"},
        annotations=[
            heads | {"y": 1, "text": "<b>Before</b>"},
            heads | {"y": 0.42, "text": f"<b>After {compared.transform}</b>"},
        ],
        margin={"l": 8, "r": 8, "t": 2 * canvas.font, "b": 8},
    )


def _spaced(count: int, most: int) -> Positions:
    return np.linspace(0, count - 1, min(count, most)).astype(np.intp)


def _rows(shown: int, compared: Comparison) -> str:
    return f"all {shown:,} rows" if shown == compared.fitted_rows else f"{shown:,} of {compared.fitted_rows:,} rows"


def _distribution(stage: Stage, compared: Comparison, colour: str) -> _Panel:
    low, high = stage.values.min(), stage.values.max()
    counts, edges = np.histogram((stage.values - low) / (high - low or 1), 60, (0, 1))
    centres = low + (high - low) * (edges[1:] + edges[:-1]) / 2
    trace = {"type": "bar", "x": centres, "y": counts, "marker": {"color": colour}, "hoverinfo": "x+y"}
    return _Panel([trace], titled(f"Value ({_rows(len(stage.values), compared)})"), titled("Cells"))


def _totals(stage: Stage, compared: Comparison, colour: str) -> _Panel:
    rows = _spaced(len(stage.values), TOTALS)
    names = [text(compared.row_names[row], 16) for row in rows]
    trace: Spec = {"type": "bar", "y": stage.values[rows].sum(axis=1), "marker": {"color": colour}}
    axis = ticks(names) | {"showticklabels": len(rows) <= 8}
    trace |= {"hovertext": names, "hoverinfo": "y+text"}
    return _Panel([trace], titled(_rows(len(rows), compared).capitalize(), **axis), titled("Row total"))


def _curves(stage: Stage, compared: Comparison, colour: str) -> _Panel:
    rows, positions = _spaced(len(stage.values), CURVES), ordered_axis(stage.names)
    x = np.arange(1, len(stage.names) + 1) if positions is None else positions
    traces: list[Spec] = []
    for row in rows:
        drawn = envelope(stage.values[row], POINTS)
        trace: Spec = {"type": "scatter", "mode": "lines", "x": x[drawn], "y": compact(stage.values[row, drawn])}
        trace |= {"line": {"color": translucent(colour, 0.7), "width": 1}, "name": text(compared.row_names[row])}
        traces.append(trace)
    along = "Variable, in the file's order" if positions is None else "Position on the axis"
    return _Panel(traces, titled(f"{along} ({_rows(len(rows), compared)})"), titled("Value"))


def _spreads(stage: Stage, compared: Comparison, colour: str) -> _Panel:
    sd, ranks = -np.sort(-stage.values.std(axis=0, ddof=1)), _spaced(len(stage.names), POINTS)
    trace: Spec = {"type": "scatter", "mode": "lines", "x": ranks + 1, "y": sd[ranks], "fill": "tozeroy"}
    title = f"Variables, most variable first ({_rows(len(stage.values), compared)})"
    x = titled(title, range=[1, max(len(compared.before.names), 2)])
    return _Panel([trace | {"line": {"color": colour}, "hoverinfo": "x+y"}], x, titled("Standard deviation"))


_PICTURES: dict[str, Callable[[Stage, Comparison, str], _Panel]] = {
    "cpm": _totals,
    "log": _distribution,
    "snv": _curves,
    "savgol": _curves,
    "top": _spreads,
}
