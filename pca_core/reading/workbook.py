"""One sheet of a workbook as a Table. It goes through the text reader, since people type the same mess into both."""

import csv
import io
import re
import zipfile
from dataclasses import replace
from typing import TYPE_CHECKING

from pca_core import limits
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.progress import Progress
from pca_core.reading.delimited import read_delimited
from pca_core.reading.notes import Notes, named, quoted
from pca_core.reading.source import SAVE_AS, Source
from pca_core.reading.table import Table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_DAMAGED = "The workbook is damaged or cut short, or is no workbook. Save it again from the spreadsheet, or as CSV."
_PROTECTED = "The workbook is protected by a password. Save a copy without one."
_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_BINARY_DIMENSION = re.compile(rb"\x94\x01\x10.{4}(.{4}).{4}(.{4})", re.DOTALL)
"""The same in xlsb: the record BrtWsDim, with the first and last row and column."""
_TWO_WAY_NUMBER = re.compile(rb"(?<![^,\n])-?[1-9]\d{0,2}\.\d{3}(?=[,\n])")


def read_workbook(source: Source, options: ReadOptions, notes: Notes, progress: Progress) -> Table:
    from python_calamine import CalamineWorkbook, PasswordError

    content = source.whole()
    progress("Opening the workbook", 0)
    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _chosen_sheet(workbook, options.sheet, notes)
        text = _as_csv(sheet, options.decimal)
    except DataError:
        raise
    except BaseException as error:
        # A panic in the Rust library arrives as a BaseException of a class that cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        is_protected = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in content
        raise DataError(_PROTECTED if is_protected else _DAMAGED) from error
    table = read_delimited(Source(text), replace(options, separator=",", encoding="utf-8"), notes, progress)
    table.options = replace(table.options, sheet=sheet.name, separator=None, encoding=None)
    table.provenance = replace(table.provenance, format="workbook", sheet=sheet.name, separator=None, encoding=None)
    table.sheets = tuple(workbook.sheet_names)
    return table


def _check_archive(content: bytes) -> None:
    """Refuse from the sizes that the archive states, before anything is unpacked."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.namelist()
        if not any(name.startswith("xl/") or name == "content.xml" for name in members):
            raise DataError(_not_a_workbook(members))
        size = sum(member.file_size for member in archive.infolist())
        limits.WORKBOOK.check(size / limits.MEGABYTE, "The workbook unpacks to")
        limits.check_memory(3 * size)
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.(?:xml|bin)").fullmatch, members):
            with archive.open(name) as sheet:
                # The reader reserves room for every cell up to the farthest one, filled or not.
                limits.WORKBOOK_CELLS.check(_stated_cells(sheet.read(4096)), "A sheet of the workbook spans")


def _not_a_workbook(members: list[str]) -> str:
    if "[Content_Types].xml" in members:
        return f"The file is a document, not a workbook. {SAVE_AS}"
    files = [name for name in members if not name.endswith("/") and not name.startswith("__MACOSX/")]
    return f"The file is a zip archive that holds {named(files) or 'no file'}. Unzip it, and choose the table in it."


def _stated_cells(start: bytes) -> int:
    if span := _DIMENSION.search(start):
        return int(span[2]) * _column_number(span[1])
    if span := _BINARY_DIMENSION.search(start):
        return (int.from_bytes(span[1], "little") + 1) * (int.from_bytes(span[2], "little") + 1)
    return 0


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _chosen_sheet(workbook: "CalamineWorkbook", name: str | None, notes: Notes) -> "CalamineSheet":
    """The named sheet, or else the first visible one with a table of numbers, or else the largest."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    if name is not None:
        if name not in workbook.sheet_names:
            raise DataError(f"There is no sheet {quoted(name)}. Choose one of {named(workbook.sheet_names, 10)}.")
        return workbook.get_sheet_by_name(name, load_merged_cells=False)
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or workbook.sheet_names
    passed = []
    for candidate in names:
        sheet = workbook.get_sheet_by_name(candidate, load_merged_cells=False)
        if sum(sum(type(cell) in (int, float) for cell in row) > 1 for row in sheet.to_python(nrows=200)) > 2:
            break
        passed.append(sheet)
    else:
        sheet = max(passed, key=lambda sheet: sheet.height * sheet.width)
    if len(names) > 1:
        notes.say(f"Read the sheet {quoted(sheet.name)}, one of {len(names)}.")
    return sheet


def _as_csv(sheet: "CalamineSheet", decimal: str | None) -> bytes:
    """Text cells are quoted and number cells are not."""
    last_row, last_column = sheet.end or (0, 0)
    limits.WORKBOOK_CELLS.check((last_row + 1) * (last_column + 1), "The sheet spans")
    out = io.StringIO()
    rows = sheet.to_python(skip_empty_area=False)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    pieces = out.getvalue().encode().split(b'"')
    numbers = b'"'.join(pieces[::2]).replace(b".0,", b",").replace(b".0\n", b"\n")
    if decimal == "," or re.search(rb"\d,\d|\d\.\d{3}\.", b'"'.join(pieces[1::2])):
        # Beside text with decimal commas, the number 1.234 must not pass for 1234.
        numbers = _TWO_WAY_NUMBER.sub(rb"\g<0>0", numbers)
    pieces[::2] = numbers.split(b'"')
    return b'"'.join(pieces)
