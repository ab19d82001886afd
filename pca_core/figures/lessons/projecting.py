"""Pictures of what projection loses: a cloud flattening, and a variable rebuilt."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons.covariance import Subspace
from pca_core.analysis.lessons.excerpts import prepared, some_rows
from pca_core.analysis.lessons.projecting import Rebuilt, flattened
from pca_core.dataset import Floats
from pca_core.figures.arrows import COLOUR
from pca_core.figures.lessons import panels, parts
from pca_core.figures.space import BOX
from pca_core.figures.theme import (
    GREY,
    Canvas,
    Spec,
    axis_margins,
    coordinates,
    figure,
    legend_room,
    segments,
    text,
    titled,
    xyz,
)
from pca_core.result import Result
from pca_core.view import View

ROWS = 180
FRAMES = 13
EYE = (0.25, -1.3, 0.3)
"""Nearly level with the plane, where the cloud's thickness shows."""
_UNSEEN: Spec = dict.fromkeys(["showticklabels", "showgrid", "zeroline", "showspikes"], False)
_UNSEEN |= {"title": {"text": ""}, "tickvals": []}
"""Not `visible: False`, after which a scene that is used again never gets its axis titles back."""


def flattening(result: Result, view: View, space: Subspace, canvas: Canvas) -> go.Figure:
    """Three variables sinking onto their best plane, which is drawn level, or two onto their best line."""
    rows, solid = some_rows(result, ROWS), len(space.columns) == 3
    points = prepared(result, space.columns, rows)
    flat = flattened(points, space)
    if solid:
        points, flat = points @ space.vectors, flat @ space.vectors
    cloud = parts.dots(result, view, rows, points, canvas)
    paths = parts.line(segments(points, flat), GREY, 2 if solid else 1, canvas, type=cloud["type"])
    frames = []
    for done in np.linspace(0, 1, FRAMES):
        now = points + done * (flat - points)
        data = [coordinates(part) | {"type": cloud["type"]} for part in (now, segments(now, flat))]
        frames.append({"name": f"{done:.0%}", "data": data, "traces": [0, 1]})
    names = [str(frame["name"]) for frame in frames]
    buttons = [parts.play("Flatten", names, 85, solid), parts.play("Lift again", names[::-1], 85, solid)]
    target, layout = (_plane if solid else _line)(space, np.vstack([points, flat]), canvas)
    return figure(
        [cloud, paths, *target],
        canvas,
        frames,
        showlegend=False,
        **parts.noted(result, rows, canvas, dict.fromkeys("lrtb", 8) if solid else axis_margins(canvas)),
        **parts.playback(buttons, [parts.play("", [name], 0, solid) for name in names], "Drag to flatten", canvas),
        **layout,
    )


def _line(space: Subspace, points: Floats, canvas: Canvas) -> tuple[list[Spec], Spec]:
    ends = np.outer([-1.1, 1.1], space.vectors[:, 0]) * np.linalg.norm(points, axis=1).max()
    panel = panels.two_with_playback(canvas, 0.6, 0.6)[0]
    return [parts.line(ends, COLOUR, 3, canvas)], panel.axes(*parts.square(space.names, points))


def _plane(space: Subspace, scores: Floats, canvas: Canvas) -> tuple[list[Spec], Spec]:
    """The plane, and the three variables' own axes slanting through it."""
    (left, near, _), (right, far, _) = scores.min(axis=0), scores.max(axis=0)
    corners = np.array([[left, near, 0], [right, near, 0], [right, far, 0], [left, far, 0]])
    mesh: Spec = {"type": "mesh3d", "i": [0, 0], "j": [1, 2], "k": [2, 3], "color": COLOUR, "opacity": 0.22}
    mesh |= coordinates(corners) | {"hoverinfo": "skip", "lighting": {"ambient": 1, "diffuse": 0}}
    tips = space.vectors * 0.38 * max(right - left, far - near)
    axes = parts.line(segments(0 * tips, tips), GREY, 5, canvas, type="scatter3d")
    everything = np.vstack([scores, corners, tips])
    middle, spans = (everything.max(axis=0) + everything.min(axis=0)) / 2, 1.05 * np.ptp(everything, axis=0)
    scene: Spec = {
        f"{axis}axis": _UNSEEN | {"range": [centre - span / 2, centre + span / 2]}
        for axis, centre, span in zip("xyz", middle.tolist(), spans.tolist(), strict=True)
    }
    label = {"showarrow": False, "font": {"size": canvas.font, "weight": 600}}
    scene["annotations"] = [
        label | xyz(tip) | {"text": text(name), "yanchor": "top" if tip[2] < 0 else "bottom"}
        for name, tip in zip(space.names, tips, strict=True)
    ]
    eye = xyz(np.array(EYE) * (1.9 if canvas.upright else 1))
    scene |= {"aspectmode": "manual", "aspectratio": xyz(BOX * spans / np.linalg.norm(spans)), "camera": {"eye": eye}}
    return [mesh | {"name": "plane"}, axes], {"scene": scene | {"domain": {"y": [0, 0.84]}}}


def rebuilt_variable(result: Result, view: View, found: Rebuilt, variable: int, canvas: Canvas) -> go.Figure:
    """One variable as rebuilt against as it was: what lies off the diagonal was lost."""
    points = np.column_stack([found.original[:, variable], found.rebuilt[:, variable]])
    exact, name = points[:, [0, 0]], text(result.variables[variable])
    precise = [
        (segments(points, exact), GREY, 1.0),
        (np.outer([points.min(), points.max()], [1, 1]), COLOUR, 2.5),
    ]
    traces = [parts.line(path, colour, width, canvas, x=path[:, 0], y=path[:, 1]) for path, colour, width in precise]
    traces[0] |= {"name": "what was lost", "showlegend": True}
    margin = axis_margins(canvas, left=5 * canvas.font + 25, top=legend_room(canvas, 1 + canvas.upright))
    traces[1] |= {"name": "a perfect rebuild", "showlegend": True}
    return figure(
        [*traces, parts.dots(result, view, found.rows, points, canvas) | {"x": points[:, 0], "y": points[:, 1]}],
        canvas,
        xaxis=titled(f"{name}, original", fixedrange=True, zeroline=False),
        yaxis=titled(f"Rebuilt with k = {result.k}", fixedrange=True, zeroline=False),
        legend=parts.LEGEND,
        **parts.noted(result, found.rows, canvas, margin),
    )
