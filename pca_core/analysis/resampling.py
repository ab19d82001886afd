"""What every resampled check shares: a seeded sample within a budget, and a light refit."""

import math
from typing import NamedTuple

import numpy as np

from pca_core.blocks import blocks
from pca_core.dataset import Floats, Positions
from pca_core.phrases import listed
from pca_core.preparing.scaling import column_scales
from pca_core.solving.moments import Moments
from pca_core.solving.spectrum import leading_eigh

FEWEST_ROUNDS = 50
CELL_BUDGET = 100_000_000


class Refit(NamedTuple):
    mean: Floats
    scale: Floats
    eigenvalues: Floats
    vectors: Floats


def some(count: int, most: int) -> Positions:
    """All of `count` positions, or a seeded sample of `most`, ascending."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False, shuffle=False))


def sample_phrase(noun: str, used: int, count: int) -> str:
    """'a random 5,000 of the 80,000 rows', or nothing where all were used."""
    return f"a random {used:,} of the {count:,} {noun}" if used < count else ""


def table_sample_phrase(used: tuple[int, ...], shape: tuple[int, ...]) -> str:
    """`sample_phrase` for the rows and the variables together."""
    return listed([*filter(None, map(sample_phrase, ("rows", "variables"), used, shape))])


def rounds_for(shape: tuple[int, ...], most: int) -> int:
    """How often a table of this size can be refitted. The size decides, not a clock, so the numbers repeat."""
    return max(FEWEST_ROUNDS, min(CELL_BUDGET // (math.prod(shape) + min(shape) ** 3 // 50), most))


def smaller_square(prepared: Floats) -> Floats:
    """The covariance or Gram matrix of centred data, whichever is smaller."""
    n, p = prepared.shape
    return np.asarray((prepared.T @ prepared if p < n else prepared @ prepared.T) / (n - 1))


def _leading(prepared: Floats, count: int) -> tuple[Floats, Floats]:
    """The first eigenvalues and components of centred data. A component with no variance is all zeros."""
    n, p = prepared.shape
    eigenvalues, vectors = leading_eigh(smaller_square(prepared), count)
    if p < n:
        return eigenvalues, vectors * (eigenvalues > 0)
    lengths = np.where(eigenvalues > 1e-14 * eigenvalues[0], np.sqrt(eigenvalues * (n - 1)), np.inf)
    return eigenvalues, ((vectors / lengths).T @ prepared).T


def refit(values: Floats, rows: Positions, scaling: str, fallback: Floats, count: int) -> Refit:
    """Centre, scale and decompose these rows afresh. `fallback` scales a column that is constant among them."""
    n, p = len(rows), values.shape[1]
    if p < n:
        moments, scale = _scaled(values[rows], scaling, fallback)
        return Refit(moments.mean, scale, *_leading(moments.prepared(scale), count))
    # A row that was drawn m times counts once, √m times as long: the same covariance, from a smaller Gram matrix.
    _, first, times = np.unique(rows, return_index=True, return_counts=True)
    prepared = np.zeros((max(len(first), min(count, n)), p))  # rows of zeros make up `count` components
    weights = np.sqrt(times * (len(prepared) - 1) / (n - 1))[:, None]
    mean, scale = np.empty((2, p))
    for columns in blocks(p, n):
        moments, scale[columns] = _scaled(values[rows, columns], scaling, fallback[columns])
        mean[columns] = moments.mean
        np.multiply(moments.prepared(scale[columns], first), weights, out=prepared[: len(first), columns])
    return Refit(mean, scale, *_leading(prepared, count))


def _scaled(values: Floats, scaling: str, fallback: Floats) -> tuple[Moments, Floats]:
    moments = Moments.of(values, covariance=False)
    return moments, np.where(moments.constant, fallback, column_scales(scaling, values, moments.sd, ())[0])
