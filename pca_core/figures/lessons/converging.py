"""Power iteration's vector closing in on PC1."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons.race import Convergence
from pca_core.figures.arrows import COLOUR
from pca_core.figures.lessons import panels, parts
from pca_core.figures.theme import ACCENT, CLEAR, Canvas, Spec, coordinates, figure, listing, segments, text, titled
from pca_core.solving.moments import EPSILON


def converging(found: Convergence, canvas: Canvas) -> go.Figure:
    """The weights at each step as bars, with PC1's as rings, beside the distance that is left."""
    heights, errors = np.arange(len(found.names)), found.errors.clip(EPSILON)
    names = [str(step) for step in found.steps]
    moving = [
        [
            coordinates(segments(np.column_stack([0 * weights, heights]), np.column_stack([weights, heights]))),
            {"x": [int(step)], "y": [float(error)]},
        ]
        for step, weights, error in zip(found.steps, found.weights, errors, strict=True)
    ]
    marks: Spec = {"type": "scatter", "mode": "markers", "hoverinfo": "skip"}
    ring = {"color": CLEAR, "size": 20 * canvas.zoom, "line": {"color": COLOUR, "width": 3 * canvas.zoom}}
    left, right = panels.two_with_playback(canvas, 0.48, 0.66)
    traces = [
        parts.line(np.empty((0, 2)), ACCENT, 12, canvas) | moving[0][0],
        *right.holding(marks | {"marker": {"color": ACCENT, "size": 15 * canvas.zoom}} | moving[0][1]),
        marks | {"x": found.target, "y": heights, "marker": ring},
        *right.holding(parts.line(np.column_stack([found.steps, errors]), ACCENT, 2, canvas)),
    ]
    reach = 1.2 * float(np.abs(found.weights).max())
    error_axis = {"type": "log", "exponentformat": "power", "nticks": 6, "fixedrange": True}
    still, variables = {"fixedrange": True, "nticks": 5}, [text(name, 18) for name in found.names]
    return figure(
        traces,
        canvas,
        [{"name": name, "data": data, "traces": [0, 1]} for name, data in zip(names, moving, strict=True)],
        showlegend=False,
        margin=panels.margins(canvas, variables, right=1.3 * canvas.font) | {"t": 8},
        **left.axes(titled("Weight (rings: PC1)", range=[-reach, reach], zeroline=True, **still), listing(variables)),
        **right.axes(titled("Step", zeroline=False, **still), titled("Distance from PC1", **error_axis)),
        **parts.playback(
            [parts.play("Iterate", names, 350)], [parts.play(name, [name], 0) for name in names], "Step ", canvas
        ),
    )
