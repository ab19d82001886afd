"""Keeping an experiment that refits the PCA within bounds: which rows it uses, and which k it tries."""

import pandas as pd

from pca_core.analysis.resampling import some
from pca_core.dataset import Dataset, Floats, Positions
from pca_core.recipe import Recipe
from pca_core.result import Result

MOST_ROWS = 5000
FEWEST_ROWS = 200
MOST_COMPONENTS = 100
_LADDER = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70)


def bounded(rows: Positions, width: int, most_cells: int) -> Positions:
    """All these rows or, of a large table, a seeded sample."""
    most = min(MOST_ROWS, max(FEWEST_ROWS, most_cells // width))
    return rows[some(len(rows), most)]


def most_tried(result: Result) -> int:
    """How many components a refit asks for."""
    return max(MOST_COMPONENTS, result.k)


def trial_recipe(result: Result, missing: str) -> Recipe:
    """The result's transforms and scaling, for a `table_of` its rows."""
    recipe = result.recipe
    return Recipe(missing=missing, transforms=recipe.transforms, scaling=recipe.scaling, k=most_tried(result))


def tried_counts(most: int, wanted: int = 1) -> list[int]:
    """Every k up to 10, then ever fewer up to `most`, and `wanted` if there are that many."""
    return sorted({k for k in (*_LADDER, wanted, most) if k <= most})


def table_of(values: Floats, names: tuple[str, ...]) -> Dataset:
    """A dataset whose every column is a variable."""
    return Dataset(names, values, names, pd.DataFrame(index=range(len(values))))
