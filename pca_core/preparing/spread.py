"""Which columns vary, and whether their spread is within the reach of floats."""

from itertools import compress

import numpy as np

from pca_core.dataset import Floats, Mask, Positions
from pca_core.errors import DataError
from pca_core.phrases import listed
from pca_core.solving.moments import Moments

SD_RANGE = (1e-70, 1e70)
"""Beyond this, the fourth powers that the limits and checks need leave the range of a float."""
LARGEST = 1e140
"""The largest value whose squares can safely be summed."""


def varying_moments(values: Floats, names: tuple[str, ...]) -> tuple[Moments, Positions]:
    """The moments of the columns that are not constant, and which those are."""
    moments = Moments.of(values)
    extreme = ~((moments.sd > SD_RANGE[0]) & (moments.sd < SD_RANGE[1]))
    constant = moments.constant & ~extreme
    constant[extreme] = (values[:, extreme] == values[0, extreme]).all(axis=0)
    _refuse(names, extreme & ~constant)
    if constant.all():
        raise DataError("All rows are the same, so there is no variance to analyse. Give rows that differ.")
    varying = np.flatnonzero(~constant)
    return moments.only(varying) if constant.any() else moments, varying


def require_squarable(values: Floats, names: tuple[str, ...]) -> None:
    """For the steps that square values before `varying_moments` has seen them. Infinities are gaps, and pass."""
    _refuse(names, np.asarray((((values > LARGEST) | (values < -LARGEST)) & np.isfinite(values)).any(axis=0)))


def split(names: tuple[str, ...], keep: Positions) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names at these positions, and the others."""
    if len(keep) == len(names):
        return names, ()
    kept = np.isin(np.arange(len(names)), keep)
    return tuple(compress(names, kept)), tuple(compress(names, ~kept))


def _refuse(names: tuple[str, ...], out_of_range: Mask) -> None:
    if out_of_range.any():
        raise DataError(
            f"The values of {listed([*compress(names, out_of_range)])} are too large or too small to square (their "
            f"spread must lie between {SD_RANGE[0]:g} and {SD_RANGE[1]:g}). Change their units, or set them aside."
        )
