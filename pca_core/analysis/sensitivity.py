"""Whether the picture survives another scaling."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pca_core.analysis.resampling import sample_phrase, some
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.fitting import Stages
from pca_core.frames import as_dataset
from pca_core.phrases import listed
from pca_core.preparing.transforms import transformed
from pca_core.progress import Progress, silent
from pca_core.recipe import SCALINGS, Recipe
from pca_core.result import Result
from pca_core.solving.moments import LARGE_SIDE

SURVIVES = 0.9
SAMPLED_ROWS = 500


class Projection(NamedTuple):
    scaling: str
    points: Floats
    """Scores on PC1 and PC2, turned and mirrored to match the current ones, at a root mean square radius of 1."""
    agreement: float
    """The squared Procrustes correlation with the current scores: 1 for the same picture."""
    share: float
    """Of the variance under this scaling that the two components keep."""


@dataclass(frozen=True, eq=False)
class Sensitivity:
    projections: tuple[Projection, ...]
    """The current scaling first, then the others from the most alike to the least."""
    rows: Positions
    """Of the dataset."""
    notes: tuple[str, ...]

    @property
    def headline(self) -> str:
        others = self.projections[1:]
        changed = [other.scaling for other in others if other.agreement < SURVIVES]
        if not changed:
            return "The picture survives every other scaling"
        if len(changed) == len(others):
            return "The picture depends on the scaling: every other one changes it"
        return f"The picture changes under {listed(changed, len(SCALINGS))}"


def sensitivity(result: Result, progress: Progress = silent) -> Sensitivity:
    """Refit the same rows, after the same transforms, under each scaling."""
    current, n = result.recipe.scaling, len(result.rows)
    whole = result.decomposition.complete
    values = transformed(whole.values, whole.names, result.recipe.transforms).values
    rows = some(n, SAMPLED_ROWS if min(values.shape) > LARGE_SIDE else n)
    stages = Stages(as_dataset(values[rows] if len(rows) < n else values))
    shown = _plane(result)[rows]
    found = [Projection(current, aligned(shown, shown)[0], 1.0, _share(result))]
    notes = [f"The other scalings were fitted on {sample_phrase('rows', len(rows), n)}."] * (len(rows) < n)
    # All but unit-rows share one pass over the table, so it goes last.
    others = sorted((name for name in SCALINGS if name != current), key=lambda name: name == "unit-rows")
    for at, scaling in enumerate(others):
        progress(f"Fitting under {scaling}", at / len(others))
        try:
            other = stages.fit(Recipe(scaling=scaling, k=2))
        except DataError as error:
            notes.append(f"There is no picture under {scaling}. {error}")
        else:
            found.append(Projection(scaling, *aligned(_plane(other), shown), _share(other)))
    return Sensitivity(tuple(sorted(found, key=lambda it: -it.agreement)), result.rows[rows], tuple(notes))


def aligned(points: Floats, target: Floats) -> tuple[Floats, float]:
    """Orthogonal Procrustes: `points` turned, mirrored and resized as a whole, and their agreement with `target`."""
    points, target = _unit(points), _unit(target)
    left, singular, right = np.linalg.svd(points.T @ target)
    return points @ (left @ right * np.sqrt(len(points))), min(float(singular.sum()) ** 2, 1.0)


def _unit(points: Floats) -> Floats:
    centred = points - points.mean(axis=0)
    return np.asarray(centred / (np.linalg.norm(centred) or 1.0))


def _plane(result: Result) -> Floats:
    scores = result.score_values(_first_two(result))
    return np.pad(scores, [(0, 0), (0, 2 - scores.shape[1])])


def _share(result: Result) -> float:
    return result.share_of(_first_two(result))


def _first_two(result: Result) -> range:
    return range(1, min(result.model.rank, 2) + 1)
