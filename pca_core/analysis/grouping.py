"""A column as groups, or as a continuous measure, to colour rows by."""

import re
import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.resampling import some
from pca_core.dataset import Floats, Positions
from pca_core.phrases import as_written
from pca_core.reading.verdicts import CLOCK, DATES, OFF_AXIS, YEAR
from pca_core.recipe import Role
from pca_core.result import Result
from pca_core.view import NAMED_GROUPS, NO_COLUMN, View

FEW = 10
"""A numeric column with at most this many values is taken as groups."""
MOST_DATES = 50_000
"""Beyond this many rows, dates take too long to parse for a colour that nobody asked for."""
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DATE = re.compile(r"\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}")


class Groups(NamedTuple):
    """Over all rows of the dataset, so that excluding some changes no group's number."""

    column: str
    names: list[str]
    codes: Positions
    """Per row, a position in `names`, or −1 for none."""

    @property
    def sizes(self) -> Positions:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]


class Measure(NamedTuple):
    column: str
    values: Floats
    """Per row of the dataset; for dates, seconds since 1970."""
    dates: bool = False


def colour_columns(result: Result, view: View) -> list[str]:
    """All that can colour the rows: groups, then the other columns outside the PCA, then the variables."""
    outside = sorted(result.verdicts, key=lambda name: result.verdicts[name].role is not Role.GROUP)
    inside = [name for name in result.dataset.columns if name not in result.verdicts]
    return [*([NAMED_GROUPS] if view.groups else []), *outside, *inside]


def has_column(result: Result, view: View, name: str | None) -> bool:
    dataset = result.dataset
    return name in dataset.position or name in dataset.text.columns or (name == NAMED_GROUPS and bool(view.groups))


def colour_column(result: Result, view: View) -> str:
    """The view's choice if the data has it, otherwise the first grouping, text before codes, that can be told apart."""
    if view.colour == NO_COLUMN or (view.colour is not None and has_column(result, view, view.colour)):
        return view.colour
    candidates = [name for name, verdict in result.verdicts.items() if verdict.role is Role.GROUP]
    candidates.sort(key=lambda name: name in result.dataset.position)
    n = len(result.dataset)
    sample = some(n, 2000)
    counts = {name: result.dataset.column(name).iloc[sample].nunique() for name in candidates[:20]}
    for most in min(FEW, n - 1), len(sample) // 2:
        if suitable := [name for name, count in counts.items() if 1 < count <= most]:
            return suitable[0]
    return _time_or_reference(result, view) if n <= MOST_DATES else NO_COLUMN


def coloured_by(result: Result, view: View) -> Groups | Measure | None:
    column = colour_column(result, view)
    return groups_or_measure(result, view, column) if column else None


def _time_or_reference(result: Result, view: View) -> str:
    """For want of groups: when each row was taken, or the reference value beside a spectrum."""
    telling = [name for name, verdict in result.verdicts.items() if verdict in (DATES, YEAR, CLOCK, OFF_AXIS)][:3]
    if result.label and _DATE.match(result.row_names([0])[0]):
        telling.append(result.label)
    return next((name for name in telling if isinstance(groups_or_measure(result, view, name), Measure)), NO_COLUMN)


def groups_of(result: Result, view: View, name: str) -> Groups:
    """The column's distinct values, in natural order."""
    if name == NAMED_GROUPS and view.groups:
        codes = np.full(len(result.dataset), -1)
        for code, (_, rows) in enumerate(view.groups):
            codes[[row for row in rows if 0 <= row < len(codes)]] = code
        return Groups(name, [title for title, _ in view.groups], codes)
    codes, values = pd.factorize(result.dataset.column(name))
    names = [as_written(value) for value in values.tolist()]
    sort_key: Any = float if values.dtype.kind == "f" else _natural if len(names) <= 1000 else str
    order = sorted(range(len(names)), key=lambda at: sort_key(names[at]))
    return Groups(name, [names[at] for at in order], np.append(np.argsort(order), -1).astype(np.intp)[codes])


def groups_or_measure(result: Result, view: View, name: str) -> Groups | Measure:
    """Groups for text, class codes and few values; a measure for other numbers and for dates."""
    dataset, verdict = result.dataset, result.verdicts.get(name)
    if name in dataset.position and not (verdict and verdict.role is Role.GROUP):
        values = dataset.values(name)
        if len(np.unique(values[:1000])) > FEW or len(np.unique(values)) > FEW:
            return Measure(name, values)
    groups = groups_of(result, view, name)
    if len(groups.names) > FEW and name not in dataset.position and (seconds := _as_dates(groups.names)) is not None:
        return Measure(name, np.append(seconds, np.nan)[groups.codes], dates=True)
    return groups


def _natural(name: str) -> list[tuple[int, str]]:
    """A sort key that puts 'batch 2' before 'batch 10', and 'two' before 'three'."""
    name = name.casefold()
    name = str(_NUMBER_WORDS.index(name)) if name in _NUMBER_WORDS else name
    return [(len(part) if part.isdecimal() else 0, part) for part in re.split(r"(\d+)", name)]


def _as_dates(texts: list[str]) -> Floats | None:
    """Seconds since 1970, if every text is a date and day and month cannot be mistaken for each other."""
    if not _DATE.match(texts[0]):
        return None
    readings: list[Floats] = []
    for day_first in [False] if texts[0][:4].isdecimal() else [False, True]:
        with warnings.catch_warnings(action="ignore"):
            dates = pd.to_datetime(pd.Series(texts), dayfirst=day_first, errors="coerce", utc=True)
        if dates.notna().all():
            readings.append(np.asarray((dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds(), np.float64))
    return readings[0] if readings and np.array_equal(readings[0], readings[-1]) else None
