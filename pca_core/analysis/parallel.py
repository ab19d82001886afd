"""Parallel analysis: which components carry more variance than the same columns do once shuffled."""

from dataclasses import dataclass

import numpy as np

from pca_core.analysis.resampling import rounds_for, smaller_square, some, table_sample_phrase
from pca_core.dataset import Floats
from pca_core.progress import Progress, silent
from pca_core.result import Result

PERCENTILE = 95
BORDERLINE = 0.05
MOST_ROUNDS = 200
MOST_CELLS = 4_000_000
SHORTER_SIDE = 500
"""A larger table is sampled down to that many cells, and to this many of its rows or columns, whichever are fewer."""


@dataclass(frozen=True, eq=False)
class ParallelAnalysis:
    observed: Floats
    """Each component's share of the variance; in the sample, if one was used."""
    threshold: Floats
    """The 95th percentile of that share among shuffled tables."""
    rounds: int
    sample: str

    @property
    def k(self) -> int:
        """How many components beat their threshold before the first that does not. May be 0."""
        return int(np.cumprod(self.observed > self.threshold * (1 + 1e-9)).sum())

    @property
    def sure(self) -> int:
        """`k` without the last components, if they pass by under 5%."""
        clear = np.flatnonzero((self.observed > (1 + BORDERLINE) * self.threshold)[: self.k])
        return int(clear.max(initial=-1)) + 1

    @property
    def borderline(self) -> range:
        """Those last ones, and the first to fail if it misses by as little and stands clear of the next."""
        k, observed, miss = self.k, self.observed, self.threshold - self.observed
        near = k + 1 < len(miss) and miss[k] < min(BORDERLINE * self.threshold[k], (observed[k] - observed[k + 1]) / 2)
        return range(self.sure + 1, k + 1 + bool(near))

    @property
    def method(self) -> str:
        sample = f" It used {self.sample}, and the chart shows that sample's shares." if self.sample else ""
        return f"Parallel analysis shuffled each column separately, {self.rounds} times, from a fixed seed.{sample}"


def parallel_analysis(result: Result, progress: Progress = silent) -> ParallelAnalysis:
    columns, sample = _columns(result)
    observed = _eigenvalues(columns)
    rounds, rng = rounds_for(columns.shape, MOST_ROUNDS), np.random.default_rng(0)
    shuffled = np.empty((rounds, len(observed)))
    for at in range(rounds):
        progress("Shuffling the columns", at / rounds)
        shuffled[at] = _eigenvalues(rng.permuted(columns, axis=1, out=columns))
    # This rule for quantiles keeps the chance of a false alarm at 5% however few the rounds are.
    threshold = np.percentile(shuffled, PERCENTILE, axis=0, method="weibull")
    return ParallelAnalysis(observed / observed.sum(), threshold / observed.sum(), rounds, sample)


def _columns(result: Result) -> tuple[Floats, str]:
    """The prepared data with each variable contiguous, and what was sampled."""
    values, scale = result.decomposition.moments.values, result.model.preparation.scale
    n, p = values.shape
    shorter = min(n, p, SHORTER_SIDE)
    longer = MOST_CELLS // shorter
    rows, chosen = some(n, longer if n >= p else shorter), some(p, shorter if n >= p else longer)
    columns = np.ascontiguousarray(values.T[np.ix_(chosen, rows)])
    columns -= columns.mean(axis=1, keepdims=True)
    columns /= scale[chosen, None]
    return columns, table_sample_phrase((len(rows), len(chosen)), (n, p))


def _eigenvalues(columns: Floats) -> Floats:
    p, n = columns.shape
    return np.linalg.eigvalsh(smaller_square(columns.T))[::-1][: min(n - 1, p)].clip(0)
