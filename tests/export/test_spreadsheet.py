import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pca_core.export.spreadsheet import csv_bytes, write_csv


def cells(frame):
    return list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "-x", "=-1"])
def test_a_formula_stays_text_as_a_name_a_label_or_a_cell(text):
    frame = pd.DataFrame({text: [text]}, pd.Index([text], name=text))
    assert cells(frame) == [[f"'{text}"] * 2] * 2
    assert cells(frame.astype("category"))[1][1] == f"'{text}"


@pytest.mark.parametrize(
    "text", ["-5", "-1.5e-3", "+0,5", "-12%", "-", "<b>x</b>", "a\"b'c", "![x](y)", "a,\nb", "é水"]
)
def test_other_text_is_unchanged(text):
    assert cells(pd.DataFrame({"a": [text]}))[1][1] == text


@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_numbers_come_back_exactly_and_unquoted(values):
    lines = csv_bytes(pd.DataFrame({"a": values})).decode().splitlines()[1:]
    assert [float(line.split(",")[1]) for line in lines] == values


def test_missing_cells_are_empty_and_excel_is_told_the_encoding():
    frame = pd.DataFrame({"a": [np.nan], "b": pd.array([None], "str"), "c": pd.array([None], "Int64")})
    assert csv_bytes(frame) == b'\xef\xbb\xbf"","a","b","c"\n0,,,\n'


def test_parts_make_one_table():
    frame, sink = pd.DataFrame({"a": [1.5, 2, 3], "b": list("xyz")}), io.BytesIO()
    write_csv([frame[:2], frame[2:]], sink)
    assert sink.getvalue() == csv_bytes(frame)
