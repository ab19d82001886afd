"""Four generated samples on which PCA misleads."""

from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats, Mask
from pca_core.fitting import fit
from pca_core.phrases import percent
from pca_core.result import Result

ROWS = 160


class Failure(NamedTuple):
    title: str
    result: Result
    marked: Mask
    """The rows that are drawn in a second colour."""
    finding: str
    remedy: str
    rival: tuple[str, Floats] | None = None
    """A better direction than PC1, and its name."""


def failures() -> list[Failure]:
    rng = np.random.default_rng(0)
    return [make(rng.standard_normal((ROWS, 2))) for make in (_uncorrelated, _curved, _outlier, _groups)]


def discriminant(points: Floats, second: Mask) -> Floats:
    """Fisher's linear discriminant of two groups, as a unit vector."""
    groups = points[~second], points[second]
    within = sum(np.cov(group.T) * (len(group) - 1) for group in groups)
    direction = np.linalg.solve(within, groups[1].mean(axis=0) - groups[0].mean(axis=0))
    return np.asarray(direction / np.linalg.norm(direction))


def _fitted(points: Floats) -> Result:
    return fit(points, scaling="center", k=1)


def _uncorrelated(noise: Floats) -> Failure:
    result = _fitted(noise)
    finding = f"PC1 keeps {percent(result.variance_kept)}; any line keeps about half"
    return Failure("Uncorrelated variables", result, np.zeros(ROWS, bool), finding, "Keep the variables as they are")


def _curved(noise: Floats) -> Failure:
    turn = np.linspace(-0.8 * np.pi, 0.8 * np.pi, ROWS)
    result = _fitted(np.column_stack([np.sin(turn), np.cos(turn)]) + 0.05 * noise)
    finding = f"One curve fits, yet PC1 keeps only {percent(result.variance_kept)}"
    return Failure("A curved shape", result, np.zeros(ROWS, bool), finding, "Transform first, or use kernel PCA")


def _outlier(noise: Floats) -> Failure:
    points = noise * [1, 0.25]
    points[-1] = 6, 14
    result, without = _fitted(points), _fitted(points[:-1]).model.vectors[:, 0]
    turned = np.degrees(np.arccos(abs(result.model.vectors[:, 0] @ without)))
    finding = f"1 row in {ROWS} turns PC1 by {turned:.0f}°"
    marked = np.arange(ROWS) == ROWS - 1
    return Failure("One outlier", result, marked, finding, "Find it on Checks, and exclude it", ("without it", without))


def _groups(noise: Floats) -> Failure:
    second = np.arange(ROWS) % 2 == 1
    points = noise * [2, 0.18] + np.outer(second, [0, 1.3])
    result, direction = _fitted(points), discriminant(points, second)
    by_pca, by_lda = (_told_apart(points @ line, second) for line in (result.model.vectors[:, 0], direction))
    finding = f"PC1 sorts {percent(by_pca)} of the rows rightly, LDA {percent(by_lda)}"
    remedy = "Use linear discriminant analysis (LDA)"
    return Failure("Groups in a thin direction", result, second, finding, remedy, ("LDA", direction))


def _told_apart(scores: Floats, second: Mask) -> float:
    """The share of rows that lie nearer to their own group's mean than to the other's."""
    nearer = np.abs(scores - scores[second].mean()) < np.abs(scores - scores[~second].mean())
    return float((nearer == second).mean())
