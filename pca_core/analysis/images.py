"""Recognising that each row is a picture, and laying values out as its pixels."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.compression import rebuilt_rows
from pca_core.analysis.trials import bounded
from pca_core.dataset import Dataset, Floats, Positions
from pca_core.recipe import Role
from pca_core.result import Result

SHORTEST_SIDE = 4
MOST_OBLONG = 3
ALIKE = 0.2
"""The least correlation of a pixel with the one beside it, and with the one below."""
STANDS_OUT = 0.1
"""By how much the pixel below must be more alike than the one half a line on. In a curve it is less alike."""
LOOKED_AT = 200_000
AVERAGED = 5_000_000
"""About how many cells serve to recognise pictures, and to find their mean."""

_DIGITS = re.compile(r"\d{1,9}")
_PIXEL = re.compile(r"(?i)pixel|(?<![a-z])(?:pix|px)(?![a-z])")


class Frame(NamedTuple):
    """The shape of the pictures."""

    height: int
    width: int
    columns: tuple[str, ...]
    """The pixels, line by line from the top left, whether or not they are variables."""

    def pictures(self, values: Floats, names: Sequence[str] | None = None, rest: Floats | float = 0.0) -> Floats:
        """Rows of `values`, whose columns are `names`, as pictures. Pixels that they lack come from `rest`."""
        if names is not None:
            source = pd.Index(names).get_indexer(pd.Index(self.columns))
            values = np.where(source >= 0, values[:, source], rest)
        return values.reshape(-1, self.height, self.width)


def image_frame(dataset: Dataset) -> Frame | None:
    """The frame that the column names or the likeness of neighbouring columns imply, if any."""
    families: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in dataset.columns:
        if name in dataset.position:
            families[tuple(_DIGITS.split(name))].append(name)
    names = max(families.values(), key=len, default=[])
    if len(names) < SHORTEST_SIDE**2:
        return None
    named = bool(_PIXEL.search(names[0]))
    if grid := _grid(names):
        return grid if named or _likeness(_sample(dataset, grid.columns), grid.width) else None
    for columns in names, _without_label(dataset, names):
        if frame := _by_width(dataset, tuple(columns), named):
            return frame
    return None


def original_pictures(result: Result, frame: Frame, rows: Positions) -> Floats:
    return frame.pictures(result.dataset.observed(rows, frame.columns))


def mean_picture(result: Result, frame: Frame) -> Floats:
    """One picture: each pixel's mean over the fitted rows, or over a sample of very many."""
    values = result.dataset.observed(bounded(result.rows, len(frame.columns), AVERAGED), frame.columns)
    return frame.pictures(pd.DataFrame(values).mean().to_numpy())


def rebuilt_pictures(result: Result, frame: Frame, rows: Positions, mean: Floats) -> Floats:
    """Pixels outside the PCA come from `mean`, which for a constant pixel is its value."""
    return frame.pictures(rebuilt_rows(result, rows).rebuilt, result.variables, mean.ravel())


def _grid(names: list[str]) -> Frame | None:
    """From names with two numbers, such as pixel_3_4 or 12x7, that fill a rectangle."""
    places = {tuple(map(int, _DIGITS.findall(name))): name for name in names}
    if len(next(iter(places))) != 2:
        return None
    height, width = (len(set(numbers)) for numbers in zip(*places, strict=True))
    if height * width != len(places) or min(height, width) < SHORTEST_SIDE:
        return None
    return Frame(height, width, tuple(places[place] for place in sorted(places)))


def _without_label(dataset: Dataset, names: list[str]) -> list[str]:
    """In a file without a header the class is named like a pixel. It stands first or last."""
    first, last = (dataset.verdicts[name].role if name in dataset.verdicts else None for name in (names[0], names[-1]))
    stands_last = first is not Role.GROUP and (last is Role.GROUP or first is Role.ASIDE)
    return names[:-1] if stands_last else names[1:]


def _by_width(dataset: Dataset, columns: tuple[str, ...], named: bool) -> Frame | None:
    count = len(columns)
    narrowest = max(SHORTEST_SIDE, math.ceil(math.sqrt(count / MOST_OBLONG)))
    widths = [width for width in range(narrowest, count // narrowest + 1) if count % width == 0]
    if not widths:
        return None
    sample = _sample(dataset, columns)
    square = [width for width in widths if width**2 == count]
    # Hourly readings over a week also resemble those 24 places on, so an oblong needs more than likeness.
    grey_levels = bool(np.isin(sample, np.arange(256)).all())
    likeness = {width: _likeness(sample, width) for width in (widths if named or grey_levels else square)}
    if any(likeness.values()):
        width = max(likeness, key=likeness.__getitem__)
        return Frame(count // width, width, columns)
    return Frame(square[0], square[0], columns) if named and square else None


def _sample(dataset: Dataset, columns: Sequence[str]) -> Floats:
    count = min(len(dataset), max(LOOKED_AT // len(columns), 10))
    rows = np.linspace(0, len(dataset) - 1, count).astype(np.intp)
    return np.nan_to_num(dataset.observed(rows, columns))


def _likeness(sample: Floats, width: int) -> float:
    """The correlation of pixels with those below them if lines of this width make pictures, otherwise 0."""
    centred = sample - sample.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)  # a bright picture is alike at any distance
    total = np.mean(centred**2) or 1.0
    beside, across, below = (np.mean(centred[:, lag:] * centred[:, :-lag]) / total for lag in (1, width // 2, width))
    return float(below) if min(beside, below) > ALIKE and below > across + STANDS_OUT else 0.0
