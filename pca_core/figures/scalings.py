"""The projection under each scaling, side by side."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.grouping import Groups, coloured_by
from pca_core.analysis.resampling import some
from pca_core.analysis.sensitivity import SURVIVES, Projection, Sensitivity
from pca_core.dataset import Floats, Positions
from pca_core.figures.colouring import colour_axis, colour_key
from pca_core.figures.plane import marker_kind
from pca_core.figures.theme import (
    CLEAR,
    FAINT,
    SCREEN,
    SEQUENTIAL,
    TOP_LEGEND,
    WARNING,
    Canvas,
    Spec,
    axis_suffix,
    compact,
    figure,
    text,
)
from pca_core.phrases import percent
from pca_core.result import Result
from pca_core.view import View

POINT_BUDGET = 600
GAP, HEADING = 0.012, 0.06


def scalings(result: Result, found: Sensitivity, view: View | None = None, canvas: Canvas = SCREEN) -> go.Figure:
    """Coloured as on Explore or, failing that, by the current PC1, so that rows can be followed across panels."""
    drawn = some(len(found.rows), POINT_BUDGET)
    rows = found.rows[drawn]
    batches, layout = _colours(result, view or View(), rows, found.projections[0].points[drawn, 0], canvas)
    names = np.array([text(name, 60) for name in result.row_names(rows)], dtype=object)
    kind = marker_kind(len(rows) * len(found.projections), canvas)
    dot = {"size": float(np.clip(20 / len(rows) ** 0.25, 3, 10)) * canvas.zoom, "opacity": 0.8}
    traces: list[Spec] = []
    headings, frames = [], []
    for panel, projection in enumerate(found.projections):
        suffix, points = axis_suffix(panel), compact(projection.points[drawn])
        for at, look in batches:
            trace: Spec = {"type": kind, "mode": "markers", "xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
            trace |= {"x": points[at, 0], "y": points[at, 1], "hovertext": names[at].tolist(), "hoverinfo": "text"}
            traces.append(trace | look | {"marker": dot | look["marker"], "showlegend": "name" in look and not panel})
        layout |= _axes(panel, suffix, (3, 2) if canvas.upright else (2, 3))
        corners = {"xref": f"x{suffix} domain", "yref": f"y{suffix} domain", "x0": 0, "x1": 1, "y0": 0, "y1": 1}
        frames.append(corners | {"type": "rect", "line": {"color": FAINT, "width": 1}})
        headings.append(_heading(projection, suffix))
    notes = [] if "legend" in layout or "coloraxis" in layout else ["Colour: PC1 under the current scaling"]
    notes += [f"A random {len(rows):,} of {len(found.rows):,} rows drawn"] * (len(rows) < len(found.rows))
    foot = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xanchor": "left", "yanchor": "top", "opacity": 0.8}
    headings += [foot | {"text": " · ".join(notes), "showarrow": False}] * bool(notes)
    margin = {"l": 8, "r": 8, "t": 8, "b": 2 * canvas.font if notes else 8}
    return figure(traces, canvas, annotations=headings, shapes=frames, margin=margin, **layout)


def _colours(
    result: Result, view: View, rows: Positions, first: Floats, canvas: Canvas
) -> tuple[list[tuple[Positions, Spec]], Spec]:
    """Which of the drawn rows get which look, and the legend or colour bar."""
    by, every = coloured_by(result, view), np.arange(len(rows))
    if by is None:
        return [(every, {"marker": {"color": compact(first), "colorscale": SEQUENTIAL}})], {}
    if not isinstance(by, Groups):
        marker = {"color": by.values[rows], "coloraxis": "coloraxis"}
        return [(every, {"marker": marker})], {"coloraxis": colour_axis(by, canvas)}
    key, batches = colour_key(by), []
    for entry in np.unique(key.entry[rows]):
        look = {"name": text(key.names[entry], 22), "legendgroup": str(entry), "marker": {"color": key.styles[entry]}}
        batches.append((every[key.entry[rows] == entry], look))
    place = TOP_LEGEND if canvas.upright else {"title": {"text": text(by.column, 20)}, "bgcolor": CLEAR}
    return batches, {"legend": place | {"itemsizing": "constant"}}


def _axes(panel: int, suffix: str, grid: tuple[int, int]) -> Spec:
    rows, columns = grid
    down, across = divmod(panel, columns)
    frame = {"showticklabels": False, "showgrid": False, "zeroline": False}
    x = {"domain": [across / columns, (across + 1) / columns - GAP], "anchor": f"y{suffix}"}
    y = {
        "domain": [(rows - 1 - down) / rows, (rows - down) / rows - HEADING],
        "anchor": f"x{suffix}",
        "scaleanchor": f"x{suffix}",
    }
    return {f"xaxis{suffix}": frame | x, f"yaxis{suffix}": frame | y}


def _heading(projection: Projection, suffix: str) -> Spec:
    verdict = f"agreement {percent(projection.agreement)}" if suffix else "current"
    if projection.agreement < SURVIVES:
        verdict = f"<span style='color:{WARNING}'><b>{verdict}</b></span>"
    place = {"xref": f"x{suffix} domain", "yref": f"y{suffix} domain", "x": 0, "y": 1}
    look = {"xanchor": "left", "yanchor": "bottom", "yshift": 2, "showarrow": False}
    about = f"PC1 and PC2 keep {percent(projection.share)} of the variance"
    return {"text": f"<b>{projection.scaling}</b> · {verdict}", "hovertext": about, **place, **look}
