"""Choosing transforms, and what each does to the data."""

import math
from typing import NamedTuple

from pca_core.analysis.resampling import some
from pca_core.dataset import Floats
from pca_core.recipe import TRANSFORMS, Transform
from pca_core.result import Result

MOST_CELLS = 1_000_000
FEWEST_ROWS = 20


class Stage(NamedTuple):
    values: Floats
    names: tuple[str, ...]


class Comparison(NamedTuple):
    """The same rows on either side of one transform."""

    transform: Transform
    before: Stage
    after: Stage
    row_names: list[str]
    fitted_rows: int


def with_transform(result: Result, kind: str) -> tuple[Transform, ...]:
    """The recipe's transforms with this one in its usual place, set up to suit the data."""
    present, usual = result.recipe.transforms, list(TRANSFORMS)
    at = next((at for at, other in enumerate(present) if usual.index(other.kind) > usual.index(kind)), len(present))
    return (*present[:at], _suited(kind, _before(result, at, result.decomposition.complete.values)), *present[at:])


def _suited(kind: str, stage: Stage) -> Transform:
    default, width = Transform(kind), len(stage.names)
    match kind:
        case "log":
            low = float(stage.values.min())
            return Transform(kind, offset=0.0 if low > 0 else float(math.ceil(1 - low)))
        case "top" if width <= default.count:
            return Transform(kind, count=max(2, width // 2))
        case "savgol" if width < default.window:
            window = width - 1 + width % 2
            return Transform(kind, window=window, order=min(default.order, window - 1))
    return default


def comparison(result: Result, at: int) -> Comparison:
    """For the transform at this position in the recipe. A large table gives a seeded sample of its rows."""
    values, step = result.decomposition.complete.values, result.model.preparation.steps[at]
    rows = some(len(values), max(MOST_CELLS // values.shape[1], FEWEST_ROWS))
    before = _before(result, at, values[rows])
    after = Stage(step.apply(before.values), step.names(before.names))
    return Comparison(step.transform, before, after, result.row_names(result.rows[rows]), len(values))


def _before(result: Result, at: int, values: Floats) -> Stage:
    names = result.model.preparation.inputs
    for step in result.model.preparation.steps[:at]:
        values, names = step.apply(values), step.names(names)
    return Stage(values, names)
