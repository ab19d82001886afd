"""The covariance matrix under either divisor, and the PCA of two or three variables on their own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pca_core.analysis.correlation import correlations
from pca_core.analysis.lessons.excerpts import (
    CORNER,
    Columns,
    Corner,
    corner,
    first_variables,
    prepared,
    some_rows,
    z_scores,
)
from pca_core.dataset import Floats
from pca_core.errors import DataError
from pca_core.result import Result
from pca_core.solving.spectrum import SQUARED_FLOOR, settled

DIVISORS = {"n-1": 1, "n": 0}
"""What each takes off the number of rows. Standard deviations always divide by n−1."""
CANDIDATES = 40
TELLING = 0.8
"""The correlation that teaches best: a clear slope, with residuals left to see."""


class Subspace(NamedTuple):
    """A few variables, their covariance matrix, and its eigenvalues and eigenvectors."""

    columns: tuple[int, ...]
    names: tuple[str, ...]
    matrix: Floats
    eigenvalues: Floats
    vectors: Floats

    @property
    def total(self) -> float:
        """The trace: the variance of these variables together."""
        return float(self.matrix.trace())

    @property
    def determinant(self) -> float:
        return float(self.eigenvalues.prod())

    @property
    def angle(self) -> float:
        """Of the first eigenvector to the first variable's axis, in degrees from 0 up to 180."""
        return float(np.degrees(np.arctan2(self.vectors[1, 0], self.vectors[0, 0])) % 180)

    def share(self, components: int) -> float:
        return min(float(self.eigenvalues[:components].sum()) / self.total, 1.0)

    def table(self) -> Corner:
        return corner(self.matrix, self.names, self.names)


def denominator(result: Result, divisor: str) -> int:
    return len(result.rows) - DIVISORS[divisor]


def shrinkage(result: Result, divisor: str) -> float:
    """What turns the analysis's own variances, which divide by n−1, into those under `divisor`."""
    return (len(result.rows) - 1) / denominator(result, divisor)


def covariance(result: Result, columns: Columns, divisor: str = "n-1") -> Floats:
    """Of these prepared variables, over all fitted rows."""
    chosen = np.asarray(columns, dtype=np.intp)
    known, scale = result.decomposition.moments.covariance, result.model.preparation.scale[chosen]
    if known is None:
        values = prepared(result, columns)
        return values.T @ values / denominator(result, divisor)
    return known[np.ix_(chosen, chosen)] / np.outer(scale, scale) * shrinkage(result, divisor)


def covariance_corner(result: Result, divisor: str) -> Corner:
    return corner(covariance(result, first_variables(result, CORNER), divisor), result.variables, result.variables)


def subspace(result: Result, columns: Sequence[int], divisor: str = "n-1") -> Subspace:
    matrix = covariance(result, columns, divisor)
    eigenvalues, vectors = np.linalg.eigh(matrix)
    found = settled(eigenvalues, vectors, np.sqrt(matrix.diagonal()), SQUARED_FLOOR, "eigendecomposition")
    names = tuple(result.variables[at] for at in columns)
    return Subspace(tuple(columns), names, matrix, found.eigenvalues, found.vectors)


def telling_pair(result: Result) -> tuple[int, int]:
    """Two of the first variables that are clearly related, but not copies of each other."""
    if len(result.variables) < 2:
        raise DataError("This step needs two variables, and the analysis has one. Add one on the Data screen.")
    columns = first_variables(result, CANDIDATES)
    size, tails = np.abs(correlations(result, columns)), _tails(result, columns)
    first, second = np.triu_indices(len(size), 1)
    best = (np.abs(size - TELLING) + (size > 0.98) + tails + tails[:, None])[first, second].round(9).argmin()
    return int(first[best]), int(second[best])


def with_third(result: Result, pair: Sequence[int]) -> tuple[int, ...]:
    """The pair and, if there is one, the variable among the first that is least related to both."""
    others = [at for at in first_variables(result, CANDIDATES) if at not in pair]
    if not others:
        return tuple(pair)
    related = np.abs(correlations(result, [*pair, *others])[:2, 2:]).max(axis=0)
    return (*pair, others[(related + _tails(result, others)).round(9).argmin()])


def captured(pair: Subspace, degrees: Floats) -> Floats:
    """The variance along a line at each of these angles."""
    units = directions(degrees)
    return np.asarray(np.einsum("ai,ij,aj->a", units, pair.matrix, units).clip(0, pair.total))


def directions(degrees: Floats) -> Floats:
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def line_table(pair: Subspace) -> Corner:
    """The variance along and across four lines: both axes, the best and the worst."""
    angles = np.array([0, 90, pair.angle, (pair.angle + 90) % 180])
    along = captured(pair, angles)
    heads = [f"{angle:.0f}°{note}" for angle, note in zip(angles, ["", "", " (PC1)", " (PC2)"], strict=True)]
    values = np.array([along, pair.total - along, np.full(len(along), pair.total)])
    return corner(values, ["captured", "residual", "together"], heads)


def _tails(result: Result, columns: Columns) -> Floats:
    """A penalty for each variable whose far-out rows would squeeze the others into a corner of the picture."""
    farthest = np.abs(z_scores(result, columns, some_rows(result, 600))).max(axis=0)
    return np.asarray(0.1 * (farthest - 3.5).clip(0))
