"""Rows and components as pictures."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.images import Frame
from pca_core.dataset import Floats
from pca_core.figures.theme import ACCENT, CONTRAST, SCREEN, Canvas, Spec, compact, figure, text, translucent
from pca_core.result import Result
from pca_core.view import View

MOST_PICTURES = 6
MOST_COMPONENTS = 8
PIXEL_BUDGET = 70_000
"""For one line of pictures. Larger pictures come fewer to a line."""
_GREYS = [[0, "#000000"], [1, "#FFFFFF"]]
_ERRORS = [[0, translucent(ACCENT, 0.04)], [1, ACCENT]]
_SIGNED = [[0, CONTRAST], [0.5, "#F4F4F4"], [1, ACCENT]]


def pictures_per_line(frame: Frame, most: int = MOST_PICTURES) -> int:
    return int(np.clip(PIXEL_BUDGET // len(frame.columns), 1, most))


def picture_lines(lines: Mapping[str, Floats], titles: Sequence[str], canvas: Canvas = SCREEN) -> go.Figure:
    """Named lines of pictures, one beneath the other, all on the grey scale of the first line."""
    first = next(iter(lines.values()))
    known = first[np.isfinite(first)]
    scale: Spec = {"colorscale": _GREYS}
    scale |= {"zmin": float(known.min()), "zmax": float(known.max())} if len(known) else {}
    return _mosaic(np.stack(list(lines.values())), list(lines), [text(title, 10) for title in titles], scale, canvas)


def component_pictures(result: Result, frame: Frame, view: View | None = None, canvas: Canvas = SCREEN) -> go.Figure:
    """The leading components (unit eigenvectors), each at its own full contrast."""
    numbers = range(1, min(result.model.rank, pictures_per_line(frame, MOST_COMPONENTS)) + 1)
    axes = result.model.axes(numbers).T
    tiles = frame.pictures(axes / np.abs(axes).max(axis=1, keepdims=True), result.variables)
    titles = [text((view or View()).title(at), 10) for at in numbers]
    return _mosaic(tiles[None], [""], titles, {"colorscale": _SIGNED, "zmin": -1, "zmax": 1}, canvas)


def error_picture(errors: Floats, variables: Sequence[str], frame: Frame, canvas: Canvas = SCREEN) -> go.Figure:
    """Each pixel's root mean square error."""
    font = {"size": canvas.font - 1}
    bar = {"title": {"text": "RMSE", "font": font}, "thickness": 12 * canvas.zoom, "outlinewidth": 0, "tickfont": font}
    scale = {"colorscale": _ERRORS, "zmin": 0, "showscale": True, "colorbar": bar}
    return _mosaic(frame.pictures(errors[None], variables, np.nan)[None], [""], [""], scale, canvas)


def _mosaic(tiles: Floats, names: list[str], titles: list[str], scale: Spec, canvas: Canvas) -> go.Figure:
    """Lines x pictures x height x width as one heatmap, with a gap after each picture."""
    lines, count, height, width = tiles.shape
    gap = max(1, width // 12)
    spaced = np.pad(compact(tiles), [(0, 0), (0, 0), (0, gap), (0, gap)], constant_values=np.nan)
    cells = spaced.transpose(0, 2, 1, 3).reshape(lines * (height + gap), -1)[:-gap, :-gap]
    trace = {"type": "heatmap", "z": cells, "showscale": False, "hoverongaps": False}
    return figure(
        [trace | scale | {"hovertemplate": "%{z:.3~g}<extra></extra>"}],
        canvas,
        xaxis=_axis(titles, count, width, gap) | {"side": "top", "tickangle": 0},
        yaxis=_axis(names, lines, height, gap) | {"autorange": "reversed", "scaleanchor": "x"},
        margin={"l": 6.5 * canvas.font if any(names) else 8, "r": 8, "t": 8, "b": 8},
    )


def _axis(labels: list[str], count: int, side: int, gap: int) -> Spec:
    middles = [at * (side + gap) + (side - 1) / 2 for at in range(count)]
    still = {"fixedrange": True, "showgrid": False, "zeroline": False, "constrain": "domain", "visible": any(labels)}
    return still | {"tickmode": "array", "tickvals": middles, "ticktext": labels}
