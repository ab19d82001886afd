"""Where PCA fails, side by side."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons.failures import Failure
from pca_core.dataset import Floats
from pca_core.figures.arrows import COLOUR
from pca_core.figures.lessons import panels, parts
from pca_core.figures.theme import ACCENT, CONTRAST, PALETTE, Canvas, Spec, coordinates, figure, translucent


def gallery(found: list[Failure], canvas: Canvas) -> go.Figure:
    """Two by two, each sample with its PC1 and any better direction."""
    traces: list[Spec] = []
    layout: Spec = {"annotations": [], "margin": panels.margins(canvas, right=2 * canvas.font) | {"l": 8, "b": 8}}
    bare = {"visible": False, "fixedrange": True}
    for failure, panel in zip(found, panels.grid(len(found), 2, 0.1), strict=True):
        traces += panel.holding(*_sample(failure, canvas))
        layout |= panel.axes(bare, bare | {"scaleanchor": "x"})
        layout["annotations"].append(panel.heading(f"<b>{failure.title}</b>", canvas))
    return figure(traces, canvas, showlegend=False, **layout)


def _sample(failure: Failure, canvas: Canvas) -> list[Spec]:
    points = failure.result.decomposition.prepared()
    size = np.where(failure.marked & (failure.marked.sum() == 1), 12, 5) * canvas.zoom
    marker = {
        "color": np.where(failure.marked, translucent(CONTRAST, 0.75), translucent(ACCENT, 0.75)).tolist(),
        "size": size,
        "opacity": 1,
        "line": {"width": 0},
    }
    traces = [{"type": "scatter", "mode": "markers", "marker": marker, "hoverinfo": "skip"} | coordinates(points)]
    traces.append(_direction(points, "PC1", failure.result.model.vectors[:, 0], COLOUR, canvas))
    return traces + ([_direction(points, *failure.rival, PALETTE[2], canvas)] if failure.rival else [])


def _direction(points: Floats, name: str, unit: Floats, colour: str, canvas: Canvas) -> Spec:
    along, spare = points @ unit, 0.15 * np.abs(points).max()
    label = {"mode": "lines+text", "text": ["", f"<b><span style='color:{colour}'> {name}</span></b>"]}
    label_look = {"textposition": "middle right", "textfont": {"size": canvas.font}, "cliponaxis": False}
    return (
        parts.line(np.outer([along.min() - spare, along.max() + spare], unit), colour, 3, canvas) | label | label_look
    )
