"""The six scaling modes."""

from itertools import compress

import numpy as np

from pca_core.blocks import blocks
from pca_core.dataset import Floats
from pca_core.phrases import listed
from pca_core.preparing.transforms import nonzero


def row_lengths(values: Floats) -> Floats:
    """What `unit-rows` divides each row by, as a column."""
    with np.errstate(all="ignore"):
        lengths = np.sqrt(np.einsum("ij,ij->i", values, values))
    # Squares overflow or vanish at the ends of the float range; hypot is slower but does not.
    extreme = ~((lengths > 1e-140) & (lengths < 1e140))
    lengths[extreme] = np.hypot.reduce(values[extreme], axis=1, initial=0.0)
    return nonzero(lengths)[:, None]


def column_scales(scaling: str, values: Floats, sd: Floats, names: tuple[str, ...]) -> tuple[Floats, tuple[str, ...]]:
    """What each centred column is divided by, and any notice about that."""
    match scaling:
        case "standardize":
            return sd, ()
        case "pareto":
            return np.sqrt(sd), ()
        case "minmax":
            return np.ptp(values, axis=0), ()
        case "robust":
            spread = _interquartile_range(values)
            flat = [*compress(names, spread == 0)]
            notice = f"The interquartile range of {listed(flat)} is 0, so the standard deviation scales it instead."
            return np.where(spread == 0, sd, spread), (notice,) if flat else ()
    return np.ones(len(sd)), ()


def _interquartile_range(values: Floats) -> Floats:
    """Linear quantiles. NumPy's vectorized sort is several times faster than the selection in `np.quantile`."""
    n, p = values.shape
    position = np.array([0.25, 0.75]) * (n - 1)
    below = position.astype(int)
    spread = np.empty(p)
    for block in blocks(p, n, at_least=4):
        ordered = np.array(values[:, block].T, order="C")
        ordered.sort(axis=1)
        quartiles = ordered[:, below] + (position - below) * (ordered[:, below + 1] - ordered[:, below])
        spread[block] = quartiles[:, 1] - quartiles[:, 0]
    return spread
