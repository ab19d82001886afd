"""The part of a fit that depends on neither k nor flips."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pca_core.blocks import blocks
from pca_core.dataset import Floats, Positions
from pca_core.preparing.missing import Complete
from pca_core.preparing.preparation import Preparation
from pca_core.solving.moments import Moments
from pca_core.solving.solvers import LEADING
from pca_core.solving.spectrum import Spectrum

PICTURED = 3
"""A picture needs no more scores than this, and most visits need only pictures."""


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Shared by every result that differs only in k or flips, so it also serves as a cache key for analyses."""

    complete: Complete
    moments: Moments
    preparation: Preparation
    spectrum: Spectrum
    constant_columns: tuple[str, ...]
    notices: tuple[str, ...]
    _scores: list[Floats] = field(default_factory=list, repr=False)

    @cached_property
    def sd(self) -> Floats:
        """Of each prepared variable."""
        return self.moments.sd / self.preparation.scale

    @property
    def total_variance(self) -> float:
        return float(self.sd @ self.sd)

    @property
    def ratios(self) -> Floats:
        """Each computed component's share of the variance."""
        return self.spectrum.eigenvalues / self.total_variance

    @property
    def dimensions(self) -> int:
        """min(n−1, p): how many components there are, computed or not."""
        return min(len(self.moments.values) - 1, len(self.sd))

    def prepared(self, rows: slice | Positions = slice(None)) -> Floats:
        """A copy of these fitted rows, transformed, centred and scaled."""
        return self.moments.prepared(self.preparation.scale, rows)

    def leading_scores(self, count: int) -> Floats:
        """Read-only scores on the first `count` components, before flips. Kept, so that a change of k only slices."""
        if not self._scores or self._scores[0].shape[1] < count:
            self._scores[:] = [self._project(PICTURED if count <= PICTURED else max(count, LEADING))]
        return self._scores[0][:, :count]

    def _project(self, count: int) -> Floats:
        values, mean = self.moments.values, self.moments.mean
        weights = np.ascontiguousarray(self.spectrum.vectors[:, :count].T / self.preparation.scale)
        scores = np.empty((len(weights), len(values)))
        for block in blocks(len(values), len(mean), at_least=64):
            np.matmul(weights, (values[block] - mean).T, out=scores[:, block])
        scores.flags.writeable = False
        return scores.T
