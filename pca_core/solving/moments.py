"""Means, variances and covariances, gathered block by block without a full-size copy."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from pca_core.blocks import blocks
from pca_core.dataset import Floats, Mask, Positions

LARGE_SIDE = 1000
"""Up to this many rows or columns, a full decomposition is cheap."""
EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False)
class Moments:
    """What every column scaling of one matrix shares."""

    values: Floats
    mean: Floats
    sd: Floats
    covariance: Floats | None
    """Only for tall data."""

    @classmethod
    def of(cls, values: Floats, covariance: bool = True) -> Self:
        n, p = values.shape
        tall = covariance and p < n and p <= LARGE_SIDE
        with np.errstate(all="ignore"):
            rough = _rough_mean(values)
            sums, products = _tall_sums(values, rough) if tall else _column_sums(values, rough)
            shift = sums / n
            spread = (products - (np.outer(sums, shift) if tall else sums * shift)) / (n - 1)
            sd = np.sqrt((spread.diagonal() if tall else spread).clip(0))
        return cls(values, rough + shift, sd, spread if tall else None)

    @property
    def constant(self) -> Mask:
        """Columns that vary by no more than rounding does."""
        return self.sd <= 4 * EPSILON * np.abs(self.mean)

    def only(self, columns: Positions) -> "Moments":
        covariance = None if self.covariance is None else self.covariance[np.ix_(columns, columns)]
        return Moments(self.values[:, columns], self.mean[columns], self.sd[columns], covariance)

    def prepared(self, scale: Floats, rows: slice | Positions = slice(None)) -> Floats:
        """A centred and scaled copy."""
        centred = self.values[rows] - self.mean
        return np.divide(centred, scale, out=centred)

    @cached_property
    def root(self) -> Floats:
        """For tall data, R with RᵀR = covariance, as accurate as a QR decomposition of the centred values."""
        assert self.covariance is not None
        correlation = self.covariance / np.outer(self.sd, self.sd)
        if np.linalg.eigvalsh(correlation)[0] > 1e-6:
            # Only the columns' sizes differ, and a Cholesky factor is indifferent to those.
            return np.asarray(np.linalg.cholesky(correlation).T * self.sd)
        n, p = self.values.shape
        triangle = np.empty((0, p))
        for block in blocks(n, p, at_least=8 * p):
            triangle = np.asarray(np.linalg.qr(np.vstack([triangle, self.values[block] - self.mean]), mode="r"))
        return np.asarray(triangle / np.sqrt(n - 1))


def _rough_mean(values: Floats) -> Floats:
    """The mean of evenly spaced rows: near enough to centre on, as the sums then correct it exactly."""
    sample = values[:: max(1, len(values) // 256)]
    return np.asarray(sample.mean(axis=0))


def _tall_sums(values: Floats, centre: Floats) -> tuple[Floats, Floats]:
    n, p = values.shape
    sums, products = np.zeros(p), np.zeros((p, p))
    for block in blocks(n, p, at_least=2048):
        centred = values[block] - centre
        sums += np.ones(len(centred)) @ centred
        products += centred.T @ centred
    return sums, products


def _column_sums(values: Floats, centre: Floats) -> tuple[Floats, Floats]:
    p = values.shape[1]
    sums, squares = np.zeros(p), np.zeros(p)
    for rows, columns in _tiles(values):
        centred = values[rows, columns] - centre[columns]
        sums[columns] += centred.sum(axis=0)
        squares[columns] += np.einsum("ij,ij->j", centred, centred)
    return sums, squares


def _tiles(values: Floats) -> list[tuple[slice, slice]]:
    """Blocks that follow the memory layout."""
    n, p = values.shape
    if values.strides[0] < values.strides[1]:
        return [(slice(None), block) for block in blocks(p, n)]
    return [(block, slice(None)) for block in blocks(n, p, at_least=4)]
