"""Where PCA fails, side by side."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons.failures import Failure
from pca_core.dataset import Floats
from pca_core.figures.arrows import COLOUR
from pca_core.figures.lessons import parts
from pca_core.figures.theme import ACCENT, CONTRAST, PALETTE, Canvas, Spec, axis_suffix, coordinates, figure


def gallery(found: list[Failure], canvas: Canvas) -> go.Figure:
    """Two by two, each sample with its PC1 and any better direction."""
    traces: list[Spec] = []
    layout: Spec = {"annotations": [], "margin": parts.headroom(canvas) | {"r": 2 * canvas.font}, "showlegend": False}
    for at, failure in enumerate(found):
        suffix, (row, column) = axis_suffix(at), divmod(at, 2)
        x, top = [0.52 * column, 0.52 * column + 0.48], 1 - 0.55 * row
        traces += [trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for trace in _panel(failure, canvas)]
        bare = {"visible": False, "fixedrange": True}
        layout[f"xaxis{suffix}"] = bare | {"domain": x, "anchor": f"y{suffix}"}
        layout[f"yaxis{suffix}"] = bare | {
            "domain": [max(top - 0.45, 0), top],
            "anchor": f"x{suffix}",
            "scaleanchor": f"x{suffix}",
        }
        layout["annotations"].append(parts.heading(f"<b>{failure.title}</b>", sum(x) / 2, top, canvas))
    return figure(traces, canvas, **layout)


def _panel(failure: Failure, canvas: Canvas) -> list[Spec]:
    points = failure.result.decomposition.prepared()
    size = np.where(failure.marked & (failure.marked.sum() == 1), 12, 5) * canvas.zoom
    marker = {
        "color": np.where(failure.marked, CONTRAST, ACCENT).tolist(),
        "size": size,
        "opacity": 0.75,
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
