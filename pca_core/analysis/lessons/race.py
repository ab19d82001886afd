"""Three solvers on the same table, timed and compared, and power iteration step by step."""

import time
from collections.abc import Callable
from importlib import import_module
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from pca_core.analysis.lessons.excerpts import some_rows
from pca_core.dataset import Floats, Positions
from pca_core.result import Result
from pca_core.solving.moments import EPSILON, Moments
from pca_core.solving.power import MAX_STEPS, power_eigh, power_steps
from pca_core.solving.solvers import smaller_product, solve
from pca_core.solving.spectrum import SQUARED_FLOOR, Spectrum, settled, sign

COMPARED = 3
"""Power iteration finds components one by one and slows down among near ties, so it stops after these."""
MOST_CELLS = 1_000_000
SHORTER_SIDE = 200
SHOWN_STEPS = 40
SHOWN_WEIGHTS = 8


class Lap(NamedTuple):
    solver: str
    seconds: float
    spectrum: Spectrum


class Convergence(NamedTuple):
    """Power iteration's estimates of PC1, from a random start at step 0."""

    steps: Positions
    weights: Floats
    """Steps x the variables that weigh most."""
    errors: Floats
    """The distance of the whole vector from the true one."""
    target: Floats
    names: list[str]
    converged: bool


class Race(NamedTuple):
    shape: tuple[int, int]
    """Of the part of Z that was solved: all of it, unless it is large."""
    laps: list[Lap]
    compared: int
    eigenvalue_gap: float
    """The largest difference between any two solvers, as a share of the first eigenvalue."""
    vector_gap: float
    """The largest difference between any two solvers in any weight."""
    convergence: Convergence

    @property
    def digits(self) -> int:
        """To how many decimal places the solvers agree."""
        return max(0, int(-np.log10(max(self.eigenvalue_gap, self.vector_gap, EPSILON * 2))))


def load_solvers() -> None:
    """Import what the solvers need, so that no clock measures that."""
    import_module("sklearn.decomposition")


def race(result: Result) -> Race:
    load_solvers()
    values, columns = _course(result)
    units = np.ones(len(columns))
    laps = [
        _timed("eigen", lambda: solve(Moments.of(values), units, "eigen", COMPARED)),
        _timed("sklearn", lambda: solve(Moments.of(values, covariance=False), units, "sklearn", COMPARED)),
    ]
    truth = laps[0].spectrum
    count = min(COMPARED, int(np.count_nonzero(truth.eigenvalues)))
    laps.append(_timed("power", lambda: _leading_by_power(values, count)))
    pairs = list(combinations([lap.spectrum for lap in laps], 2))
    return Race(
        (len(values), len(columns)),
        laps,
        count,
        max(np.abs(a.eigenvalues[:count] - b.eigenvalues[:count]).max() for a, b in pairs) / truth.eigenvalues[0],
        max(np.abs(a.vectors[:, :count] - b.vectors[:, :count]).max() for a, b in pairs),
        _convergence(values, truth.vectors[:, 0], [result.variables[at] for at in columns]),
    )


def _course(result: Result) -> tuple[Floats, Positions]:
    """Z, or a sample of its rows in the variables that weigh most on PC1."""
    n, p = len(result.rows), len(result.variables)
    longer = MOST_CELLS // min(n, p, SHORTER_SIDE)
    rows, width = (longer, SHORTER_SIDE) if p < n else (SHORTER_SIDE, longer)
    columns = np.sort(np.argsort(-np.abs(result.model.vectors[:, 0]), kind="stable")[:width])
    found = result.decomposition
    values = found.moments.values[np.ix_(some_rows(result, rows), columns)]
    return (values - values.mean(axis=0)) / found.preparation.scale[columns], columns


def _timed(solver: str, find: Callable[[], Spectrum]) -> Lap:
    start = time.perf_counter()
    spectrum = find()
    return Lap(solver, time.perf_counter() - start, spectrum)


def _leading_by_power(values: Floats, count: int) -> Spectrum:
    moments = Moments.of(values)
    eigenvalues, vectors, _ = power_eigh(smaller_product(moments, np.ones(values.shape[1])), count)
    return settled(eigenvalues, _in_variables(values, vectors), moments.sd, SQUARED_FLOOR, "power iteration")


def _in_variables(values: Floats, vectors: Floats) -> Floats:
    """On a wide table the iteration runs on the Gram matrix, whose vectors weigh rows."""
    weights = vectors if values.shape[1] < len(values) else values.T @ vectors
    return np.asarray(weights / np.linalg.norm(weights, axis=0))


def _convergence(values: Floats, target: Floats, names: list[str]) -> Convergence:
    matrix = smaller_product(Moments.of(values), np.ones(len(names)))
    iterates = list(islice(power_steps(matrix, np.empty((len(matrix), 0))), MAX_STEPS))
    steps = np.arange(len(iterates))
    if len(steps) > SHOWN_STEPS:
        steps = np.unique(np.geomspace(1, len(iterates), SHOWN_STEPS).round().astype(np.intp)) - 1
    vectors = _in_variables(values, np.column_stack([iterates[at].vector for at in steps])).T
    vectors *= sign(vectors[-1])
    shown = np.sort(np.argsort(-np.abs(target), kind="stable")[:SHOWN_WEIGHTS])
    errors = np.linalg.norm(vectors - target, axis=1)
    return Convergence(
        steps, vectors[:, shown], errors, target[shown], [names[at] for at in shown], iterates[-1].converged
    )
