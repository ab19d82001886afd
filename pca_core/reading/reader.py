"""The stages of reading, in order."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pca_core.dataset import Dataset, Verdict
from pca_core.errors import DataError, MemoryShortError
from pca_core.options import ReadOptions
from pca_core.progress import Progress, silent
from pca_core.reading import sample_sheet
from pca_core.reading.delimited import read_delimited
from pca_core.reading.missing_codes import apply_missing_codes
from pca_core.reading.notes import Notes, named, quoted
from pca_core.reading.parquet import read_parquet
from pca_core.reading.roles import assign_roles
from pca_core.reading.separators import SPACES
from pca_core.reading.source import Input, Source
from pca_core.reading.table import Table, reordered
from pca_core.reading.totals import report_totals
from pca_core.reading.transposing import suggest_transposing, transposed
from pca_core.reading.verdicts import LABEL
from pca_core.reading.workbook import read_workbook

_READERS = {"text": read_delimited, "workbook": read_workbook, "parquet": read_parquet}


def read(
    source: Input,
    options: ReadOptions | None = None,
    *,
    metadata: Input | None = None,
    name: str | None = None,
    progress: Progress = silent,
    **option_keywords: Any,
) -> Dataset:
    """Read a table from a path, bytes or a binary file: text, a workbook or Parquet, with or without gzip.

    `metadata` is a sample sheet, joined by row label. Further keywords are fields of `ReadOptions`.
    Whatever is wrong with a file raises `DataError`.
    """
    notes = Notes(_checked(replace(options or ReadOptions(), **option_keywords)))
    try:
        # Infinities and values near 1e308 are data here, and comparisons with them need no warning.
        with np.errstate(all="ignore"):
            file = Source(source)
            sheet = None if metadata is None else _read_sheet(metadata, notes)
            dataset = _interpret(_read_table(file, notes, progress), sheet, notes, name or file.name)
    except MemoryError as error:
        raise MemoryShortError("The table does not fit in memory. Use a part of the data.") from error
    progress("Reading", 1.0)
    return dataset


def _checked(options: ReadOptions) -> ReadOptions:
    separator = "\t" if options.separator == "\\t" else options.separator
    if separator not in (None, *SPACES) and not (
        separator and len(separator) == 1 and separator.isascii() and separator not in '"\n\r\0'
    ):
        raise DataError(f"{separator!r} cannot separate cells. Give one character, such as a comma or a semicolon.")
    if options.decimal not in (None, ".", ","):
        raise DataError(f"{options.decimal!r} is no decimal mark. Choose '.' or ','.")
    if options.header_row is not None and options.header_row < 0:
        raise DataError(f"There is no row {options.header_row}. Count the header row from 1, or give 0 for none.")
    lists: dict[str, Any] = {
        field: _strings(getattr(options, field)) for field in ("missing_codes", "not_samples", "samples")
    }
    return replace(options, separator=separator, **lists)


def _strings(given: Any) -> tuple[str, ...]:
    return tuple(str(item).strip() for item in ([given] if isinstance(given, str | int | float) else given))


def _read_table(file: Source, notes: Notes, progress: Progress) -> Table:
    table = _READERS[file.format](file, notes.requested, notes, progress)
    if not table.columns:
        raise DataError("The file has no column with values. Choose a file with a table in it.")
    table.provenance = replace(table.provenance, gzip=file.gzip)
    return table


def _read_sheet(metadata: Input, notes: Notes) -> Table:
    own = Notes(ReadOptions())
    try:
        sheet = _read_table(Source(metadata), own, silent)
    except DataError as error:
        raise DataError(f"Sample sheet: {error}") from error
    _report_strays(sheet, own)
    for notice in own.notices:
        notes.say_of_join(f"Sample sheet: {notice}")
    return sheet


def _interpret(table: Table, sheet: Table | None, notes: Notes, name: str) -> Dataset:
    if table.options.transpose:
        table = transposed(table, sample_sheet.listed_columns(table, sheet) if sheet else None, notes)
    _report_strays(table, notes)
    codes, low, high = apply_missing_codes(table, notes)
    verdicts = assign_roles(table, low, high, notes)
    table.text |= {column: table.as_text(column) for column, verdict in verdicts.items() if verdict == LABEL}
    if not table.options.transpose:
        suggest_transposing(table, verdicts, notes)
        report_totals(table, high, notes)
    width = table.numbers.shape[1]
    if sheet:
        sample_sheet.join(table, verdicts, sheet, notes)
    numeric = sorted(table.numeric, key=verdicts.__contains__)
    order = [table.numeric[column] for column in numeric]
    table.provenance = replace(
        table.provenance, missing_codes=tuple(codes), order=tuple(at for at in order if at < width)
    )
    return _dataset(table, numeric, order, verdicts, notes, name)


def _report_strays(table: Table, notes: Notes) -> None:
    if not (count := len(table.strays)):
        return
    cells = [
        f"{quoted(word)} in row {row + 1:,} of {named([name])}"
        for name, word, row in table.strays.head(3).select("name", "word", "file_row").iter_rows()
    ]
    more = f", and {count - 3:,} more" if count > 3 else ""
    notes.say(f"Counted as missing, being no number: {', '.join(cells)}{more}.")


def _dataset(
    table: Table, numeric: list[str], order: list[int], verdicts: dict[str, Verdict], notes: Notes, name: str
) -> Dataset:
    text = {
        column: pd.array(table.text[column].to_arrow(), dtype="str") for column in table.columns if column in table.text
    }
    return Dataset(
        columns=tuple(table.columns),
        numbers=reordered(table.numbers, order),
        numeric=tuple(numeric),
        text=pd.DataFrame(text, index=pd.RangeIndex(len(table.numbers)), copy=False),
        verdicts=verdicts,
        notices=tuple(notes.notices),
        offers=tuple(notes.offers),
        join_notices=tuple(notes.join_notices),
        options=table.options,
        name=name,
        sheets=table.sheets,
        not_samples=table.not_samples,
        provenance=table.provenance,
    )
