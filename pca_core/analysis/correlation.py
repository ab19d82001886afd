"""Correlations between the variables, as they enter the PCA."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pca_core.analysis.axis import ordered_axis
from pca_core.dataset import Floats, Positions
from pca_core.phrases import coefficient, shortened
from pca_core.result import Result

MOST_VARIABLES = 100


def correlations(result: Result, columns: Positions | Sequence[int]) -> Floats:
    """Between these variables, over all fitted rows."""
    moments, chosen = result.decomposition.moments, np.asarray(columns, dtype=np.intp)
    if moments.covariance is None:
        covariance = np.atleast_2d(np.cov(moments.values[:, chosen], rowvar=False))
    else:
        covariance = moments.covariance[np.ix_(chosen, chosen)]
    return np.asarray((covariance / np.outer(moments.sd[chosen], moments.sd[chosen])).clip(-1, 1))


def correlation_matrix(result: Result) -> tuple[pd.DataFrame, str]:
    """For at most `MOST_VARIABLES` variables in the file's order, with a phrase that says which they are."""
    count, most = len(result.variables), MOST_VARIABLES
    if count <= most:
        chosen, which = np.arange(count), f"all {count:,} variables"
    elif ordered_axis(result.variables) is not None:
        chosen, which = np.linspace(0, count - 1, most).astype(np.intp), f"{most} evenly spaced of {count:,} variables"
    else:
        chosen = np.sort(np.argsort(-(result.loadings**2).sum(axis=1).to_numpy(), kind="stable")[:most])
        which = f"the {most} of {count:,} variables with the largest loadings"
    names = [result.variables[at] for at in chosen]
    return pd.DataFrame(correlations(result, chosen), names, names), which


def clustered(matrix: pd.DataFrame) -> pd.DataFrame:
    """Reordered by average linkage on 1 − |r|, so that related variables are neighbours."""
    from scipy.cluster.hierarchy import leaves_list, linkage  # slow to import

    if len(matrix) < 3:
        return matrix
    distances = 1 - np.abs(matrix.to_numpy()[np.triu_indices(len(matrix), 1)])
    order = leaves_list(linkage(distances, "average", optimal_ordering=True)).tolist()
    return pd.DataFrame(matrix.iloc[order, order])


def correlation_sentence(matrix: pd.DataFrame) -> str:
    if len(matrix) < 2:
        return "There is only one variable, so there is nothing to correlate."
    first, second = np.triu_indices(len(matrix), 1)
    values = matrix.to_numpy()[first, second]
    at = int(np.abs(values).argmax())
    one, other = (shortened(str(matrix.index[side[at]])) for side in (first, second))
    return (
        f"The closest pair shown is {one} and {other} (r = {coefficient(values[at])}); "
        f"the median size of r is {np.median(np.abs(values)):.2f}."
    )
