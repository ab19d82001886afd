"""Counts of what the cells of each column held."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pca_core.dataset import Mask, Positions
from pca_core.reading.cells import Cells, Change, Kind

Counts = NDArray[np.int64]


class Tally(NamedTuple):
    """How many cells of each kind, and with each change, every column has."""

    kinds: Counts
    changes: Counts

    @classmethod
    def empty(cls, width: int) -> Self:
        return cls(np.zeros((len(Kind), width), np.int64), np.zeros((len(Change), width), np.int64))

    @classmethod
    def of(cls, cells: Cells) -> Self:
        tally = cls.empty(cells.kinds.shape[1])
        for counts, codes in zip(tally, (cells.kinds, cells.changes), strict=True):
            for code in range(codes.min(initial=0), codes.max(initial=0) + 1):
                counts[code] = (codes == code).sum(axis=0, dtype=np.int32)
        return tally

    def add(self, columns: Positions | slice, other: "Tally") -> None:
        for counts, more in zip(self, other, strict=True):
            counts[:, columns] += more

    def include_spellings(self, first_rows: "Tally", numeric: Mask) -> None:
        """The fast parser counts every number as whole, without telling how it was written; the first rows do tell."""
        unseen = np.maximum(first_rows.kinds[Kind.POINT :] - self.kinds[Kind.POINT :], 0) * numeric
        unseen *= unseen.sum(axis=0) <= self.kinds[Kind.WHOLE]
        self.kinds[Kind.POINT :] += unseen
        self.kinds[Kind.WHOLE] -= unseen.sum(axis=0)
