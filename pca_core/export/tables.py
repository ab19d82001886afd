"""The tables that leave Eigenlens."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.rotation import varimax
from pca_core.dataset import Dataset, Positions
from pca_core.model import component_names
from pca_core.preparing.labels import row_index
from pca_core.result import Result
from pca_core.view import View


class Sheet(NamedTuple):
    """A table that is not made until it is asked for."""

    title: str
    about: str
    shape: tuple[int, int]
    make: Callable[[slice], pd.DataFrame]
    """Gives these of its rows."""


def sheets(result: Result, view: View | None = None) -> dict[str, Sheet]:
    """Every table of a result, by file name."""
    n, p, k = len(result.rows), len(result.variables), result.k
    excluded, width = np.array(result.recipe.excluded_rows, dtype=np.intp), k + len(_outside(result))
    units = "in original units" if result.model.preparation.reversible else "in the units of the derivative"
    found = {
        "scores": Sheet(
            "Scores",
            "Where each fitted row lies on each component, beside the columns that were not in the PCA.",
            (n, width),
            lambda part: scores_table(result, result.rows[part]),
        ),
        "loadings": Sheet(
            "Loadings",
            "How much each variable moves with each component: eigenvector × √eigenvalue.",
            (p, k),
            lambda part: result.loadings.rename_axis("variable").iloc[part],
        ),
        "components": Sheet(
            "Components",
            "The unit eigenvectors: the weights that turn prepared rows into scores.",
            (p, k),
            lambda part: result.components.rename_axis("variable").iloc[part],
        ),
        "variance": Sheet(
            "Variance",
            "Each component's eigenvalue, and its share of the total variance.",
            (len(result.model.eigenvalues), 3),
            lambda part: variance_table(result).iloc[part],
        ),
        "reconstruction": Sheet(
            "Reconstruction",
            f"The rows as the kept components rebuild them, {units}.",
            (n, p),
            lambda part: _labelled(result.reconstruct(part), result, result.rows[part]),
        ),
        "excluded_scores": Sheet(
            "Excluded rows",
            "The scores of the rows that were left out of the fit by choice.",
            (len(excluded), width),
            lambda part: scores_table(result, excluded[part]),
        ),
    }
    found |= _rotated_sheets(result) if is_rotated(result, view) else {}
    return {name: sheet for name, sheet in found.items() if sheet.shape[0]}


def is_rotated(result: Result, view: View | None) -> bool:
    return view is not None and view.rotated and result.k > 1


def _rotated_sheets(result: Result) -> dict[str, Sheet]:
    rotation = cache(partial(varimax, result))
    return {
        "rotated_loadings": Sheet(
            "Rotated loadings",
            "The loadings after a varimax rotation.",
            (len(result.variables), result.k),
            lambda part: rotation().loadings.rename_axis("variable").iloc[part],
        ),
        "rotated_scores": Sheet(
            "Rotated scores",
            "The scores on the rotated components, each with variance 1.",
            (len(result.rows), result.k),
            lambda part: _labelled(rotation().scores.iloc[part], result, result.rows[part]),
        ),
    }


def variance_table(result: Result) -> pd.DataFrame:
    columns = [result.eigenvalues, result.explained_ratio, result.cumulative_ratio]
    return pd.concat(columns, axis=1).rename_axis("component")


def scores_table(result: Result, rows: Positions) -> pd.DataFrame:
    """The scores of these rows of the dataset, then the columns that were not in the PCA."""
    scores = _scores(result, rows)
    outside = _as_read(result.dataset, _outside(result), rows, taken=scores.columns)
    return _labelled(pd.concat([scores, outside], axis=1), result, rows)


def rows_table(result: Result, rows: Positions | Sequence[int]) -> pd.DataFrame:
    """These rows of the dataset: all columns as read, then their scores."""
    rows = np.asarray(rows, dtype=np.intp)
    scores, names = _scores(result, rows), [name for name in result.dataset.columns if name != result.label]
    return _labelled(pd.concat([_as_read(result.dataset, names, rows, scores.columns), scores], axis=1), result, rows)


def row_labels(dataset: Dataset, label: str | None, rows: Positions, taken: Collection[str]) -> "pd.Index[Any]":
    """The labels of these rows or, as on the screens, their numbers from 1."""
    labels = row_index(dataset, label, first=1)[rows]
    return labels.rename(_unique(str(labels.name or "row"), taken))


def _labelled(table: pd.DataFrame, result: Result, rows: Positions) -> pd.DataFrame:
    return table.set_axis(row_labels(result.dataset, result.label, rows, table.columns))


def _outside(result: Result) -> list[str]:
    return [name for name in result.dataset.columns if name in result.verdicts and name != result.label]


def _scores(result: Result, rows: Positions) -> pd.DataFrame:
    """Rows outside the fit are projected, and get NaN if they cannot be."""
    kept = result.model.kept
    at = np.searchsorted(result.rows, rows).clip(max=len(result.rows) - 1)
    scores, others = result.score_values(kept, at), result.rows[at] != rows
    scores[others] = result.model.project(result.input_values(rows[others]), kept)
    return pd.DataFrame(scores, columns=component_names(kept), copy=False)


def _as_read(dataset: Dataset, names: list[str], rows: Positions, taken: Collection[str]) -> pd.DataFrame:
    written = set(dataset.text.columns)
    numeric = [name for name in names if name not in written]
    numbers = dataset.cells(rows, numeric)
    text = dataset.text[[name for name in names if name in written]].take(rows).reset_index(drop=True)
    table = pd.concat([text, pd.DataFrame(numbers, columns=numeric, copy=False)], axis=1)[names]
    return table.rename(columns={name: _unique(name, {*taken, *names}) for name in {*taken} & {*names}})


def _unique(name: str, taken: Collection[str]) -> str:
    """A file may have a column called PC1 or row of its own."""
    while name in taken:
        name += "_"
    return name
