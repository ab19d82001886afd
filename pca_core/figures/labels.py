"""Placing labels so that they do not collide."""

from collections.abc import Sequence

import numpy as np

from pca_core.dataset import Floats
from pca_core.figures.theme import MUTED, Canvas, Spec, ems, text

LONGEST = 22
_TURNS = np.radians([0, 35, -35, 70, -70, 110, -110, 180])
_GAPS = (0.4, 1.3, 2.4, 3.6, 5.0, 7.0)
"""From a point to its label, in lines of text."""
_COST = np.add.outer(_GAPS, 1.2 * np.abs(_TURNS)).ravel()
_NONE: Floats = np.empty((0, 2))


def label_offsets(points: Floats, sizes: Floats, bounds: Floats, line: float, tips: Floats = _NONE) -> Floats:
    """From each point to the centre of its label, in pixels, outwards if there is room; NaN if there is none.

    `sizes` are the labels' widths and heights, and `bounds` the lower left and upper right corner of the plot.
    Where it can, a label also stays off the arrows that run from the origin to `tips`.
    """
    # A label keeps clear of the labels before it, and of every labelled point.
    taken = np.hstack([points, np.full(points.shape, line / 3)])
    shafts = (np.linspace(0.1, 1, 16)[:, None, None] * tips).reshape(-1, 2)
    offsets = np.full(points.shape, np.nan)
    for at, (point, size) in enumerate(zip(points, sizes, strict=True)):
        angles = np.arctan2(point[1], point[0]) + _TURNS
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        to_edge = directions / (np.abs(directions) / (size / 2)).max(axis=1, keepdims=True)
        centres = point + np.vstack([to_edge + directions * gap * line for gap in _GAPS])
        collides = (np.abs(centres[:, None] - taken[:, :2]) < (size + taken[:, 2:]) / 2).all(axis=2).any(axis=1)
        fits = ((centres - size / 2 >= bounds[0]) & (centres + size / 2 <= bounds[1])).all(axis=1)
        if len(free := np.flatnonzero(fits & ~collides)):
            crossed = (np.abs(centres[free, None] - shafts) < size / 2).all(axis=2).sum(axis=1)
            best = centres[free[(_COST[free] + 2 * np.sqrt(crossed)).argmin()]]
            offsets[at], taken = best - point, np.vstack([taken, [*best, *size]])
    return offsets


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
