"""Estimating missing cells from the other columns, under a Gaussian model of the standardized variables."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pca_core.blocks import blocks
from pca_core.dataset import Floats, Mask, Positions
from pca_core.progress import Progress, silent

MAX_ROUNDS = 1000
TOLERANCE = 1e-4
"""Converged once no correlation (for a low-rank model, the filled cells' root mean square) moves by more."""
RIDGE = 1e-6
"""Added to every variance, so that collinear columns can still be inverted."""
MAX_FULL_VARIABLES = 300
MAX_FACTORS = 10
LEARNING_CELLS = 2_000_000
"""Beyond this many cells the model is learnt from a seeded sample of rows; all rows are then filled."""


@dataclass(frozen=True, eq=False)
class Filler:
    """(x − mean) / scale has covariance factors·factorsᵀ + noise·I. With no factors, gaps get the mean."""

    mean: Floats
    scale: Floats
    factors: Floats
    noise: float
    floor: Floats
    """The least value to fill in, per column: 0 where the column has no negative number, otherwise −inf."""
    most_missing: float
    """Rows with a larger share of gaps, or with nothing but gaps, are not filled."""

    def fill(self, values: Floats) -> Floats:
        """A copy with each gap replaced by its conditional mean."""
        filled = np.array(values, order="C")
        gaps = ~np.isfinite(filled)
        filled[gaps] = np.nan
        share = gaps.mean(axis=1)
        rows = np.flatnonzero((share > 0) & (share <= self.most_missing) & (share < 1))
        width, count = self.factors.shape
        precision = (
            np.linalg.inv(self.factors @ self.factors.T + self.noise * np.eye(width)) if count == width else None
        )
        for block in blocks(len(rows), width, at_least=4096):
            at = rows[block]
            z = np.where(gaps[at], 0.0, (filled[at] - self.mean) / self.scale)
            if precision is not None:
                _expect_full(z, _patterns(gaps[at]), np.asarray(precision))
            elif count:
                z = _expect_low_rank(z, gaps[at], self.factors, self.noise)
            filled[at] = np.where(gaps[at], np.maximum(z * self.scale + self.mean, self.floor), filled[at])
        return filled


class Learnt(NamedTuple):
    filler: Filler
    converged: bool
    rows: int
    """How many rows the model was learnt from."""


def learn_filler(values: Floats, iterative: bool, most_missing: float, progress: Progress = silent) -> Learnt:
    """Gaussian EM where there are rows enough for a full covariance; regularized iterative PCA elsewhere."""
    n, p = values.shape
    seen = np.isfinite(values)
    mean = values.mean(axis=0, where=seen)
    scale = values.std(axis=0, where=seen)
    scale = np.where((scale > 0) & np.isfinite(scale), scale, 1.0)
    floor = np.where(((values < 0) & seen).any(axis=0), -np.inf, 0.0)
    if not iterative or min(n - 2, p - 1) < 1:
        return Learnt(Filler(mean, scale, np.zeros((p, 0)), 1.0, floor, most_missing), True, n)

    enough = max(LEARNING_CELLS // p, 20 * p)
    rows = np.sort(np.random.default_rng(0).choice(n, enough, replace=False)) if n > enough else slice(None)
    gaps = ~seen[rows]
    z = np.where(gaps, 0.0, (values[rows] - mean) / scale)
    learn = _learn_full if p <= MAX_FULL_VARIABLES and n > 3 * p else _learn_low_rank
    shift, factors, noise, converged = learn(z, gaps, progress)
    return Learnt(Filler(mean + shift * scale, scale, factors, noise, floor, most_missing), converged, len(z))


class _Batch(NamedTuple):
    """Rows with equally many gaps, whose small systems are solved in one call."""

    rows: Positions
    patterns: Positions
    """The distinct sets of missing columns."""
    pattern_of_row: Positions


def _patterns(gaps: Mask) -> list[_Batch]:
    counts = gaps.sum(axis=1)
    batches = []
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for block in blocks(len(alike), int(count) ** 2, at_least=256):
            rows = alike[block]
            columns = np.nonzero(gaps[rows])[1].reshape(len(rows), count)
            patterns, which = np.unique(columns, axis=0, return_inverse=True)
            batches.append(_Batch(rows, patterns, which.ravel()))
    return batches


def _expect_full(z: Floats, batches: list[_Batch], precision: Floats) -> Floats:
    """Write conditional means into the zeroed gaps of centred `z`; return the summed conditional covariance."""
    p = z.shape[1]
    pull = z @ precision
    doubt = np.zeros(p * p)
    for rows, patterns, which in batches:
        cells = patterns[:, :, None] * p + patterns[:, None, :]
        covariance = np.linalg.inv(precision.ravel()[cells])
        at = rows[:, None], patterns[which]
        z[at] = -np.einsum("rij,rj->ri", covariance[which], pull[at])
        doubt += np.bincount(cells.ravel(), (covariance * np.bincount(which)[:, None, None]).ravel(), p * p)
    return doubt.reshape(p, p)


def _rounds(progress: Progress) -> Iterator[int]:
    for done in range(MAX_ROUNDS):
        progress("Estimating missing values", done / (done + 15))
        yield done


def _learn_full(z: Floats, gaps: Mask, progress: Progress) -> tuple[Floats, Floats, float, bool]:
    n, p = z.shape
    batches, seen = _patterns(gaps), ~gaps
    mean, covariance, moved = np.zeros(p), z.T @ z / n, np.inf
    for _ in _rounds(progress):
        centred = (z - mean) * seen
        doubt = _expect_full(centred, batches, np.linalg.inv(covariance + RIDGE * np.eye(p)))
        shift = centred.mean(axis=0)
        updated = (centred.T @ centred + doubt) / n - np.outer(shift, shift)
        moved = max(np.abs(updated - covariance).max(), np.abs(shift).max())
        mean, covariance = mean + shift, (updated + updated.T) / 2
        if moved < TOLERANCE:
            break
    variances, axes = np.linalg.eigh(covariance)
    return mean, axes * np.sqrt(variances.clip(0)), RIDGE, bool(moved < TOLERANCE)


def _expect_low_rank(z: Floats, gaps: Mask, factors: Floats, noise: float) -> Floats:
    """Each row rebuilt from the factor scores that its observed cells imply. Gaps in `z` are zero."""
    count = factors.shape[1]
    pairs = (factors[:, :, None] * factors[:, None, :]).reshape(len(factors), -1)
    systems = (~gaps @ pairs).reshape(-1, count, count) + noise * np.eye(count)
    rebuilt: Floats = np.linalg.solve(systems, (z @ factors)[:, :, None])[:, :, 0] @ factors.T
    return rebuilt


def _learn_low_rank(z: Floats, gaps: Mask, progress: Progress) -> tuple[Floats, Floats, float, bool]:
    n, p = z.shape
    dimensions = min(n - 1, p)
    count = max(1, min(MAX_FACTORS, dimensions // 3))
    cells, moved = np.nonzero(gaps), np.inf
    for _ in _rounds(progress):
        mean = z.mean(axis=0)
        centred = z - mean
        variances, vectors = np.linalg.eigh((centred @ centred.T if n < p else centred.T @ centred) / n)
        leading, vectors = variances[-count:].clip(RIDGE), vectors[:, -count:]
        axes = centred.T @ vectors / np.sqrt(n * leading) if n < p else vectors
        # What the factors leave over is spread across all p variables, though only n−1 directions show it.
        left_over = max(variances.sum() - leading.sum(), 0) / (dimensions - count)
        noise = max(left_over * dimensions / p, RIDGE)
        factors = axes * np.sqrt((leading - left_over).clip(0))
        centred[cells] = 0
        estimates = _expect_low_rank(centred, gaps, factors, noise)[cells] + mean[cells[1]]
        moved = np.sqrt(np.square(estimates - z[cells]).sum() / max(len(estimates), 1))
        z[cells] = estimates
        if moved < TOLERANCE:
            break
    return mean, factors, noise, bool(moved < TOLERANCE)
