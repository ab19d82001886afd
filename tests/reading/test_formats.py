"""Workbooks and Parquet."""

import datetime
import io
import struct
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from numpy.testing import assert_array_equal

from pca_core.errors import DataError
from pca_core.reading import read

ROWS = [["id", 2019, 2020], ["007", 1.234, 1 / 3], ["012", 2.5, 1e-300], ["100", 4, "#DIV/0!"]]


def test_the_first_sheet_with_numbers_is_read_and_others_can_be_chosen(workbook):
    book = workbook(About=[["Read me"]], Data=[["Title"], [], *ROWS], More=[["a", "b"], [1, 2], [4, 3]])
    data = read(book)
    assert (data.sheets, data.options.sheet, data.options.header_row) == (("About", "Data", "More"), "Data", 3)
    assert data.columns == ("id", "2019", "2020")
    assert list(data.text["id"]) == ["007", "012", "100"]
    assert_array_equal(data.matrix(("2019", "2020")), [[1.234, 1 / 3], [2.5, 1e-300], [4, np.nan]])
    assert read(book, sheet="More").columns == ("a", "b")
    with pytest.raises(DataError, match="'About', 'Data' and 'More'"):
        read(book, sheet="Other")


def test_number_cells_are_safe_beside_text_with_decimal_commas(workbook):
    data = read(workbook(Data=[["a", "b"], [1.234, "0,5"], [2.345, "1,25"], [7, "1.000,5"]]))
    assert_array_equal(data.numbers, [[1.234, 0.5], [2.345, 1.25], [7, 1000.5]])


def test_date_cells_are_not_variables(workbook):
    rows = [[datetime.date(2020, 1, 1 + at // 2), at * at, 7 - at / 2] for at in range(6)]
    assert read(workbook(Data=[["when", "a", "b"], *rows])).verdicts["when"].reason == "dates or times"


def test_a_workbook_with_macros_is_read():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.add_vba_project(io.BytesIO(b"never looked at"), is_stream=True)
        sheet = book.add_worksheet()
        for at, row in enumerate([["a", "b"], [1.5, 2], [4, 3]]):
            sheet.write_row(at, 0, row)
    assert_array_equal(read(out).numbers, [[1.5, 2], [4, 3]])


def record(kind, content=b""):
    """One short record of an xlsb file."""
    return bytes([kind, len(content)] if kind < 128 else [kind % 128 + 128, kind // 128, len(content)]) + content


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def binary_workbook(rows, last_row, last_column):
    sheet = record(129) + record(148, struct.pack("<4I", 0, last_row, 0, last_column)) + record(145)
    for at, row in enumerate(rows):
        sheet += record(0, struct.pack("<I13x", at))
        for column, cell in enumerate(row):
            kind, value = (6, wide(cell)) if isinstance(cell, str) else (5, struct.pack("<d", cell))
            sheet += record(kind, struct.pack("<I4x", column) + value)
    sheets = record(143) + record(156, struct.pack("<2I", 0, 1) + wide("rId1") + wide("Data")) + record(144)
    link = '<Relationships><Relationship Id="rId1" Type="{}/relationships/{}" Target="{}"/></Relationships>'.format
    schema, out = "http://schemas.openxmlformats.org/officeDocument/2006", io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("_rels/.rels", link(schema, "officeDocument", "xl/workbook.bin"))
        archive.writestr("xl/workbook.bin", record(131) + sheets + record(132))
        archive.writestr("xl/_rels/workbook.bin.rels", link(schema, "worksheet", "worksheets/sheet1.bin"))
        archive.writestr("xl/worksheets/sheet1.bin", sheet + record(146) + record(130))
    return out.getvalue()


def test_a_binary_workbook_is_read_unless_it_spans_too_many_cells():
    rows = [["name", "a", "b"], ["u", 1.5, 2], ["v", 4, 1 / 3]]
    data = read(binary_workbook(rows, 2, 2))
    assert (data.columns, data.options.sheet) == (("name", "a", "b"), "Data")
    assert_array_equal(data.numbers, [[1.5, 2], [4, 1 / 3]])
    with pytest.raises(DataError, match="EIGENLENS_MAX_WORKBOOK_CELLS"):
        read(binary_workbook(rows, 20_000, 16_383))


def test_parquet_keeps_its_types():
    frame = pd.DataFrame({"x": [1.5, None, 3], "n": [4, 1, 9], "kind": pd.Categorical(list("aab")), "list": [[1]] * 3})
    data = read(frame.set_axis(["u", "v", "w"]).to_parquet())
    assert_array_equal(data.numbers, frame[["x", "n"]])
    assert data.text.to_numpy().tolist() == [["a", "u"], ["a", "v"], ["b", "w"]]
    assert "'list'" in data.notices[0]
