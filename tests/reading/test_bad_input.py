"""Whatever cannot be read gets a message with the cause and the remedy."""

import gzip
import io
import zipfile

import pandas as pd
import pytest
import xlsxwriter

from pca_core.errors import DataError
from pca_core.reading import read

TABLE = b"a,b,c\n1,5,3\n4,2,6\n7,8,1\n2,9,4\n"
BROKEN = {
    "empty": (b"", "empty"),
    "blank": (b" \n,,\n", "empty"),
    "header alone": (b"a,b,c\n", "no rows"),
    "pdf": (b"%PDF-1.7\n1 0 obj\n", "PDF"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
    "web page": (b"<!DOCTYPE html>\n<p>1,2</p>", "web page"),
    "binary": (bytes(range(256)) * 4, "not text"),
    "unclosed quote": (TABLE.replace(b"4,2", b'"4,2'), "Row 3 opens a quote"),
    "unclosed quote at the end": (TABLE + b'1,2,"3', "Row 6 opens a quote"),
    "two unclosed quotes": (TABLE.replace(b"4,2", b'"4,2').replace(b"2,9", b'"2,9'), "Row 3 opens a quote"),
    "rows quoted whole": (b'"' + TABLE.replace(b"\n", b'"\n"')[:-1], "in quotes as a whole"),
    "long row": (TABLE.replace(b"7,8", b"7,5,8"), "Row 4 has 4 cells"),
    "long row beside a short one": (TABLE.replace(b"6\n7,", b"6,7\n"), "Row 3 has 4 cells"),
    "unquoted decimal commas": (b"a,b\n1,5,2,5\n3,5,4,5\n", "has 4 cells"),
    "gap between spaces": (TABLE.replace(b",", b" ").replace(b"8", b" "), "Row 4 has too few cells"),
    "cut gzip": (gzip.compress(TABLE)[:-12], "gzip"),
    "cut parquet": (pd.DataFrame({"a": [1]}).to_parquet()[:-20], "Parquet"),
    "password": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + "EncryptedPackage".encode("utf-16-le"), "password"),
}


@pytest.mark.parametrize(("content", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_is_explained(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_a_cut_workbook_is_explained(workbook):
    with pytest.raises(DataError, match="cut short"):
        read(workbook(Data=[[1, 2]])[:-200])


def test_a_zip_archive_is_explained():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("table.csv", TABLE)
    with pytest.raises(DataError, match=r"zip archive that holds 'table\.csv'\. Unzip it"):
        read(out)


@pytest.mark.usefixtures("small_blocks")
def test_a_fault_far_down_is_placed_by_its_row():
    with pytest.raises(DataError, match="Row 50,006 has 4 cells"):
        read(TABLE + b"1,2,3\n" * 50_000 + b"1,2,3,4\n" + b"1,2,3\n" * 50_000)


def test_paths_are_taken_literally(tmp_path):
    (tmp_path / "table.csv").write_bytes(TABLE)
    for source, message in [
        (tmp_path / "*.csv", "no file"),
        ((tmp_path / "table.csv").as_uri(), "no file"),
        (tmp_path, "folder"),
        (bytes(tmp_path / "table.csv"), "no rows"),
        (io.StringIO("a,b"), "'rb'"),
    ]:
        with pytest.raises(DataError, match=message):
            read(source)


@pytest.mark.parametrize(
    "options",
    [
        {"encoding": "klingon"},
        {"encoding": "hex"},
        {"separator": ";;"},
        {"decimal": "x"},
        {"header_row": 99},
        {"header_row": 5},
    ],
)
def test_an_impossible_option_is_explained(options):
    with pytest.raises(DataError):
        read(TABLE, **options)


@pytest.mark.parametrize(
    ("variable", "value", "content"),
    [
        ("EIGENLENS_MAX_CELLS", "11", TABLE),
        ("EIGENLENS_MAX_CELLS", "plenty", TABLE),
        ("EIGENLENS_MAX_CELLS", "2", pd.DataFrame({"a": [1, 2, 3]}).to_parquet()),
        ("EIGENLENS_MAX_COLUMNS", "2", TABLE),
        ("EIGENLENS_MAX_UNPACKED_MB", "1", gzip.compress(TABLE * 50_000)),
        ("EIGENLENS_MAX_LINE_MB", "1", b"1," * 600_000),
    ],
    ids=["cells", "not a number", "parquet", "columns", "gzip", "line"],
)
def test_a_limit_names_its_variable(monkeypatch, variable, value, content):
    monkeypatch.setenv(variable, value)
    with pytest.raises(DataError, match=variable):
        read(content)


def test_a_workbook_is_refused_by_its_unpacked_size(monkeypatch, workbook):
    monkeypatch.setenv("EIGENLENS_MAX_WORKBOOK_MB", "0")
    with pytest.raises(DataError, match="EIGENLENS_MAX_WORKBOOK_MB"):
        read(workbook(Data=[[1, 2]]))


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD20000", 1)
    with pytest.raises(DataError, match="EIGENLENS_MAX_WORKBOOK_CELLS"):
        read(out)
