"""Numbers that tell when: clocks, years, dates and their parts."""

import numpy as np

from pca_core.dataset import Floats, Verdict
from pca_core.reading import names
from pca_core.reading.column import FEW_ROWS, Column
from pca_core.reading.text_roles import are_dates
from pca_core.reading.verdicts import DATES, MAY_BE_DATE, YEAR


def is_clock(column: Column) -> bool:
    """A rising 'time' that is short or whole must tick like a clock; otherwise it may be results, sorted."""
    values, elapsed = column.values, column.says(names.ELAPSED)
    if not column.whole and (len(values) > FEW_ROWS if elapsed else column.says(names.DATE)):
        return True
    if not elapsed:
        return False
    steps = np.diff(values)
    return bool(values[0] == 0 or values[0] > 1e8 or (np.abs(steps / np.median(steps) - 1) < 0.1).mean() > 0.8)


def as_date(column: Column) -> Verdict | None:
    low, high, word = column.values.min(), column.values.max(), names.words(column.title)
    if column.says(names.YEAR) and (
        (low >= 1000 and high <= 2200) or (word in names.DATE_PARTS and 0 <= low < high <= 99)
    ):
        return YEAR
    if column.says(names.DATE) and low > (1e8 if column.says(names.ELAPSED) else 1e4):
        return DATES
    if low < 0 or high > (names.DATE_PARTS | names.SPANS).get(word, -1):
        return None
    return DATES if word in names.DATE_PARTS or _cycles(column.values) or _has_a_calendar(column) else MAY_BE_DATE


def _cycles(values: Floats) -> bool:
    """Steady steps that start over, as the hours of a log do."""
    steps = np.diff(values)
    steps = steps[steps != 0]
    return bool(len(steps) > 4 and (steps < 0).any() and (steps == np.median(steps)).mean() > 0.7)


def _has_a_calendar(column: Column) -> bool:
    """Whether another column holds dates or parts of them."""
    table = column.table
    others = [name for name in table.columns[:200] if name != column.name]
    dated = (are_dates(table.text[name]) for name in others if name in table.text)
    return any(names.says(name, names.DATE_PART) for name in others) or any(dated)


def are_day_numbers(values: Floats) -> bool:
    """Dates written as 20010601."""
    if len(values) < 3 or values.min() < 19000101 or values.max() > 21001231:
        return False
    months, days = values // 100 % 100, values % 100
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())
