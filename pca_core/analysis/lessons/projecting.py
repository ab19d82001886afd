"""Onto the kept components and back again."""

from typing import NamedTuple

import numpy as np

from pca_core.analysis.lessons.covariance import Subspace, denominator
from pca_core.analysis.lessons.excerpts import CORNER, Corner, corner, rows_corner, some_rows
from pca_core.dataset import Floats, Positions
from pca_core.model import component_names
from pca_core.result import Result

REBUILT_ROWS = 300


class Rebuilt(NamedTuple):
    """Some rows, in original units, as they were and as the k components rebuild them."""

    rows: Positions
    original: Floats
    rebuilt: Floats


def components_corner(result: Result) -> Corner:
    kept = result.model.kept
    return corner(result.model.axes(kept[:CORNER]), result.variables, component_names(kept))


def scores_corner(result: Result) -> Corner:
    kept = result.model.kept
    return rows_corner(result, result.score_values(kept[:CORNER], slice(CORNER)), component_names(kept))


def flattened(points: Floats, space: Subspace) -> Floats:
    """`points` moved onto the best plane of three variables, or the best line of two."""
    kept = space.vectors[:, :-1]
    return points @ kept @ kept.T


def rebuilt(result: Result, rows: Positions | None = None) -> Rebuilt:
    """For these fitted rows, or for as many as can be drawn."""
    rows, found = some_rows(result, REBUILT_ROWS) if rows is None else rows, result.decomposition
    original = found.preparation.undo(found.prepared(rows), found.complete.values[rows])
    return Rebuilt(rows, original, result.reconstruct(rows).to_numpy())


def rebuilt_corners(result: Result, most: int) -> tuple[Corner, Corner]:
    """The rebuilt table, and what it lacks of the original."""
    _, original, again = rebuilt(result, np.arange(min(CORNER, len(result.rows))))
    lost = np.where(
        np.isclose(original, again, rtol=1e-11, atol=1e-11 * np.abs(original).max(axis=0)), 0, original - again
    )
    return rows_corner(result, again, result.variables, most), rows_corner(result, lost, result.variables, most)


def score_covariance(result: Result, divisor: str) -> Corner:
    """Measured on the scores of all fitted rows."""
    kept = result.model.kept
    scores, names = result.score_values(kept[:CORNER]), component_names(kept)
    return corner(scores.T @ scores / denominator(result, divisor), names, names)


def kept_by_variable(result: Result) -> Floats:
    """The share of each variable's variance that the k components rebuild."""
    return np.asarray(result.variable_cos2.to_numpy().sum(axis=1).clip(0, 1))


def worst_kept(result: Result) -> int:
    return int(kept_by_variable(result).round(9).argmin())


def lost_share(result: Result) -> float:
    return 1 - result.variance_kept
