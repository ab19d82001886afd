"""A column with one unit throughout, or a table of answers, reads as its clean form does."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pca_core.frames import as_dataset
from pca_core.reading import read
from pca_core.recipe import Role

ANSWERS = np.array([[1, 0, 1], [0, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 1]])


def beside_numbers(cells, name="x"):
    rows = [f"{at * 7 % 5}.5;{cell};{at % 3}.25\n" for at, cell in enumerate(cells)]
    return read(f"a;{name};b\n{''.join(rows)}".encode())


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["12 kg", "13.5 kg", "NA", "9kg"], [12, 13.5, np.nan, 9]),
        (["−3\xa0°C", "0", "4,5\xa0°C"], [-3, 0, 4.5]),
        (["1 day", "3 days", "14 days"], [1, 3, 14]),
        (["5mg/L", "<1mg/L", "20mg/L"], [5, 1, 20]),
        (["3.3V", "5V", "12V"], [3.3, 5, 12]),
        (["12/20", "9/20", "17/20"], [12, 9, 17]),
    ],
)
def test_one_unit_throughout_is_removed_with_a_notice(cells, values):
    data = beside_numbers(cells)
    assert data.verdicts == {}
    assert_array_equal(data.column("x"), values)
    assert "Units were removed in 'x'" in data.notices[0]


@pytest.mark.parametrize(
    "cells",
    [
        ["2 kg", "500 g", "3 kg"],
        ["2 kg", "3 kg"] * 1000 + ["500 g"],
        ["1B", "2B", "5B"],
        ["4th", "5th", "9th"],
        ["3 Jan", "9 Jan", "12 Jan"],
        ["9 PM", "7 PM", "11 PM"],
    ],
)
def test_several_units_and_what_is_no_unit_stay_text(cells):
    assert list(beside_numbers(cells).text["x"]) == cells


def test_treatments_keep_their_units():
    assert beside_numbers(["10 mg", "20 mg"] * 3, "treatment").text["treatment"][0] == "10 mg"


def test_a_last_row_with_units_and_a_gap_is_no_note():
    assert_array_equal(read(b"a,b,c\n1 m,5 g,2\n4 m,2 g,7\n3 m,9 g,\n").numbers[-1], [3, 9, np.nan])


@pytest.mark.parametrize("words", [("no", "Yes"), ("n", "y"), ("FALSCH", "WAHR"), ("FALSE", "TRUE")])
@pytest.mark.parametrize("header", [True, False])
def test_a_table_of_answers_is_read_as_ones_and_zeros(words, header):
    frame = pd.DataFrame(np.array(words)[ANSWERS], columns=list("abc"))
    data = read(frame.to_csv(index=False, header=header).encode())
    assert data.verdicts == {}
    assert_array_equal(data.numbers, ANSWERS)
    assert "yes or true as 1" in data.notices[-1]


def test_answers_beside_measurements_are_groups():
    data = read(b"a,b,c,d\n1.5,2,yes,no\n2.5,9,no,no\n0.5,4,yes,yes\n")
    assert {name: verdict.role for name, verdict in data.verdicts.items()} == dict.fromkeys("cd", Role.GROUP)


def test_a_frame_of_booleans_is_read_as_ones_and_zeros():
    frame = pd.DataFrame(ANSWERS > 0, columns=list("abc"))
    assert_array_equal(as_dataset(frame).numbers, ANSWERS)
    assert "as 1 and 0" in as_dataset(frame).notices[0]
    assert as_dataset(frame.assign(x=1.5, y=2.5)).numeric == ("x", "y")
