"""What only resembles a row of data, an ID or a missing code is not taken for one."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pca_core.errors import DataError
from pca_core.reading import read

ROWS = "ant,1.5,20,3\nbee,2.5,10,4\ncat,0.5,40,1\n"
TABLE = "name,a,b,c\n" + ROWS
YEARS = "land,2001,2002,2003\n" + ROWS


def beside_measurements(name, values, first=True):
    random = np.random.default_rng(0)
    others = {other: random.normal(10, 2, len(values)).round(2) for other in ("y", "z")}
    columns = {name: values} | others if first else others | {name: values}
    return read(pd.DataFrame(columns).to_csv(index=False).encode())


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (TABLE + "\nname,u,v,w\n" + ROWS, 6),
        (TABLE + "name,b,a,c\n" + ROWS, 5),
        (TABLE + "\nname,score\nx,100\ny,150\n", 6),
        (TABLE + "Table 2,,,\nsite,u,v,\nx,1,2,\ny,3,5,\n", 6),
        (TABLE + "\nTable 2\nsite,u,v,w,x\nx,1,2,3,4\n", 7),
        (YEARS + "\nland,2004,2005,2006\n" + ROWS, 6),
    ],
)
def test_a_second_table_is_refused_by_its_row(text, row):
    with pytest.raises(DataError, match=f"Row {row} .*second table"):
        read(text.encode())


def test_a_sample_with_a_word_in_every_cell_starts_no_table():
    assert len(read((TABLE + "eel,lost,lost,lost\n" + ROWS).encode())) == 7


@pytest.mark.parametrize("text", [YEARS + YEARS, TABLE + TABLE.upper()])
def test_a_repeated_header_of_years_or_in_capitals_is_no_sample(text):
    data = read(text.encode())
    assert_array_equal(data.numbers[:, 1], [20, 10, 40] * 2)
    assert "row 5" in data.notices[0]


def test_a_first_row_is_not_silently_taken_for_the_header():
    assert len(read(b"case,1.5,2,3\ncontrol,2,5,1\ncase,3,1,1\n")) == 3
    text = ("Kansas City,1.5,2,3\n" + ROWS).encode()
    assert len(read(text, read(text).offers[0].options)) == 4


def test_columns_numbered_by_pandas_are_a_header_above_small_integers():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 10, (30, 5)))
    assert_array_equal(read(frame.to_csv(index=False).encode()).numbers, frame)


def test_a_last_sample_with_a_long_name_and_gaps_is_no_note():
    assert len(read((TABLE + "the one that got away from us,1,,\n").encode())) == 4


@pytest.mark.parametrize(
    ("name", "values", "first"),
    [
        ("x", range(1, 6), True),
        ("hours", range(1, 6), False),
        ("height", range(58, 73), True),
        ("NO", [12, 45, 7, 33, 21], True),
        ("index", [90, 95, 101, 104, 110], False),
        ("time", [9.6, 9.7, 10.1, 10.8, 10.9, 12.4], True),
        ("time", [14400, 10800, 12345, 16000], True),
        ("cost per year", [1200, 1900, 1500, 2010], True),
        ("students per class", [20, 25, 20, 25, 30, 20], True),
    ],
)
def test_a_measurement_in_order_or_with_a_telling_word_stays_in(name, values, first):
    assert beside_measurements(name, values, first).verdicts == {}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Student", range(1, 5)),
        ("wine", range(1, 9)),
        ("Time (s)", np.arange(8) / 2),
        ("time_min", range(10, 90, 10)),
        *((name, [1004, 1001, 1017, 1009]) for name in ("CASEID", "SEQN", "EmployeeNumber", "Roll No", "animal")),
    ],
)
def test_counters_clocks_and_ids_stay_out(name, values):
    assert list(beside_measurements(name, values).verdicts) == [name]


@pytest.mark.parametrize(
    ("name", "values", "first"),
    [
        ("Run", range(1, 5), False),
        ("N°", range(1, 4), True),
        ("Reading No", range(212, 220), True),
        ("whatever", range(10), False),
        ("Lp.", [*range(1, 9), None], True),
        ("StdOrder", [3, 8, 1, 5, 2, 7, 4, 6], True),
        ("STDORDER", [3, 8, 1, 5, 2, 7, 4, 6], True),
        ("clone", ["1E1", "2E5", "1A1", "3E2", "4E7"], False),
        ("well", ["1E1", "2E5", "3E2", "4E7"], False),
        ("hour", [at % 24 for at in range(60)], True),
        ("county", ["001", "013", "001", "105"], False),
        ("area", ["02134", "10027", "02139"], False),
    ],
)
def test_numbers_that_measure_nothing_stay_out(name, values, first):
    assert list(beside_measurements(name, values, first).verdicts) == [name]


@pytest.mark.parametrize(
    ("name", "values", "first", "doubt"),
    [
        ("dose", range(30), True, "row counter"),
        ("x", range(1, 31), True, "row counter"),
        ("whatever", range(1, 5), True, "row counter"),
        ("whatever", range(1, 7), False, "row counter"),
        ("place", [3, 8, 1, 5, 2, 7, 4, 6], False, "rank"),
        ("c", [2, 4, 4, 2, 2] * 4, False, "class codes"),
        ("cfu", ["1E5", "2E6", "5E4"], False, "plate wells"),
        ("hour", [3, 8, 1, 5, 5, 2], True, "duration"),
        ("wind", ["090", "270", "010", "180"], False, "leading zeros"),
    ],
)
def test_what_may_be_a_measurement_stays_in_with_the_doubt_named(name, values, first, doubt):
    data = beside_measurements(name, values, first)
    [notice] = data.notices
    assert data.verdicts == {}
    assert f"'{name}'" in notice
    assert doubt in notice


@pytest.mark.parametrize(("name", "values"), [("hour", [2, 48, 6, 72]), ("score", ["087", "100", "045"])])
def test_long_durations_and_padded_scores_raise_no_doubt(name, values):
    data = beside_measurements(name, values)
    assert (data.verdicts, data.notices) == ({}, ())


def test_an_hour_beside_a_date_is_part_of_it():
    data = read(b"date,hour,a,b\n2024-01-05,7,1.5,2\n2024-01-09,21,2.5,9\n2024-02-01,3,0.5,4\n")
    assert data.verdicts["hour"].reason == "dates or times"


@pytest.mark.parametrize("numbers", [range(1, 7), [2, 3, 7, 11, 12, 40]])
def test_row_names_that_r_read_back_as_x_stay_out(numbers):
    rows = "".join(f'"{at}",{number},{at * 7 % 5}.5,{at % 4}.25\n' for at, number in enumerate(numbers, 1))
    assert list(read(f'"","X","a","b"\n{rows}'.encode()).verdicts) == ["column_1", "X"]


def test_a_logger_that_pads_every_column_has_no_codes():
    assert read(b"0120 0045 0310\n0098 0051 0295\n0143 0049 0333\n").verdicts == {}


def test_top_marks_are_only_suspected_of_being_a_code():
    data = read(b"a,b\n99,99\n99,99\n71,72\n75,70\n78,76\n")
    assert not np.isnan(data.numbers).any()
    assert data.offers[0].action == "Treat 99 as missing"


def test_a_scale_with_labelled_ends_keeps_its_ends():
    data = read(b"q,r,sex\n1 - Never,2,1 = male\n3,5 (high),2 = female\n5 - Always,1 (low),1 = male\n2,4,1 = male\n")
    assert_array_equal(data.numbers, [[1, 2], [3, 5], [5, 1], [2, 4]])
    assert "'1 - Never' is 1" in data.notices[0]
