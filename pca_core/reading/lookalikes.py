"""Whether a column of numbers only looks like a measurement, by its name, its spelling and its values."""

import numpy as np
import polars as pl

from pca_core.dataset import Verdict
from pca_core.reading import names
from pca_core.reading.column import Column
from pca_core.reading.counters import as_counter, as_id, as_subjects
from pca_core.reading.dates import are_day_numbers, as_date, is_clock
from pca_core.reading.table import spread
from pca_core.reading.text_roles import are_truths
from pca_core.reading.verdicts import (
    CLASS_CODES,
    CLOCK,
    CODE,
    COUNTER,
    DATES,
    IDENTIFIER,
    LIKELY_CLASSES,
    MAY_BE_CLASSES,
    MAY_BE_CODE,
    MAY_BE_WELLS,
    MOST_GROUPS,
    TRUTHS,
    YEAR,
)
from pca_core.recipe import Role


def judge(column: Column) -> Verdict | None:
    values, text = column.values, column.table.text.get(column.name)
    if column.rising and len(values) > 4 and is_clock(column):
        return CLOCK
    if not column.whole or not len(values) or (values != values.round()).any():
        return None
    if text is not None and are_truths(text):
        return TRUTHS
    is_titled = bool(column.title) or (column.is_first and text is not None and column.table.options.header_row != 0)
    by_name = _by_name(column) if is_titled else None
    if by_name == YEAR or are_day_numbers(values):
        return by_name or DATES
    found = [by_name, as_counter(column, by_name), None if text is None else _by_spelling(column, text)]
    found += [as_id(column), _as_classes(column)] if by_name is None else []
    verdicts = [verdict for verdict in found if verdict]
    # A firm verdict comes before a doubt.
    return min(verdicts, key=lambda verdict: (verdict.role is Role.VARIABLE, verdict != COUNTER), default=None)


def _by_name(column: Column) -> Verdict | None:
    """The verdict on whole numbers whose name tells what they are, if they bear it out."""
    if column.says(names.QUANTITY) and not column.says(names.IDENTIFIER):
        return None
    if verdict := as_date(column):
        return verdict
    if column.says(names.IDENTIFIER, names.CODE, names.CLASS):
        if column.distinct <= min(MOST_GROUPS, 0.75 * len(column.values)):
            return CLASS_CODES
        if not column.says(names.CLASS):
            return IDENTIFIER if column.says(names.IDENTIFIER) else CODE
    return as_subjects(column) if column.says(names.MAY_IDENTIFY) else None


def _by_spelling(column: Column, text: pl.Series) -> Verdict | None:
    """Leading zeros mark a code such as 007 or 02134, but instruments pad their readings too."""
    if text.str.contains("^[0-9]+[eE][0-9]+$").all():
        return CODE if column.says(names.PLACE) else MAY_BE_WELLS
    if not text.str.contains("^0[0-9]{2}").any() or column.says(names.MEASURE):
        return None
    is_named = bool(column.title) and column.says(
        names.MAY_IDENTIFY, names.COUNTER, names.HEADING, names.CLASS, names.PLACE
    )
    is_long = text.str.contains("^[0-9]{5}").all()
    all_padded = len(column.table.numeric) > 1 and column.table.text.keys() >= column.table.numeric.keys()
    if is_named or (column.is_first and column.rising) or ((column.is_first or is_long) and not all_padded):
        return IDENTIFIER if column.distinct == len(text) else CODE
    return MAY_BE_CODE


def _as_classes(column: Column) -> Verdict | None:
    """A few codes at the edge of a table: classes if they have no name or sort the rows, and otherwise in doubt."""
    values = column.values
    if not column.at_edge or len(values) < 8 or len(np.unique(values[:200])) > 13:
        return None
    if column.among_measurements and np.ptp(values) <= 12 and len(values) >= max(12, 4 * column.distinct):
        sorts_rows = 1 + np.count_nonzero(values[1:] != values[:-1]) == column.distinct
        is_response = column.title.lower() == "y" and not {"x", "X"} & column.table.numeric.keys()
        if not column.title or (values.min() in (-1, 0, 1) and (sorts_rows or is_response)):
            return None if column.says(names.MEASURE) else LIKELY_CLASSES
    is_few = column.distinct <= min(4, len(values) / 4) and not column.says(names.MEASURE)
    return MAY_BE_CLASSES if is_few and _others_vary_more(column) else None


def _others_vary_more(column: Column) -> bool:
    sample = np.sort(column.table.numbers[spread(len(column.table.numbers)), :200], axis=0)
    distinct = 1 + (sample[1:] > sample[:-1]).sum(axis=0)
    return bool(np.mean(distinct > 2 * column.distinct + 1) >= 0.5)
