"""Placing labels so that they do not collide."""

from collections.abc import Sequence

import numpy as np

from pca_core.dataset import Floats, Mask
from pca_core.figures.theme import MUTED, Canvas, Spec, ems, text

LONGEST = 22
_TURNS = np.radians([0, 18, -18, 35, -35, 52, -52, 70, -70, 110, -110, 180])
_GAPS = (0.4, 1.3, 2.4, 3.6, 5.0, 6.5, 8.0, 10.0)
"""From a point to its label, in lines of text."""
_COST = np.add.outer(_GAPS, 2.5 * np.abs(_TURNS)).ravel()
_BESIDE = len(_TURNS) - 3
"""So many of the first places touch the point, and none of them lies behind it."""
_ALONG = np.linspace(0.1, 1, 16)[:, None, None]
_NONE: Floats = np.empty((0, 2))


def label_offsets(points: Floats, sizes: Floats, bounds: Floats, line: float, tips: Floats = _NONE) -> Floats:
    """From each point to the centre of its label, in pixels, outwards if there is room; NaN if there is none.

    `sizes` are the labels' widths and heights, and `bounds` the lower left and upper right corner of the plot.
    Among arrows, which run from the origin to `tips`, a label stays off them and off other labels' lines where it
    can. The first points are those tips: their labels never lie far across the arrows, as if naming a shorter one.
    """
    # A label keeps clear of the labels before it, and of every labelled point.
    taken = np.hstack([points, np.full(points.shape, line / 3)])
    shafts, leaders = (_ALONG * tips).reshape(-1, 2), _NONE
    offsets = np.full(points.shape, np.nan)
    for at, (point, size) in enumerate(zip(points, sizes, strict=True)):
        centres = _places(point, size, line)
        collides = _inside(centres, taken[:, :2], size + taken[:, 2:]).any(axis=1)
        fits = ((centres - size / 2 >= bounds[0]) & (centres + size / 2 <= bounds[1])).all(axis=1)
        free = np.flatnonzero(fits & ~collides)
        cost = _COST[free]
        if len(tips):
            crossed = _inside(shafts, centres[free], size).sum(axis=0)
            labels = taken[len(points) :]
            struck = _inside(point + _ALONG * (centres[free] - point), labels[:, :2], labels[:, 2:]).any(axis=0)
            tangles = struck.sum(axis=1) + _inside(leaders, centres[free], size).any(axis=0)
            clear = (crossed == 0) | ((free < _BESIDE) & (crossed <= 4)) | (at >= len(tips))
            free, cost = free[clear], (cost + 2 * np.sqrt(crossed) + 2 * tangles)[clear]
        if len(free):
            best = centres[free[cost.argmin()]]
            offsets[at], taken = best - point, np.vstack([taken, [*best, *size]])
            leaders = np.vstack([leaders, point + _ALONG[:, 0] * offsets[at]])
    return offsets


def _places(point: Floats, size: Floats, line: float) -> Floats:
    """The centres that a label could have, in the order of `_COST`."""
    angles = np.arctan2(point[1], point[0]) + _TURNS
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    to_edge = directions / (np.abs(directions) / (size / 2)).max(axis=1, keepdims=True)
    return np.asarray(point + np.vstack([to_edge + directions * gap * line for gap in _GAPS]))


def _inside(spots: Floats, centres: Floats, sizes: Floats) -> Mask:
    """For each spot, whether it lies in each of the boxes."""
    return np.asarray((np.abs(spots[..., None, :] - centres) < sizes / 2).all(axis=-1))


def annotations(
    positions: Floats,
    pixels: Floats,
    names: Sequence[str],
    bounds: Floats,
    canvas: Canvas,
    arrows: int = 0,
    clearance: float = 0,
) -> list[Spec | None]:
    """Labels for points in 2D or 3D that appear at `pixels`. `None` for one that finds no room.

    The first `arrows` points are the tips of arrows. `clearance` is extra room around each label, in pixels.
    """
    font = canvas.font - 1
    sizes = np.array([[font * ems(text(name, LONGEST)) + 4, 1.3 * font] for name in names]).reshape(-1, 2)
    sizes += 2 * clearance
    placed: list[Spec | None] = []
    for position, name, size, offset in zip(
        positions, names, sizes, label_offsets(pixels, sizes, bounds, font, pixels[:arrows]), strict=True
    ):
        if np.isnan(offset).any():
            placed.append(None)
            continue
        label: Spec = dict(zip("xyz", position.tolist(), strict=False))
        label |= {"text": text(name, LONGEST), "font": {"size": font}, "borderpad": 0}
        if (np.abs(offset) - size / 2).max() > 0.7 * font:
            label |= {"ax": offset[0], "ay": -offset[1], "arrowhead": 0, "arrowwidth": 1, "arrowcolor": MUTED}
        else:
            label |= {"showarrow": False, "xshift": offset[0], "yshift": offset[1]}
        placed.append(label | {"xanchor": "center", "yanchor": "middle"})
    return placed
