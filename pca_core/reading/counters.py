"""Numbers that only tell rows apart: counters and IDs."""

import numpy as np

from pca_core.dataset import Verdict
from pca_core.reading import names
from pca_core.reading.column import FEW_ROWS, Column
from pca_core.reading.table import spread
from pca_core.reading.verdicts import CLASS_CODES, COUNTER, IDENTIFIER, MAY_COUNT, MAY_RANK, MOST_GROUPS
from pca_core.recipe import Role


def as_subjects(column: Column) -> Verdict | None:
    """For names such as 'sample' or 'index', which a measurement may have too."""
    values = column.values
    in_order = bool((values[1:] >= values[:-1]).all())
    if len(values) <= FEW_ROWS and column.says(names.MAY_MEASURE):
        return IDENTIFIER if in_order and (column.is_first or values[0] in (0, 1)) else None
    share = column.distinct / len(values)
    if (share == 1 and (column.is_first or in_order)) or (share >= 0.5 and column.is_first and in_order):
        return IDENTIFIER
    if column.says(names.SUBJECT):
        return CLASS_CODES if column.distinct <= MOST_GROUPS else IDENTIFIER
    return None


def as_counter(column: Column, by_name: Verdict | None) -> Verdict | None:
    """For consecutive numbers, one in each row."""
    values, rows = column.values, len(column.values)
    if rows < 0.8 * len(column.table.numbers) or np.ptp(values) != rows - 1 or column.distinct < rows:
        return None
    from_start, is_named = values.min() in (0, 1), bool(column.title) and column.says(names.COUNTER)
    if not (np.diff(values) == 1).all():
        return None if not from_start or rows < 8 else IDENTIFIER if is_named else MAY_RANK
    if (by_name and by_name.role is not Role.VARIABLE) or (is_named and rows > 2):
        return COUNTER
    if not (from_start or (column.leads and (rows > FEW_ROWS or not column.title))):
        return None
    if rows > 4 and (column.leads or rows > 9 or not column.title) and not _is_named_as_measured(column):
        return COUNTER
    return MAY_COUNT if rows > 3 or (rows == 3 and column.title) else None


def _is_named_as_measured(column: Column) -> bool:
    """Like a dose, like x beside y, or like x1 beside x2."""
    name = column.title
    sibling = {"x": "y", "X": "Y"}.get(name, f"{name[:-1]}2" if name.endswith("1") else None)
    return column.says(names.MEASURE) or (sibling in column.table.numeric and not _repeats_row_names(column))


def _repeats_row_names(column: Column) -> bool:
    """R writes row names without a heading, and calls them X when it reads them back."""
    table = column.table
    is_second = table.columns[0] in table.unnamed and column.leads
    return is_second and bool(names.ROW_NAMES.fullmatch(column.title)) and "Y" not in table.numeric


def as_id(column: Column) -> Verdict | None:
    values = column.values
    if _repeats_row_names(column) and column.distinct == len(values):
        return IDENTIFIER
    if not column.is_first or len(values) < 10:
        return None
    are_serials = values[0] >= 1e5 and values[-1] < 1.05 * values[0] and (values[1:] > values[:-1]).all()
    return IDENTIFIER if are_serials or (not column.title and _dwarfs_the_rest(column)) else None


def _dwarfs_the_rest(column: Column) -> bool:
    """Long numbers, nearly all different, in the first column of a table of much smaller ones."""
    sample = column.table.numbers[spread(len(column.table.numbers))]
    largest = np.fmax.reduce(np.abs(sample[:, 1:]), axis=None, initial=0)
    return bool(np.median(sample[:, 0]) / 50 > max(2000, largest) and column.distinct > 0.85 * len(column.values))
