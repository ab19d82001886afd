"""The scores on two components."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.outlines import FEWEST_FOR_ELLIPSE, outline
from pca_core.dataset import Floats
from pca_core.figures.arrows import COLOUR
from pca_core.figures.cloud import Cloud, Rows
from pca_core.figures.marks import marks
from pca_core.figures.theme import (
    CLEAR,
    GREY,
    IN_PLOT,
    SCREEN,
    Canvas,
    Spec,
    component_title,
    equal_units,
    figure,
    footnote,
    titled,
    translucent,
)
from pca_core.plain import with_choices
from pca_core.result import Result
from pca_core.view import OUTLINES, View

SVG_POINTS = 4000
"""Beyond this many points, WebGL draws them."""
SAMPLE = 2000
"""Over the density of all rows few points are needed, and without WebGL's set-up they appear several times sooner."""
DENSITY_BINS = 110
_CROSS = {"showgrid": False, "zeroline": True}


def scatter(
    result: Result, view: View | None = None, canvas: Canvas = SCREEN, selected: Rows = (), **choices: Any
) -> go.Figure:
    """The rows on two components. `choices` are fields of `View`, such as `axes=(1, 3)` or `colour="species"`."""
    view = with_choices(view or View(), choices)
    cloud = Cloud(result, view, view.shown(2, result.model.rank), canvas, selected, sample=SAMPLE)
    if len(cloud.axes) == 1:
        return _strip(cloud)
    kind = marker_kind(len(cloud.rows), canvas)
    named = marks(cloud, kind, cloud.size)
    ranges = _ranges(np.vstack([cloud.points, named.tips]), 0.14 if named.names else 0.05)
    ranges[0, 1] -= 0.08 * np.ptp(ranges[:, 1]) * cloud.sampled  # room for the note that says so
    margin = cloud.margin()
    area = np.array([canvas.width - margin["l"] - margin["r"], canvas.height - margin["t"] - margin["b"]])
    if view.equal_axes:
        ranges = ranges.mean(axis=0) + np.array([-area, area]) / 2 * (np.ptp(ranges, axis=0) / area).max()
    pixels = area / np.ptp(ranges, axis=0)
    labels, notes = named.annotations(cloud, named.positions * pixels, ranges * pixels)
    outlines, outline_notes = _outlines(cloud)
    density = [_density(cloud.scores, ranges)] if cloud.sampled else []
    notes += ["Grey shading: the density of all rows"] * len(density) + outline_notes
    x, y = (
        titled(component_title(result, view, axis), range=ranges[:, at].tolist(), automargin=False, **_CROSS)
        for at, axis in enumerate(cloud.axes)
    )
    return figure(
        [*density, *outlines, *cloud.traces(kind, (0, 1), cloud.size), *named.traces],
        canvas,
        **(equal_units(x, y) if view.equal_axes else {"xaxis": x, "yaxis": y}),
        annotations=[
            *(_arrow(tip, canvas) for tip in named.tips),
            *labels,
            *([footnote(notes, canvas) | IN_PLOT] * bool(notes)),
        ],
        margin=margin,
        **cloud.layout(),
    )


def biplot(result: Result, view: View | None = None, canvas: Canvas = SCREEN, **choices: Any) -> go.Figure:
    """`scatter` with an arrow for each of the leading variables."""
    return scatter(result, replace(view or View(), arrows=True), canvas, **choices)


def marker_kind(points: int, canvas: Canvas) -> str:
    return "scatter" if canvas.vector or points <= SVG_POINTS else "scattergl"


def _strip(cloud: Cloud) -> go.Figure:
    """With one component there is only a line to draw."""
    traces = cloud.traces(marker_kind(len(cloud.rows), cloud.canvas), (0,), cloud.size)
    note = footnote([*cloud.notes(), "The data varies along one direction only"], cloud.canvas)
    return figure(
        [{"y": np.zeros(len(trace["x"]), np.float32)} | trace for trace in traces],
        cloud.canvas,
        xaxis=titled(component_title(cloud.result, cloud.view, 1)),
        yaxis={"visible": False},
        annotations=[note],
        **cloud.layout(),
    )


def _ranges(points: Floats, margin: float) -> Floats:
    """Lower and upper corner. Only points and arrows count: an ellipse never sets the range."""
    low, high = points.min(axis=0), points.max(axis=0)
    return np.array([low - margin * (high - low), high + margin * (high - low)])


def _arrow(tip: Floats, canvas: Canvas) -> Spec:
    """Opaque: over WebGL, Chromium can paint a stray copy of a translucent one."""
    tail = {"ax": 0, "ay": 0, "axref": "x", "ayref": "y"}
    look = {"arrowhead": 2, "arrowwidth": 1.4 * canvas.zoom, "arrowcolor": COLOUR}
    return {"x": float(tip[0]), "y": float(tip[1]), "text": "", **tail, **look}


def _outlines(cloud: Cloud) -> tuple[list[Spec], list[str]]:
    kind = cloud.view.outline
    if kind == "none":
        return [], []
    traces, hulls = [], []
    for _, colour, scores in cloud.group_scores():
        x, y = outline(scores, kind).T
        trace: Spec = {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip", "showlegend": False}
        trace |= {"fill": "toself", "fillcolor": translucent(colour, 0.1)}
        traces.append(trace | {"line": {"color": colour, "width": 1.3 * cloud.canvas.zoom}})
        hulls.append(kind == "hull" or len(scores) < FEWEST_FOR_ELLIPSE)
    notes = [] if all(hulls) else [f"Ellipses: {OUTLINES[kind][0].lower()}{OUTLINES[kind][1:]}"]
    if any(hulls):
        notes.append("Hulls around each group" if kind == "hull" else f"Hulls for groups under {FEWEST_FOR_ELLIPSE}")
    return traces, [" · ".join(notes)]


def _density(scores: Floats, ranges: Floats) -> Spec:
    step = np.ptp(ranges, axis=0) / DENSITY_BINS
    x, y = (((scores[:, at] - ranges[0, at]) / step[at]).astype(np.intp).clip(0, DENSITY_BINS - 1) for at in (0, 1))
    counts = np.bincount(y * DENSITY_BINS + x, minlength=DENSITY_BINS**2).reshape(DENSITY_BINS, -1)
    shade = np.ceil(255 * np.log1p(counts) / np.log1p(counts.max())).astype(np.uint8)
    (x0, y0), (dx, dy) = (ranges[0] + step / 2).tolist(), step.tolist()
    colours = [[0, CLEAR], [0.004, translucent(GREY, 0.15)], [1, translucent(GREY, 0.8)]]
    grid = {"z": shade, "x0": x0, "y0": y0, "dx": dx, "dy": dy, "zmin": 0, "zmax": 255, "zsmooth": "fast"}
    return {"type": "heatmap", "colorscale": colours, "showscale": False, "hoverinfo": "skip", **grid}
