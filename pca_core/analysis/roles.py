"""Changing the roles of many columns at once, by name or by their place on an axis."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pca_core.analysis.axis import ordered_axis
from pca_core.dataset import Dataset, Floats
from pca_core.errors import DataError
from pca_core.preparing import columns
from pca_core.reading.axis import axis_positions
from pca_core.recipe import Recipe, Role
from pca_core.result import Result


def assigned(dataset: Dataset, recipe: Recipe, names: Iterable[str], role: Role) -> Recipe:
    """`Recipe.with_role`, except that a column which gets back the role that it was read with leaves no entry."""
    roles = recipe.with_role(names, role).roles
    as_read = {name: verdict.role for name, verdict in dataset.verdicts.items()}
    return replace(
        recipe, roles=tuple(entry for entry in roles if entry[1] is not as_read.get(entry[0], Role.VARIABLE))
    )


class Band(NamedTuple):
    """The columns on an axis, cropped ones included, and the range that is in use."""

    names: tuple[str, ...]
    positions: Floats
    low: float
    high: float

    @property
    def ends(self) -> tuple[float, float]:
        return float(self.positions.min()), float(self.positions.max())

    def outside(self, low: float, high: float) -> list[str]:
        return [self.names[at] for at in np.flatnonzero((self.positions < low) | (self.positions > high))]


def band(result: Result) -> Band | None:
    """`None` unless the variables lie on an axis."""
    dataset = result.dataset
    in_use = columns.variables(dataset, columns.verdicts(dataset, result.recipe))
    if (used := ordered_axis(in_use)) is None:
        return None
    aside = {name for name, role in result.recipe.roles if role is Role.ASIDE} - dataset.verdicts.keys()
    candidates = aside.union(in_use)
    places = axis_positions([name for name in dataset.columns if name in candidates])
    names, positions = (tuple(places), np.array([*places.values()])) if places else (in_use, used)
    return Band(names, positions, float(used.min()), float(used.max()))


def cropped(result: Result, whole: Band, low: float, high: float) -> Recipe:
    """With the columns outside this range set aside. Those set aside inside the present range stay so."""
    outside = whole.outside(low, high)
    if len(whole.names) - len(outside) < 3:
        raise DataError(f"From {low:g} to {high:g} there are fewer than 3 variables. Choose a wider range.")
    restored = assigned(result.dataset, result.recipe, whole.outside(whole.low, whole.high), Role.VARIABLE)
    return assigned(result.dataset, restored, outside, Role.ASIDE)
