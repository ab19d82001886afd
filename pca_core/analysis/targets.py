"""The column that a model is to predict, and the rows that can be used for it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pca_core.analysis.axis import ordered_axis
from pca_core.analysis.grouping import Groups, colour_columns, groups_of, groups_or_measure, has_column
from pca_core.analysis.trials import bounded
from pca_core.dataset import Positions
from pca_core.errors import DataError
from pca_core.phrases import counted, listed
from pca_core.recipe import Role
from pca_core.result import Result
from pca_core.view import NAMED_GROUPS, View

MOST_CLASSES = 50
FEWEST_ROWS = 6
MOST_CELLS = 5_000_000


class Target(NamedTuple):
    column: str
    classes: list[str]
    """Empty for a quantity."""
    rows: Positions
    """The rows of the dataset that take part."""
    values: NDArray[Any]
    """Per row that takes part: the quantity, or a position in `classes`."""
    notices: tuple[str, ...]


def target_columns(result: Result, view: View) -> list[str]:
    """What can be predicted: groups first, then other numbers outside the PCA, then the variables."""
    dataset = result.dataset

    def suits(name: str) -> bool:
        if name not in result.verdicts:
            return True
        if name not in dataset.position:
            return Role.GROUP in (result.verdicts[name].role, dataset.verdicts[name].role)
        values = dataset.values(name)
        return name != result.label and bool(np.fmin.reduce(values) < np.fmax.reduce(values))

    return [name for name in colour_columns(result, view) if suits(name)]


def likely_target(result: Result, columns: list[str]) -> str:
    """Among `target_columns`: a group, else a column set aside by hand or beside a spectrum, else the last variable."""
    first = columns[0]
    if first == NAMED_GROUPS or (first in result.verdicts and result.verdicts[first].role is Role.GROUP):
        return first
    by_hand, spectrum = dict(result.recipe.roles), ordered_axis(result.variables) is not None
    beside = (name for name in columns if name in result.verdicts and (name in by_hand or spectrum))
    return next(beside, columns[-1])


def holds_classes(result: Result, view: View, column: str) -> bool:
    """Whether a column is taken as classes unasked: text, class codes and numbers with few, repeated values."""
    if column not in result.dataset.position:
        return True
    found = groups_or_measure(result, view, column)
    return isinstance(found, Groups) and 2 * len(found.names) <= len(result.dataset)


def target_of(result: Result, view: View, column: str, classify: bool | None = None) -> Target:
    """The fitted rows that have a usable value in `column`, or a sample of very many."""
    if not has_column(result, view, column):
        raise DataError(f"There is no column called {column!r}. Choose one of {listed(result.dataset.columns, 8)}.")
    classify = holds_classes(result, view, column) if classify is None else classify
    values: NDArray[Any]
    if classify:
        _, names, values = groups_of(result, view, column)
        known = values >= 0
    elif column in result.dataset.position:
        names, values = [], result.dataset.values(column)
        known = np.isfinite(values)
    else:
        raise DataError(f"{column} holds text, so it is no quantity. Predict it as classes.")

    usable = result.rows[known[result.rows]]
    rows = bounded(usable, len(result.model.preparation.inputs), MOST_CELLS)
    notices = []
    if outside := len(result.dataset) - len(result.rows):
        notices.append(f"Left out {counted(outside, 'row')} that the PCA leaves out too.")
    if unknown := len(result.rows) - len(usable):
        notices.append(f"Left out {counted(unknown, 'row')} with no value for {column}.")
    if len(rows) < len(usable):
        notices.append(f"Used a random sample of {len(rows):,} of the {len(usable):,} rows, to keep this quick.")
    target = Target(column, names, rows, values[rows], tuple(notices))
    return _checked(_with_repeated_classes(target) if classify else target)


def _with_repeated_classes(target: Target) -> Target:
    """A class with one row cannot be both learnt and tested."""
    sizes = np.bincount(target.values, minlength=len(target.classes))
    if np.count_nonzero(sizes) > MOST_CLASSES:
        raise DataError(
            f"{target.column} has over {MOST_CLASSES} different values, too many for classes. "
            "Choose another column, or predict numbers as a quantity."
        )
    kept, single = np.flatnonzero(sizes > 1), [target.classes[at] for at in np.flatnonzero(sizes == 1)]
    stays = sizes[target.values] > 1
    notice = [f"Left out {listed(single)}: a class needs at least 2 rows."] if single else []
    return Target(
        target.column,
        [target.classes[at] for at in kept],
        target.rows[stays],
        np.searchsorted(kept, target.values[stays]),
        (*target.notices, *notice),
    )


def _checked(target: Target) -> Target:
    if len(target.rows) < FEWEST_ROWS:
        raise DataError(
            f"Testing a model needs at least {FEWEST_ROWS} rows with a usable value for {target.column}, "
            f"and there are {len(target.rows)}. Choose another column, or give more rows."
        )
    if target.values.min() == target.values.max():
        raise DataError(f"{target.column} is the same in every usable row. Choose a column that varies.")
    return target
