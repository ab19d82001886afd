"""What every solver returns, in one order and with one sign rule."""

from dataclasses import dataclass

import numpy as np

from pca_core.dataset import Floats
from pca_core.solving.moments import EPSILON

SQUARED_FLOOR = 16 * EPSILON
"""Rounding noise in an eigenvalue of a covariance or Gram matrix, relative to the columns that it involves."""
SVD_FLOOR = (1000 * EPSILON) ** 2


@dataclass(frozen=True, eq=False)
class Spectrum:
    eigenvalues: Floats
    """Descending; exactly 0 beyond the rank."""
    vectors: Floats
    """Variables x components, each of unit length."""
    route: str
    notices: tuple[str, ...] = ()


def leading_eigh(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a covariance or Gram matrix, descending and none below 0, and their vectors."""
    eigenvalues, vectors = np.linalg.eigh(matrix)
    return eigenvalues[::-1][:count].clip(0), vectors[:, ::-1][:, :count]


def settled(
    eigenvalues: Floats, vectors: Floats, sd: Floats, floor: float, route: str, notices: tuple[str, ...] = ()
) -> Spectrum:
    """Zero what is only rounding noise, sort, and apply the sign rule. `sd` is of the prepared columns."""
    doubtful = np.flatnonzero(eigenvalues <= floor * (sd @ sd))
    eigenvalues = eigenvalues.copy()
    eigenvalues[doubtful[eigenvalues[doubtful] <= floor * (sd @ np.abs(vectors[:, doubtful])) ** 2]] = 0
    if (np.diff(eigenvalues) > 0).any():
        order = np.argsort(-eigenvalues, kind="stable")
        eigenvalues, vectors = eigenvalues[order], vectors[:, order]
    vectors = np.asfortranarray(vectors)
    for vector in vectors.T:
        vector *= sign(vector)
    return Spectrum(eigenvalues, vectors, route, notices)


def sign(vector: Floats) -> float:
    """The sign that makes positive the first entry within a relative 1e-6 of the largest in magnitude."""
    size = np.abs(vector)
    return -1.0 if vector[(size >= size.max() * (1 - 1e-6)).argmax()] < 0 else 1.0
