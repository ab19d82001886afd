"""Every table in one Excel workbook."""

import io
import math
from datetime import datetime
from typing import Any

import pandas as pd
import xlsxwriter

from pca_core.export.methods import methods
from pca_core.export.tables import Sheet, sheets
from pca_core.phrases import counted
from pca_core.progress import Progress, silent
from pca_core.result import Result
from pca_core.view import View

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_575, 16_383, 32_767
"""Excel's own limits, less the headings."""
MOST_CELLS = 1_500_000
"""Per sheet. Writing and opening more takes too long to be of use."""
_CREATED = datetime(2000, 1, 1)
"""Fixed, so that the same analysis gives the same bytes."""


def too_large(sheet: Sheet) -> bool:
    rows, columns = sheet.shape
    return rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS


def workbook_bytes(result: Result, view: View | None = None, progress: Progress = silent) -> bytes:
    """A sheet for each table that fits, and a last one that says what each holds and how it was made."""
    sink, tables = io.BytesIO(), sheets(result, view)
    # Without `in_memory`, users' data would pass through temporary files.
    with xlsxwriter.Workbook(sink, {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        for at, sheet in enumerate(tables.values()):
            progress("Writing the workbook", at / len(tables))
            if not too_large(sheet):
                _write_table(book, sheet.title, sheet.make(slice(None)))
        about = [(sheet.title, _about(name, sheet)) for name, sheet in tables.items()]
        names = [(f"PC{at}", f"Named: {name}") for at, name in (view or View()).names]
        notes = [("Note", notice) for notice in result.notices]
        _write_about(book, [*about, *names, ("Methods", methods(result, view)), *notes])
    return sink.getvalue()


def _about(name: str, sheet: Sheet) -> str:
    size = f"{counted(sheet.shape[0], 'row')} × {counted(sheet.shape[1], 'column')}"
    return f"Left out: {size} is too large for a sheet. Use {name}.csv." if too_large(sheet) else sheet.about


def _write_table(book: Any, title: str, table: pd.DataFrame) -> None:
    """Cell by cell with the type stated, since XlsxWriter's own guess turns text into formulas and links."""
    page, bold = book.add_worksheet(title), book.add_format({"bold": True, "bottom": 1})
    for column, name in enumerate([table.index.name, *table.columns]):
        page.write_string(0, column, _text(name), bold)
    for row, (label, cells) in enumerate(zip(table.index.tolist(), table.to_numpy(object).tolist(), strict=True), 1):
        for column, cell in enumerate([label, *cells]):
            if type(cell) in (int, float) and math.isfinite(cell):
                page.write_number(row, column, cell)
            elif pd.isna(cell) is not True:
                page.write_string(row, column, _text(cell))
    page.freeze_panes(1, 1)
    page.set_column(0, 0, 24)
    page.set_column(1, table.shape[1], 16)


def _write_about(book: Any, lines: list[tuple[str, str]]) -> None:
    page = book.add_worksheet("About")
    page.set_column(0, 0, 18, book.add_format({"bold": True, "valign": "top"}))
    page.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
    for row, line in enumerate(lines):
        for column, cell in enumerate(line):
            page.write_string(row, column, _text(cell))


def _text(cell: object) -> str:
    text = str(cell)[: MOST_CHARACTERS - 1]
    # XlsxWriter takes a string of this form for rich text, and writes it unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
