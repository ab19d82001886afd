"""Power iteration with deflation."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats
from pca_core.solving.spectrum import SQUARED_FLOOR

TOLERANCE = 1e-11
MAX_STEPS = 50_000
MAX_WORK = 4e9
"""Multiplications per component, which bounds the steps on a large matrix."""


class Iterate(NamedTuple):
    vector: Floats
    eigenvalue: float
    converged: bool


def power_steps(matrix: Floats, found: Floats) -> Iterator[Iterate]:
    """Successive estimates of the leading eigenvector that is orthogonal to the columns of `found`.

    Deflating by projection, not by subtracting λvvᵀ, keeps a huge first eigenvalue's rounding out of the others.
    """
    vector = np.random.default_rng(found.shape[1]).standard_normal(len(matrix))
    sd = np.sqrt(matrix.diagonal())
    while True:
        vector = _deflated(vector, found)
        vector /= np.sqrt(vector @ vector)
        image = _deflated(matrix @ vector, found)
        eigenvalue = float(vector @ image)
        residual = image - eigenvalue * vector
        nothing_left = eigenvalue <= SQUARED_FLOOR * (sd @ np.abs(vector)) ** 2
        converged = bool(nothing_left or np.sqrt(residual @ residual) <= TOLERANCE * eigenvalue)
        yield Iterate(vector, eigenvalue, converged)
        if converged:
            return
        vector = image


def power_eigh(matrix: Floats, count: int) -> tuple[Floats, Floats, list[int]]:
    """The leading eigenvalues and eigenvectors, and the components (from 1) that did not converge."""
    eigenvalues, vectors, unsettled = np.zeros(count), np.zeros((len(matrix), count), order="F"), []
    steps = int(min(MAX_STEPS, MAX_WORK / matrix.size))
    for at in range(count):
        for iterate in islice(power_steps(matrix, vectors[:, :at]), steps):
            vectors[:, at], eigenvalues[at], converged = iterate
        if not converged:
            unsettled.append(at + 1)
    return eigenvalues, vectors, unsettled


def _deflated(vector: Floats, found: Floats) -> Floats:
    return vector - found @ (vector @ found)
