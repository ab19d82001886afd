"""Refits on rows drawn with replacement."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pca_core.analysis.resampling import refit, rounds_for
from pca_core.dataset import Floats
from pca_core.result import Result
from pca_core.solving.spectrum import leading_eigh

MOST_ROUNDS = 400
BATCHES = 200
BATCHED_ROWS, BATCHED_VARIABLES = 4000, 250
"""From that many rows, and up to this many variables, whole batches of rows are drawn."""
ROUND_CELLS, ROUND_PRODUCTS = 4_000_000, 1_000_000_000
FEWEST_DRAWN = 200
"""A round draws fewer rows than there are where it would exceed those budgets, but no fewer than this."""


class Bootstrap(NamedTuple):
    draw: Callable[[], tuple[Floats, Floats]]
    """The leading eigenvalues and components of the next resample."""
    rounds: int
    method: str


def bootstrap(result: Result, count: int) -> Bootstrap:
    batched = len(result.rows) >= BATCHED_ROWS and len(result.variables) <= BATCHED_VARIABLES
    return (_of_batches if batched else _of_rows)(result, count, np.random.default_rng(0))


def _of_rows(result: Result, count: int, rng: np.random.Generator) -> Bootstrap:
    values, scale = result.decomposition.moments.values, result.model.preparation.scale
    n, p = values.shape
    affordable = min(ROUND_CELLS // p, max(ROUND_PRODUCTS // p**2, int((ROUND_PRODUCTS / p) ** 0.5)))
    drawn = min(n, max(affordable, FEWEST_DRAWN))

    def draw() -> tuple[Floats, Floats]:
        model = refit(values, rng.integers(n, size=drawn), result.recipe.scaling, scale, count)
        return model.eigenvalues, model.vectors

    rounds = rounds_for((drawn, p), MOST_ROUNDS)
    fewer = f" Each is a subsample of {drawn:,} of the {n:,} rows, so the whole table is steadier than shown."
    method = f"{rounds} resamples of the rows, with replacement, from a fixed seed."
    return Bootstrap(draw, rounds, method + fewer * (drawn < n))


def _of_batches(result: Result, count: int, rng: np.random.Generator) -> Bootstrap:
    """Random batches are as independent as rows are, and their sums spare every round a pass over the table."""
    n, p = len(result.rows), len(result.variables)
    sizes, sums, products = np.empty(BATCHES), np.empty((BATCHES, p)), np.empty((BATCHES, p * p))
    for at, rows in enumerate(np.array_split(rng.permutation(n), BATCHES)):
        prepared = result.decomposition.prepared(np.sort(rows))
        sizes[at], sums[at], products[at] = len(rows), prepared.sum(axis=0), (prepared.T @ prepared).ravel()
    power = {"standardize": 1.0, "pareto": 0.5}.get(result.recipe.scaling, 0.0)

    def draw() -> tuple[Floats, Floats]:
        times = np.bincount(rng.integers(BATCHES, size=BATCHES), minlength=BATCHES).astype(float)
        size, total = times @ sizes, times @ sums
        covariance = ((times @ products).reshape(p, p) - np.outer(total, total) / size) / (size - 1)
        change = covariance.diagonal() / result.decomposition.sd**2
        scale = np.where(change > 1e-12, change, 1) ** (power / 2)
        return leading_eigh(covariance / np.outer(scale, scale), count)

    rounds = MOST_ROUNDS if p <= BATCHED_VARIABLES / 2 else MOST_ROUNDS // 2
    method = f"{rounds} resamples of all the rows, in {BATCHES} random batches, with replacement, from a fixed seed."
    return Bootstrap(draw, rounds, method)
