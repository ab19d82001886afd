"""Varimax: turning the kept components so that each variable loads on few of them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from pca_core.dataset import Floats
from pca_core.preparing.transforms import nonzero
from pca_core.progress import Progress, silent
from pca_core.result import Result
from pca_core.solving.spectrum import sign
from pca_core.view import View

MOST_SWEEPS = 1000
SETTLED = 1e-8
"""A sweep whose largest turn is below this, in radians, is the last."""


@dataclass(frozen=True, eq=False)
class Rotation:
    """Rotated components RC1, RC2..., by falling variance. Together they keep what the k unrotated ones keep."""

    result: Result
    matrix: Floats
    """Orthogonal, k x k: `result.loadings` times this gives the rotated loadings."""
    converged: bool

    @property
    def names(self) -> list[str]:
        return [f"RC{number}" for number in self.result.model.kept]

    @property
    def loadings(self) -> pd.DataFrame:
        return pd.DataFrame(self.result.loadings @ self.matrix).set_axis(self.names, axis=1)

    @property
    def explained_ratio(self) -> "pd.Series[float]":
        return ((self.loadings**2).sum() / self.result.model.total_variance).rename("explained_ratio")

    @property
    def scores(self) -> pd.DataFrame:
        """Uncorrelated, and of variance 1."""
        model = self.result.model
        values = self.result.score_values(model.kept) @ (self.matrix / np.sqrt(model.eigenvalues[: model.k, None]))
        return pd.DataFrame(values, self.result.index, self.names, copy=False)

    @cached_property
    def markers(self) -> list[str]:
        """For each component its strongest variable, bar those that mark an earlier one."""
        size, found = np.abs(self.loadings.to_numpy()), []
        for column in size.T:
            found.append(int(column.argmax()))
            size[found[-1]] = -1
        return [self.result.variables[at] for at in found]

    def given_names(self, view: View) -> dict[int, str]:
        """By component, from 1. A refit can reorder the components, so a name follows its marker variable."""
        size = self.loadings.abs()
        given = {marker: name for k, marker, name in view.rotated_names if k == self.result.k and marker in size.index}
        names = {at: given.pop(marker) for at, marker in enumerate(self.markers, 1) if marker in given}
        for marker, name in given.items():
            names.setdefault(int(size.loc[[marker]].to_numpy().argmax()) + 1, name)
        return names

    def titles(self, view: View) -> list[str]:
        """'RC1', or 'RC1 · Warmth' once it has a name."""
        given = self.given_names(view)
        return [f"{name} · {given[at]}" if at in given else name for at, name in enumerate(self.names, 1)]


def varimax(result: Result, progress: Progress = silent) -> Rotation:
    """Kaiser-normalized, under the sign rule. Flips make no difference to it."""
    kept = result.model.kept
    signs, loadings = result.model.signs(kept), result.loading_values(kept)
    lengths = nonzero(np.linalg.norm(loadings, axis=1, keepdims=True))
    matrix, converged = _best_turn(loadings * signs / lengths, progress)
    matrix *= signs[:, None]
    matrix = matrix[:, np.argsort(-((loadings @ matrix) ** 2).sum(axis=0), kind="stable")]
    return Rotation(result, matrix * [sign(column) for column in (loadings @ matrix).T], converged)


def _best_turn(loadings: Floats, progress: Progress) -> tuple[Floats, bool]:
    """Kaiser's sweeps over pairs of components. Unlike a gradient step, they also leave a symmetric start."""
    p, k = loadings.shape
    columns = np.hstack([loadings.T, np.eye(k)])  # the identity is turned along, and becomes the matrix
    for sweep in range(MOST_SWEEPS):
        progress("Rotating", sweep / MOST_SWEEPS)
        largest = 0.0
        for first, second in combinations(range(k), 2):
            plane = columns[first] + 1j * columns[second]
            squares = plane[:p] * plane[:p]
            pull = squares @ squares - squares.sum() ** 2 / p
            angle = float(np.angle(pull)) / 4 if abs(pull) > 1e-12 * p else 0.0
            plane *= np.exp(-1j * angle)
            columns[first], columns[second], largest = plane.real, plane.imag, max(largest, abs(angle))
        if largest < SETTLED:
            break
    return columns[:, p:].T.copy(), largest < SETTLED
