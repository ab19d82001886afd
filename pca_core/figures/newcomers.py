"""New rows on the existing axes."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.new_rows import Placed
from pca_core.analysis.outliers import Limits
from pca_core.analysis.resampling import some
from pca_core.dataset import Floats, Positions
from pca_core.figures.cloud import Cloud
from pca_core.figures.plane import marker_kind
from pca_core.figures.theme import (
    IN_PLOT,
    SCREEN,
    Canvas,
    Spec,
    component_title,
    coordinates,
    equal_units,
    figure,
    footnote,
    text,
    titled,
)
from pca_core.result import Result
from pca_core.view import View

POINT_BUDGET = 4000
"""For the fitted rows, and again for the new ones."""
FARTHEST = 200
# No group has these colours, and each has an outline that shows where the fill does not.
_WITHIN = {"symbol": "diamond", "color": "#FFFFFF", "line": {"color": "#1F2530", "width": 1.5}}
_BEYOND = {"symbol": "x", "color": "#E0202A", "line": {"color": "#FFFFFF", "width": 0.5}}


def new_rows_on_axes(
    result: Result, placed: Placed, limits: Limits, view: View | None = None, canvas: Canvas = SCREEN
) -> go.Figure:
    """The fitted rows, faded, with the new ones on top. A new point's `meta` is 'new'."""
    view = view or View()
    cloud = Cloud(result, view, view.shown(2, result.model.rank), canvas, budget=POINT_BUDGET)
    usable = np.flatnonzero(placed.usable)
    rows = np.union1d(
        usable[some(len(usable), POINT_BUDGET)], placed.farthest_first(limits)[: min(FARTHEST, len(usable))]
    )
    points, beyond = result.model.project(placed.values[rows], cloud.axes), placed.flagged(limits)[rows]
    kind = marker_kind(len(cloud.rows) + len(rows), canvas)
    size = float(np.clip(17 / max(len(rows), 1) ** 0.14, 5, 14)) * canvas.zoom

    traces = cloud.traces(kind, range(len(cloud.axes)), cloud.size)
    for trace in traces:
        if "customdata" in trace:
            trace["marker"]["opacity"] = 0.35
    for name, chosen, look in ("new", ~beyond, _WITHIN), ("new, beyond", beyond, _BEYOND):
        if chosen.any():
            trace = {"type": kind, "name": name, "marker": look | {"size": size}}
            traces.append(trace | _points(placed, rows[chosen], points[chosen], cloud))

    notes = cloud.notes()
    notes += [f"{len(rows):,} of {len(usable):,} new rows drawn: a sample, and the farthest"] * (
        len(rows) < len(usable)
    )
    x, *y = (titled(component_title(result, view, axis), showgrid=False, zeroline=True) for axis in cloud.axes)
    layout: Spec = cloud.layout() | {"showlegend": True, "xaxis": x, "yaxis": y[0] if y else {"visible": False}}
    layout |= equal_units(x, y[0]) if y and view.equal_axes else {}
    return figure(
        [{"y": np.zeros(len(trace["x"]), np.float32)} | trace for trace in traces],
        canvas,
        annotations=[footnote(notes, canvas) | IN_PLOT] * bool(notes),
        **layout,
    )


def _points(placed: Placed, rows: Positions, points: Floats, cloud: Cloud) -> Spec:
    lines = [f"PC{axis}: %{{{name}:.4~g}}" for name, axis in zip("xy", cloud.axes, strict=False)]
    trace: Spec = coordinates(points)
    trace |= {"mode": "markers", "meta": "new", "hovertext": [text(name, 60) for name in placed.names(rows)]}
    return trace | {"hovertemplate": "<br>".join(["<b>%{hovertext}</b>", *lines]) + "<extra></extra>"}
