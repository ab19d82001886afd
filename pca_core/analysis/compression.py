"""What k components cost to store, and what they lose."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.blocks import blocks
from pca_core.dataset import Floats, Positions
from pca_core.model import Model
from pca_core.phrases import counted, percent
from pca_core.result import Result

_NUMBERS_PER_ROW = {"cpm": 1, "snv": 2}
"""What a transform must keep of each row to be undone."""


class Rebuilt(NamedTuple):
    """Rows x variables, in original units or, after a derivative, in its units."""

    original: Floats
    """NaN where the file has no value."""
    rebuilt: Floats
    """NaN for a row that cannot be prepared."""


def compression(result: Result) -> pd.DataFrame:
    """For each computed k: the share of the variance `lost`, the `numbers` stored, and their `size` as a share."""
    n, p, recipe = len(result.rows), len(result.variables), result.recipe
    k = np.arange(1, result.model.rank + 1)
    per_row = sum(_NUMBERS_PER_ROW.get(step.kind, 0) for step in recipe.transforms) + (recipe.scaling == "unit-rows")
    per_variable = 1 if recipe.scaling in ("center", "unit-rows") else 2
    numbers = n * (k + per_row) + p * (k + per_variable)
    lost = 1 - result.cumulative_ratio.to_numpy()[: len(k)]
    return pd.DataFrame({"lost": lost, "numbers": numbers, "size": numbers / (n * p)}, pd.Index(k, name="k"))


def compression_sentence(result: Result) -> str:
    size, lost = (float(compression(result)[column].iloc[result.k - 1]) for column in ("size", "lost"))
    subject = f"{counted(result.k, 'component')} {'takes' if result.k == 1 else 'take'}"
    space = f"{percent(size)} of the space" if size < 1 else f"no less space than the table ({size:.0%})"
    return f"{subject} {space} and {'loses' if result.k == 1 else 'lose'} {percent(lost)} of the variance"


def reconstruction(model: Model, values: Floats, k: int) -> Floats:
    """Any rows of the model's inputs, as its first k components rebuild them."""
    axes = model.vectors[:, :k]
    with np.errstate(over="ignore"):
        return model.preparation.undo(model.preparation.apply(values) @ axes @ axes.T, values)


def rebuilt_rows(result: Result, rows: Positions) -> Rebuilt:
    """These rows of the dataset, fitted or not, beside their reconstruction."""
    preparation = result.model.preparation
    values = result.dataset.observed(rows, preparation.inputs)
    rebuilt = reconstruction(result.model, values, result.k)
    if not preparation.reversible:
        return Rebuilt(preparation.undo(preparation.apply(values), values), rebuilt)
    whole = preparation.inputs == result.variables
    return Rebuilt(values if whole else result.dataset.observed(rows, result.variables), rebuilt)


def row_table(result: Result, row: int) -> pd.DataFrame:
    """Per variable: one row's `original` and `rebuilt` value, and their `difference`."""
    (original,), (rebuilt,) = rebuilt_rows(result, np.array([row]))
    columns = {"original": original, "rebuilt": rebuilt, "difference": rebuilt - original}
    return pd.DataFrame(columns, pd.Index(result.variables, name="variable"))


def variable_errors(result: Result) -> pd.DataFrame:
    """Per variable, over the observed cells of the fitted rows: the `rmse`, and the share of its variance `lost`."""
    origin = np.nan_to_num(rebuilt_rows(result, result.rows[:1]).rebuilt)  # sums of squares about it keep their digits
    count, errors, sums, squares = np.zeros((4, len(result.variables)))
    for block in blocks(len(result.rows), len(result.model.preparation.inputs), at_least=64):
        original, rebuilt = rebuilt_rows(result, result.rows[block])
        error, spread = rebuilt - original, original - origin
        unseen = np.isnan(error)
        error[unseen] = spread[unseen] = 0
        count += len(error) - unseen.sum(axis=0)
        errors += np.einsum("ij,ij->j", error, error)
        sums += spread.sum(axis=0)
        squares += np.einsum("ij,ij->j", spread, spread)
    with np.errstate(divide="ignore", invalid="ignore"):
        variation = squares - sums**2 / count
        columns = {"rmse": np.sqrt(errors / count), "lost": np.where(variation > 0, errors / variation, np.nan)}
    return pd.DataFrame(columns, pd.Index(result.variables, name="variable"))
