"""Workbooks and Parquet."""

import datetime

import numpy as np
import pandas as pd
import pytest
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


def test_parquet_keeps_its_types():
    frame = pd.DataFrame({"x": [1.5, None, 3], "n": [4, 1, 9], "kind": pd.Categorical(list("aab")), "list": [[1]] * 3})
    data = read(frame.set_axis(["u", "v", "w"]).to_parquet())
    assert_array_equal(data.numbers, frame[["x", "n"]])
    assert data.text.to_numpy().tolist() == [["a", "u"], ["a", "v"], ["b", "w"]]
    assert "'list'" in data.notices[0]
