"""The scores on three components."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from pca_core.dataset import Floats
from pca_core.errors import DataError
from pca_core.figures.arrows import COLOUR
from pca_core.figures.cloud import Cloud, Rows
from pca_core.figures.marks import marks
from pca_core.figures.theme import (
    CLEAR,
    GREY,
    SCREEN,
    Canvas,
    Spec,
    component_title,
    coordinates,
    figure,
    footnote,
    segments,
    xyz,
)
from pca_core.phrases import counted
from pca_core.plain import with_choices
from pca_core.result import Result
from pca_core.view import View

CAMERA = (1.0, -1.9, 0.8, 0.0, 0.0, -0.24, 0.0, 0.0, 1.0)
"""PC1 runs left to right, as it does in 2D."""
BOX = 1.75
"""The length of the box's diagonal, in the camera's units."""
GRID = "#9DA2AA"
"""Opaque, since WebGL loses translucent lines on white."""


def scatter_3d(
    result: Result, view: View | None = None, canvas: Canvas = SCREEN, selected: Rows = (), **choices: Any
) -> go.Figure:
    """The rows on three components. `choices` are fields of `View`."""
    view = with_choices(view or View(), choices)
    if result.model.rank < 3:
        raise DataError(
            f"3D needs three components, and this data has only {counted(result.model.rank, 'component')}. "
            "Use 2D, or add rows or variables."
        )
    cloud = Cloud(result, view, view.shown(3, result.model.rank), canvas, selected)
    size = 0.55 * cloud.size
    named = marks(cloud, "scatter3d", size / 4)
    everything = np.vstack([cloud.points, named.tips])
    middle, spans = (everything.max(axis=0) + everything.min(axis=0)) / 2, 1.08 * np.ptp(everything, axis=0)
    if view.equal_axes:
        spans = spans.clip(spans.max() / 3)  # a flat cloud gets a box that still has room for its ticks
    sides = spans if view.equal_axes else np.ones(3)
    right = cloud.margin()["r"] if canvas.wide or cloud.measure else 0
    spare = max(0, canvas.width - right - 1.45 * canvas.height) / 2 * canvas.wide  # empty pixels are painted too
    # Plotly fits a scene to the height alone.
    above = (canvas.height - canvas.width) // 2 * canvas.upright
    canvas = canvas._replace(height=canvas.height - 2 * above)
    room = np.clip((canvas.width - right) / (1.25 * canvas.height), 0.6, 1)
    sides = room * BOX * sides / np.linalg.norm(sides)
    camera = np.reshape(view.camera or CAMERA, (3, 3))
    pixels = _on_screen((named.positions - middle) * sides / spans, camera, canvas)
    corner = np.array([canvas.width, canvas.height]) / 2
    labels, notes = named.annotations(cloud, pixels, np.array([-corner, corner]))
    scene: Spec = {
        f"{name}axis": _axis(component_title(result, view, axis), middle[at], spans[at], canvas)
        for at, (name, axis) in enumerate(zip("xyz", cloud.axes, strict=True))
    }
    scene |= {"aspectmode": "manual", "aspectratio": xyz(sides), "annotations": labels, "dragmode": "turntable"}
    scene["camera"] = dict(zip(("eye", "center", "up"), map(xyz, camera), strict=True))
    return figure(
        [*cloud.traces("scatter3d", (0, 1, 2), size), *named.traces, *_arrows(named.tips, canvas)],
        canvas,
        scene=scene,
        annotations=[footnote(notes, canvas)] * bool(notes),
        margin={"l": spare, "r": right + spare, "t": 8 + above, "b": above},
        **cloud.layout(),
    )


def _axis(title: str, middle: float, span: float, canvas: Canvas) -> Spec:
    """Its ticks grow with the scene by themselves."""
    look = {"backgroundcolor": CLEAR, "gridcolor": GRID, "zerolinecolor": GREY, "showspikes": False, "nticks": 6}
    ticks = min(canvas.font - 2 if canvas.vector else max(canvas.font - 2, 11), 15)
    fonts = {"title": {"text": title, "font": {"size": canvas.font}}, "tickfont": {"size": ticks}}
    return {"range": [middle - span / 2, middle + span / 2], **look, **fonts}


def _on_screen(positions: Floats, camera: Floats, canvas: Canvas) -> Floats:
    """Pixels from the middle of the scene, under Plotly's 45° perspective."""
    eye, centre, up = camera
    with np.errstate(all="ignore"):
        right = np.cross(centre - eye, up)
        frame = np.array([right, np.cross(right, centre - eye), centre - eye])
        seen = (positions - eye) @ (frame / np.linalg.norm(frame, axis=1, keepdims=True)).T
        return np.asarray(seen[:, :2] / seen[:, 2:] * (canvas.height - 3 * canvas.font) / (2 * np.tan(np.pi / 8)))


def _arrows(tips: Floats, canvas: Canvas) -> list[Spec]:
    if not len(tips):
        return []
    marker = {"size": [0, 5 * canvas.zoom, 0] * len(tips), "symbol": "diamond", "color": COLOUR, "line": {"width": 0}}
    trace: Spec = {"type": "scatter3d", "mode": "lines+markers", "name": "arrows", "marker": marker}
    trace |= {"line": {"color": COLOUR, "width": 4 * canvas.zoom}, "hoverinfo": "skip", "showlegend": False}
    return [trace | coordinates(segments(0 * tips, tips))]
