"""Cells become the numbers that their writers meant."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core.reading import read


def table(*cells, separator="\t", other=("3", "9", "4", "7", "1", "8")):
    rows = [("x", "y"), *zip(cells, other * (len(cells) // len(other) + 1), strict=False)]
    return "".join(separator.join(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("$1,234.50 ", 1234.5),
        ("-$3", -3),
        ("12,5 €", 12.5),
        ("12.5%", 12.5),
        ("−3.5", -3.5),
        ("(1,234.0)", -1234),
        ("3.5-", -3.5),
        ("1.234,- €", 1234),
        ("12.–", 12),
        ("１２．５", 12.5),
        ("<0.01", 0.01),
        ("12.3 e", 12.3),
        ("12.3 f", 12.3),
        ("0 n", 0),
        ("1.5D+03", 1500),
        ("1,5E-3", 0.0015),
        ("1e300", 1e300),
        ("1e-300", 1e-300),
        ("-Inf", -np.inf),
        ("\xa02.5 ", 2.5),
    ],
)
def test_spellings_of_a_number(cell, value):
    assert_array_equal(read(table("5", cell, "2")).column("x"), [5, value, 2])


@pytest.mark.parametrize(
    "cell", ["", " ", "NA", "n/a", "?", "-", ".", ".a", "..", ":", "#N/A", "#DIV/0!", "NaN", "null"]
)
def test_spellings_of_missing(cell):
    data = read(table("5", cell, "2"))
    assert_array_equal(data.column("x"), [5, np.nan, 2])
    assert data.notices == ()


@pytest.mark.parametrize("cell", ["oops", "1,23,4", "12 34", "1.2.3", "3-5", "5 kg"])
def test_a_stray_word_is_missing_and_named(cell):
    data = read(table("5", "1", cell, "2"))
    assert_array_equal(data.column("x"), [5, 1, np.nan, 2])
    assert f"'{cell}' in row 4 of 'x'" in data.notices[0]


def test_what_is_taken_off_a_number_is_reported():
    assert read(table("5", "<0.5", "2")).notices == ("Limits were taken as values in 'x': '<0.5' is 0.5.",)


@pytest.mark.parametrize(
    ("cell", "separator", "taken", "other"),
    [("1,234", "\t", 1234, 1.234), ("1,234", ";", 1.234, 1234), ("1.234", ";", 1.234, 1234)],
)
def test_a_number_that_reads_two_ways_comes_with_an_offer(cell, separator, taken, other):
    text = table(cell, "12", "7", separator=separator)
    data = read(text)
    assert data.numbers[0, 0] == taken
    settled = read(text, data.offers[0].options)
    assert (settled.numbers[0, 0], settled.offers) == (other, ())


def test_another_column_settles_the_decimal_mark():
    data = read(table("1.234", "12", "7", other=("0,5", "2,25", "1")))
    assert (data.numbers[0, 0], data.offers, data.options.decimal) == (1234, (), ",")


def test_a_column_keeps_its_own_decimal_mark():
    data = read(table("1.234", "0.5", "7", other=("0,5", "2,25", "1,125")))
    assert_array_equal(data.numbers, [[1.234, 0.5], [0.5, 2.25], [7, 1.125]])


def test_one_mistyped_comma_does_not_turn_points_into_thousands():
    data = read(table("1.234", "2.345", "3,5", other=("0.5", "2.25", "1")))
    assert_array_equal(data.column("x"), [1.234, 2.345, 3.5])


def test_labels_stay_as_written():
    data = read(b"id,country,sex,x,y\n007,NA,NA,1.5,2\n012,DE,male,2.5,1\n100,FR,male,0.5,7\n")
    assert list(data.text["id"]) == ["007", "012", "100"]
    assert data.text["country"][0] == "NA"
    assert data.text["sex"].isna()[0]


def test_accents_and_padding_do_not_split_a_group():
    assert read(table("é", " e\u0301 ", "a", "a")).text["x"].nunique() == 2


def test_bounds_alone_are_classes():
    assert "x" not in read(table("<30", ">30", "<30", ">30")).numeric


@pytest.mark.usefixtures("small_blocks")
class TestLongFiles:
    def test_text_far_down_makes_a_text_column(self):
        data = read(table(*["1"] * 20_000, *(f"w{at}" for at in range(20_000))))
        assert (data.text["x"][0], data.numeric) == ("1", ("y",))

    def test_numbers_far_down_make_a_numeric_column(self):
        data = read(table(*["1"] * 5, *["trace"] * 2_000, *["2.5", "3.5"] * 20_000))
        assert data.column("x").iloc[-1] == 3.5

    def test_a_decimal_comma_far_down_settles_earlier_numbers(self):
        assert read(table(*["1,234"] * 30_000, "0,5")).numbers[0, 0] == 1.234

    def test_thousands_points_far_down_are_not_decimals(self):
        assert read(table(*["0,5"] * 30_000, "1.234", "2")).numbers[-2, 0] == 1234

    def test_a_column_with_signs_is_read_beside_plain_ones(self):
        data = read(table(*["5%", "", "1,250%"] * 20_000, other=("0.5", "2")))
        assert np.nansum(data.numbers, axis=0).tolist() == [1255 * 20_000, 75_000]

    def test_a_stray_word_far_down_is_placed_by_its_row(self):
        data = read(table(*["1.5"] * 30_000, "oops", "2").replace(b"\n", b"\n\n", 3))
        assert "'oops' in row 30,005" in data.notices[0]

    def test_an_accent_far_down_sets_the_encoding(self):
        data = read(table(*["a"] * 40_000, "Zürich").decode().encode("cp1252"))
        assert data.text["x"].iloc[-1] == "Zürich"

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
    def test_blocks_split_neither_characters_nor_quoted_cells(self, encoding):
        data = read(table(*['"é€\né"'] * 20_000).decode().replace("\n", "\r\n").encode(encoding))
        assert list(data.text["x"]) == ["é€\né"] * 20_000

    def test_rows_may_get_shorter_than_expected(self):
        shares = []
        data = read(table(*["1." + "0" * 90] * 2_000, *["2"] * 90_000), progress=lambda _, done: shares.append(done))
        assert data.numbers[:, 0].sum() == 182_000
        assert shares == sorted(shares)
        assert len(shares) > 3
        assert shares[-1] == 1
