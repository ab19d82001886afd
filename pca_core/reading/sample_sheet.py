"""A second table of information about the samples, joined by name."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from pca_core.dataset import Floats, Verdict
from pca_core.errors import DataError
from pca_core.phrases import counted
from pca_core.reading.names import free_name
from pca_core.reading.notes import Notes, named, quoted
from pca_core.reading.table import Table
from pca_core.reading.text_roles import text_verdict
from pca_core.reading.verdicts import CATEGORIES, CONSTANT, LABEL
from pca_core.recipe import Role

_GROUP = Verdict(Role.GROUP, "from the sample sheet")
_ASIDE = Verdict(Role.ASIDE, "from the sample sheet")


class Match(NamedTuple):
    key: str
    """The sheet's column of sample names."""
    rows: list[int | None]
    """The sheet's row for each sample."""

    @property
    def found(self) -> int:
        return len(self.rows) - self.rows.count(None)


def _loosely(name: str) -> str:
    """'Sample-1', 'sample.1' and 'SAMPLE 1' are one name, and so are 007 and 7: programs rewrite names that way."""
    return re.sub(r"[\W_]+", " ", name.casefold()).lstrip("0")


def best_match(labels: list[str | None], sheet: Table) -> Match:
    """The column of the sheet that names most of these samples."""
    wanted = set(labels) - {None}
    matches = [Match("", [None] * len(labels))]
    for key in sheet.columns[:200]:
        entries = sheet.as_text(key).to_list()
        matches.append(_match(key, labels, entries, str))
        if matches[-1].found < len(labels) and len({_loosely(str(label)) for label in wanted}) == len(wanted):
            matches.append(_match(key, labels, entries, _loosely))
        if matches[-1].found == len(labels):
            break
    return max(matches, key=lambda match: match.found)


def _match(key: str, labels: Iterable[str | None], entries: list[str | None], plain: Callable[[str], str]) -> Match:
    place = {plain(entry): at for at, entry in enumerate(entries) if entry is not None}
    return Match(key, [None if label is None else place.get(plain(label)) for label in labels])


def listed_columns(table: Table, sheet: Table) -> set[str]:
    """With samples in columns: those that the sheet lists."""
    columns = list(table.numeric)
    match = best_match(list(columns), sheet)
    _require_a_match(match, columns, sheet)
    return {name for name, row in zip(columns, match.rows, strict=True) if row is not None}


def _require_a_match(match: Match, labels: list[str], sheet: Table) -> None:
    if not match.found:
        raise DataError(
            f"No column of the sample sheet ({named(sheet.columns)}) names the samples ({named(labels)}). "
            "Use the same names in both files. If the samples are the table's columns, read it with samples in columns."
        )


def join(table: Table, verdicts: dict[str, Verdict], sheet: Table, notes: Notes) -> None:
    """Add the sheet's columns to the table, outside the PCA."""
    keys = [name for name in verdicts if name in table.text and verdicts[name].role is not Role.GROUP]
    keys.sort(key=lambda name: verdicts[name] != LABEL)
    if not keys:
        raise DataError("The table has no row labels to match the sample sheet by. Add a column of sample names.")
    matches = {name: best_match(table.text[name].to_list(), sheet) for name in keys[:5]}
    own = max(matches, key=lambda name: matches[name].found)
    match, labels = matches[own], table.text[own].fill_null("").to_list()
    _require_a_match(match, labels, sheet)
    _require_no_conflict(sheet, match)
    _report_unmatched(match, labels, sheet, table, notes)
    rows = pl.Series(match.rows, dtype=pl.Int64)
    added: list[Floats] = []
    for column in (column for column in sheet.columns if column != match.key):
        name, _ = free_name(column, set(table.columns))
        table.columns.append(name)
        text = sheet.as_text(column).gather(rows)
        verdict = text_verdict(text)
        verdicts[name] = {CATEGORIES: _GROUP, CONSTANT: CONSTANT}.get(verdict, _ASIDE)
        if column in sheet.text:
            table.text[name] = text
        if column in sheet.numeric:
            table.numeric[name] = table.numbers.shape[1] + len(added)
            added.append(pl.Series(sheet.values(column)).gather(rows).to_numpy())
    if added:
        table.numbers = np.column_stack([table.numbers, *added])


def _require_no_conflict(sheet: Table, match: Match) -> None:
    keys = sheet.as_text(match.key)
    if not keys.is_duplicated().any():
        return
    rows = pl.DataFrame({str(at): sheet.as_text(name) for at, name in enumerate(sheet.columns)})
    distinct = keys.filter(rows.select(pl.struct(pl.all()).is_first_distinct()).to_series())
    used = set(keys.gather([row for row in match.rows if row is not None]))
    if twice := [key for key in distinct.filter(distinct.is_duplicated()) if key in used]:
        raise DataError(f"The sample sheet lists {quoted(twice[0])} more than once, differently. Keep one row for it.")


def _report_unmatched(match: Match, labels: list[str], sheet: Table, table: Table, notes: Notes) -> None:
    if missing := [label for label, row in zip(labels, match.rows, strict=True) if row is None]:
        notes.say_of_join(f"The sample sheet does not list {counted(len(missing), 'sample')}: {named(missing, 10)}.")
    keys = sheet.as_text(match.key).to_list()
    used = {None, *table.not_samples, *(keys[row] for row in match.rows if row is not None)}
    if spare := [key for key in keys if key not in used]:
        notes.say_of_join(f"No sample matches {counted(len(spare), 'row')} of the sample sheet: {named(spare, 10)}.")
