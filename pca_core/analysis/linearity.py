"""How much of the relation between pairs of variables a straight line misses."""

from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats

DEGREE = 3
CURVED = 0.2
"""A pair is curved if a curve explains this much more of one variable's variance than a line does."""
FALSE_ALARMS = 0.001


class Curvature(NamedTuple):
    pairs: int
    curved: int
    worst: tuple[int, int]
    """Among the curved pairs: the column that predicts, and the one predicted."""
    line: float
    curve: float
    """R² of each, for that pair."""


def curvature(values: Floats) -> Curvature:
    """Regress each column on each other one: on the column alone, then also on a cubic in its ranks."""
    from scipy.special import fdtri

    n, p = values.shape
    centred = values - values.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    unit = centred / np.where(lengths > 0, lengths, 1)
    line = (unit.T @ unit) ** 2
    curve = np.array([np.square(_curves(column).T @ unit).sum(axis=0) for column in unit.T]).clip(max=1)
    gain, freedom = curve - line, n - DEGREE - 2
    chance = fdtri(DEGREE, freedom, 1 - FALSE_ALARMS / (p * (p - 1))) * DEGREE * (1 - curve) / freedom
    curved = (gain > CURVED) & (gain > chance)
    x, y = divmod(int((gain * curved).argmax()), p)
    return Curvature(p * (p - 1) // 2, int((curved | curved.T).sum()) // 2, (x, y), line[x, y], curve[x, y])


def _curves(column: Floats) -> Floats:
    """An orthonormal basis for the column and the powers of its ranks, which no outlier can bend."""
    ordered = np.sort(column)
    ranks = (ordered.searchsorted(column, "left") + ordered.searchsorted(column, "right")) / len(column) - 1
    terms = np.column_stack([column, *(ranks**power for power in range(1, DEGREE + 1))])
    basis, singular, _ = np.linalg.svd(terms - terms.mean(axis=0), full_matrices=False)
    return np.asarray(basis[:, singular > 1e-8])
