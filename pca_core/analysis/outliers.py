"""How far each row lies within the kept components (T²) and away from them (Q), and how far is too far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.resampling import refit, some
from pca_core.dataset import Floats
from pca_core.errors import DataError
from pca_core.result import Result

FOLDS = 10
CROSS_VALIDATED_CELLS = 2_000_000
CROSS_VALIDATED_ROWS = 300
"""Cross-validation samples rows down to that many cells, but to no fewer rows than this."""
ROUNDING = 1 + 1e-9
"""Rows that all lie at the same distance must not cross a limit by rounding."""


class Limits(NamedTuple):
    t2: float
    q: float | None
    """`None` at full rank, where the components leave nothing of a fitted row."""

    def beyond(self, t2: Floats, q: Floats) -> pd.DataFrame:
        """These distances, with the booleans `beyond_t2` and `beyond_q`."""
        beyond_q = q > (np.inf if self.q is None else self.q)
        return pd.DataFrame({"t2": t2, "q": q, "beyond_t2": t2 > self.t2, "beyond_q": beyond_q})

    def excess(self, t2: Floats, q: Floats) -> Floats:
        """How far out each row lies, as a multiple of the limit that it comes nearer to or exceeds by more."""
        return np.maximum(t2 / self.t2, q / (self.q or np.inf))


def outliers(result: Result, alpha: float = 0.01) -> pd.DataFrame:
    """T² and Q of each fitted row, and whether each is beyond its limit, as a share `alpha` of ordinary rows are."""
    t2, q = np.asarray(result.t2), np.asarray(result.q)
    return fitted_limits(result, alpha).beyond(t2, q).set_axis(result.index)


def fitted_limits(result: Result, alpha: float = 0.01) -> Limits:
    """For the rows that the model was fitted on: Beta for T², and a scaled χ² for Q."""
    from scipy.special import betainccinv

    require_alpha(alpha)
    n, k = len(result.rows), result.k
    share = float(betainccinv(k / 2, (n - k - 1) / 2, alpha)) if k < n - 1 else ROUNDING
    q = None if result.full_rank else _matched_chi2(np.asarray(result.q), alpha)
    return Limits(share * (n - 1) ** 2 / n, q)


def new_row_limits(result: Result, alphas: Sequence[float]) -> list[Limits]:
    """For new or excluded rows, which had no pull on the components: F for T², and a cross-validated Q.

    One cross-validation, which is the slow part, serves all of `alphas`.
    """
    from scipy.special import fdtri

    n, k = len(result.rows), result.k
    factor, q = k * (n * n - 1) / (n * (n - k)), None if result.full_rank else cross_validated_q(result)
    return [
        Limits(factor * float(fdtri(k, n - k, 1 - alpha)), None if q is None else _predicted_limit(q, alpha))
        for alpha in alphas
    ]


def cross_validated_q(result: Result) -> Floats:
    """Each row's Q under a model that was centred, scaled and fitted without it; of a sample, if the table is large."""
    values, scale = result.decomposition.moments.values, result.model.preparation.scale
    most = max(CROSS_VALIDATED_CELLS // values.shape[1], CROSS_VALIDATED_ROWS, 4 * result.k)
    values = values[some(len(values), most)] if len(values) > most else values
    folds = len(values) if len(values) <= 3 * FOLDS else FOLDS
    fold, q = np.random.default_rng(0).permutation(len(values)) % folds, np.empty(len(values))
    for held in (fold == at for at in range(folds)):
        model = refit(values, np.flatnonzero(~held), result.recipe.scaling, scale, result.k)
        prepared = (values[held] - model.mean) / model.scale
        q[held] = np.square(prepared - prepared @ model.vectors @ model.vectors.T).sum(axis=1)
    return q


def _predicted_limit(q: Floats, alpha: float) -> float:
    """What one more value like these exceeds with a chance of at most `alpha`."""
    n = len(q)
    rank = int(np.ceil((n + 1) * (1 - alpha)))
    if rank <= n:  # an order statistic keeps that promise whatever the shape of the tail
        return max(_matched_chi2(q, alpha), float(np.partition(q, rank - 1)[rank - 1]))
    return float(q.mean() + _deviations(n, alpha) * q.std(ddof=1)) * ROUNDING


def _deviations(n: int, alpha: float) -> float:
    """How many of their standard deviations above their mean n values put the limit for one more.

    Too few values cannot show how skewed Q is. This takes the most skewed that Gaussian rows can give, a χ² with one
    degree of freedom, and averages its tail over the means and deviations that samples of this size would estimate.
    """
    from scipy.special import erfc

    samples = np.random.default_rng(0).chisquare(1, (2000, min(n, 500)))
    candidates = np.geomspace(1e5, 1, 200)
    limits = samples.mean(axis=1) + np.outer(candidates, samples.std(axis=1, ddof=1))
    return float(np.interp(alpha, erfc(np.sqrt(limits / 2)).mean(axis=1), candidates))


def _matched_chi2(q: Floats, alpha: float) -> float:
    from scipy.special import chdtri

    mean = float(q.mean())
    spread = float((q / mean).var(ddof=1)) if mean > 0 else 0.0
    if spread < 1e-20:
        return mean * ROUNDING
    # One wild row among very many drives the degrees of freedom towards 0, and the quantile down with them.
    return mean * max(float(chdtri(freedom, alpha)) / freedom for freedom in (2 / spread, max(2 / spread, 1)))


def require_alpha(alpha: float) -> None:
    if not (isinstance(alpha, float | np.floating) and 0 < alpha < 1):
        raise DataError(f"alpha is {alpha!r}. Give a share between 0 and 1, such as 0.01.")
