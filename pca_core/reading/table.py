"""A table on its way to becoming a Dataset, and cheap looks at its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from pca_core.dataset import Floats, Positions, Provenance
from pca_core.options import ReadOptions
from pca_core.reading.cells import written

NO_STRAYS = pl.DataFrame(schema={"row": pl.Int64, "name": pl.String, "word": pl.String, "file_row": pl.Int64})


@dataclass
class Table:
    columns: list[str]
    numbers: Floats
    numeric: dict[str, int]
    """Where each numeric column stands in `numbers`, which may have others that are not used."""
    text: dict[str, pl.Series]
    options: ReadOptions
    provenance: Provenance
    unnamed: set[str] = field(default_factory=set)
    """Columns whose names were made up."""
    strays: pl.DataFrame = field(default_factory=NO_STRAYS.clone)
    """Words in numeric columns: the row, the column's name, the word, and the row's place in the file."""
    sheets: tuple[str, ...] = ()
    not_samples: dict[str, str] = field(default_factory=dict)

    def values(self, name: str) -> Floats:
        return self.numbers[:, self.numeric[name]]

    def as_text(self, name: str) -> pl.Series:
        return self.text[name] if name in self.text else written(self.values(name))


def spread(count: int, most: int = 64) -> Positions:
    """Positions all over a range, at steps that no period in the data can match."""
    if count <= most:
        return np.arange(count)
    return np.unique((np.arange(most) * 0.6180339887 % 1 * count).astype(np.intp))


def slabs(numbers: Floats) -> Iterator[Floats]:
    """Views of a few rows each, so that work on a huge array needs no second one."""
    step = max((1 << 17) // max(numbers.shape[1], 1), 1)
    return (numbers[start : start + step] for start in range(0, len(numbers), step))


def extremes(numbers: Floats) -> tuple[Floats, Floats]:
    """Each column's least and greatest value; NaN where it has none."""
    low, high = np.full((2, numbers.shape[1]), np.nan)
    if numbers.shape[1] > 1000:
        return np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    for slab in slabs(numbers):
        # NumPy reduces long rows much faster than short ones, so fold 32 rows into one where that is free.
        folds = 32 if slab.flags.c_contiguous and len(slab) >= 64 and slab.size else 1
        even = len(slab) - len(slab) % folds
        for pick, found in ((np.fmin, low), (np.fmax, high)):
            folded = pick.reduce(slab[:even].reshape(even // folds, folds * len(found))).reshape(folds, -1)
            pick(found, pick.reduce(np.vstack([folded, slab[even:]])), out=found)
    return low, high


def reordered(numbers: Floats, order: list[int]) -> Floats:
    """These columns, moved to the front of the same array."""
    moved = np.flatnonzero(np.array(order) != np.arange(len(order)))
    if len(moved):
        sources = np.array(order[moved[0] :])
        for slab in slabs(numbers):
            slab[:, moved[0] : len(order)] = slab.take(sources, axis=1)
    return numbers[:, : len(order)]
