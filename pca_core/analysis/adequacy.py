"""Whether the variables are correlated enough to be worth reducing: KMO and Bartlett's test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.analysis.correlation import correlations
from pca_core.dataset import Floats
from pca_core.errors import DataError
from pca_core.phrases import counted
from pca_core.result import Result

SINGULAR = 1e-12
"""A correlation matrix whose smallest eigenvalue is below this share of its largest has no usable inverse."""
GRADES = ((0.9, "excellent"), (0.8, "good"), (0.7, "fair"), (0.6, "modest"), (0.5, "weak"), (0.0, "poor"))


@dataclass(frozen=True, eq=False)
class Adequacy:
    kmo: float
    bartlett_chi2: float
    bartlett_df: int
    bartlett_p: float
    kmo_by_variable: "pd.Series[float]"

    @property
    def grade(self) -> str:
        return next(word for least, word in GRADES if round(self.kmo, 2) >= least)


def adequacy(result: Result) -> Adequacy:
    """Both describe the correlation matrix, whatever the column scaling. `DataError` where it has no inverse."""
    from scipy.special import chdtrc

    n, p = len(result.rows), len(result.variables)
    correlation = _correlation(result)
    eigenvalues, vectors = np.linalg.eigh(correlation)
    if eigenvalues[0] < SINGULAR * eigenvalues[-1]:
        raise DataError(
            "KMO and Bartlett's test do not apply: some variable is an exact combination of others, as a total is, "
            "or as all are after SNV. The PCA itself is unaffected; to get them, set that variable aside."
        )
    inverse = (vectors / eigenvalues) @ vectors.T
    plain = _squares_off_diagonal(correlation)
    partial = _squares_off_diagonal(inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal())))
    chi2, df = max(0.0, -(n - 1 - (2 * p + 5) / 6) * float(np.log(eigenvalues).sum())), p * (p - 1) // 2
    each = pd.Series(plain / (plain + partial), list(result.variables), name="kmo")
    return Adequacy(float(plain.sum() / (plain + partial).sum()), chi2, df, float(chdtrc(df, chi2)), each)


def _correlation(result: Result) -> Floats:
    n, p = len(result.rows), len(result.variables)
    if p < 2:
        raise DataError("KMO and Bartlett's test do not apply to a single variable. Add another.")
    if n <= p:
        raise DataError(
            f"KMO and Bartlett's test do not apply to {counted(p, 'variable')} in {counted(n, 'row')}: "
            "they need more rows than variables. The PCA itself does not."
        )
    return correlations(result, range(p))


def _squares_off_diagonal(matrix: Floats) -> Floats:
    """Per variable. Never quite 0, so that a variable with no correlations gets the limiting KMO of one half."""
    squares = matrix**2
    np.fill_diagonal(squares, 1e-24)
    return np.asarray(squares.sum(axis=0))
