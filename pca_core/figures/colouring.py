"""Which colour and which marker shape each row of the dataset gets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.grouping import Groups, Measure
from pca_core.dataset import Positions
from pca_core.figures.theme import GREY, PALETTE, SEQUENTIAL, Canvas, Spec, text

SHAPES = ("circle", "square", "diamond", "cross", "x")
"""Those that Plotly has in 3D too. The last stands for the rest."""


class Key(NamedTuple):
    """Legend entries. They depend on the whole dataset alone, so a group looks the same on every screen."""

    groups: Groups
    names: list[str]
    styles: list[str]
    entry: Positions
    """Per row of the dataset, a position in `names`."""
    own: int
    """How many of the entries, from the first, stand for a single group."""


def colour_key(groups: Groups) -> Key:
    return _key(groups, PALETTE, GREY)


def shape_key(groups: Groups) -> Key:
    return _key(groups, SHAPES[:-1], SHAPES[-1])


def _key(groups: Groups, styles: Sequence[str], rest: str) -> Key:
    """The largest groups get a style each; the others, and rows with no group, share one."""
    own = np.sort(np.argsort(-groups.sizes, kind="stable")[: len(styles)])
    entries = np.full(len(groups.names) + 1, len(own))
    entries[own] = np.arange(len(own))
    others = len(groups.names) - len(own)
    last = "(none)" if not others else groups.names[int(entries.argmax())] if others == 1 else f"{others:,} others"
    if others and (groups.codes < 0).any():
        last += " or none"
    names = [*(groups.names[at] for at in own), last]
    return Key(groups, names, [*styles[: len(own)], rest], entries[groups.codes], len(own))


def colour_axis(measure: Measure, canvas: Canvas) -> Spec:
    """The continuous scale, over the whole dataset, and its colour bar."""
    known = measure.values[np.isfinite(measure.values)]
    low, high = float(known.min()), float(known.max())
    font = {"size": canvas.font - 1}
    title = {"text": text(measure.column, 40), "side": "right", "font": font}
    bar: Spec = {"title": title, "thickness": 12 * canvas.zoom, "outlinewidth": 0, "tickfont": font, "len": 0.8}
    if measure.dates:
        ticks = np.linspace(low, high, 5)
        bar |= {"tickvals": ticks.tolist(), "ticktext": list(pd.to_datetime(ticks, unit="s").strftime("%Y-%m-%d"))}
    return {"colorscale": SEQUENTIAL, "cmin": low, "cmax": high, "colorbar": bar}
