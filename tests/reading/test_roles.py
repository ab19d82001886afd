"""Columns get the roles that a careful analyst would give them."""

import numpy as np
import pandas as pd
import pytest

from pca_core.reading import read
from pca_core.recipe import Role

N = 40
RANDOM = np.random.default_rng(0)
MEASURES = {name: RANDOM.normal(10, 2, N).round(2) for name in ("p", "q", "r")}


def integers(low, high):
    return RANDOM.integers(low, high + 1, N)


def read_columns(columns, header=True, **options):
    return read(pd.DataFrame(columns).to_csv(index=False, header=header).encode(), **options)


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("n", np.arange(1, N + 1), Role.ASIDE),
        ("PassengerId", RANDOM.permutation(N) + 500, Role.LABEL),
        ("customer_id", integers(1, 3), Role.GROUP),
        ("serials", 61000000 + np.cumsum(integers(1, 9)), Role.LABEL),
        ("year", integers(2007, 2009), Role.ASIDE),
        ("when", 20010600 + integers(1, 28), Role.ASIDE),
        ("zip", [f"0{code}" for code in integers(2000, 2900)[:-9]] + ["02134"] * 9, Role.ASIDE),
        ("class", integers(1, 3), Role.GROUP),
        ("wine", np.repeat([1, 2, 3, 4], 10), Role.GROUP),
        ("same", [7.5] * N, Role.ASIDE),
        ("sparse", [1.5, 2.5] + [None] * (N - 2), Role.ASIDE),
        ("ok", [True, False] * (N // 2), Role.GROUP),
        ("colour", ["red", "blue"] * (N // 2), Role.GROUP),
        ("who", [f"person {at}" for at in range(N)], Role.LABEL),
        *(
            ("day", [day, day.replace("1", "2", 1)] * (N // 2), Role.ASIDE)
            for day in ("2021-03-04", "1/3/21", "1 Mar 2021")
        ),
    ],
)
def test_what_is_no_measurement_stays_out(name, values, role):
    data = read_columns({name: values} | MEASURES)
    assert {column: verdict.role for column, verdict in data.verdicts.items()} == {name: role}
    assert data.numeric[:3] == ("p", "q", "r")
    np.testing.assert_array_equal(data.numbers[:, 0], MEASURES["p"])
    assert data.notices == ()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("children", integers(0, 3)),
        ("smokes", integers(0, 1)),
        ("mass", integers(1950, 2020)),
        ("years_employed", integers(0, 30)),
        ("ID", RANDOM.normal(5, 1, N)),
        ("NO", integers(5, 30)),
        ("humid", integers(20, 90)),
        ("price index", integers(80, 120)),
        ("population", RANDOM.integers(10**5, 10**8, N)),
    ],
)
def test_measurements_stay_in_whatever_they_resemble(name, values):
    assert read_columns({name: values} | MEASURES).verdicts == {}


@pytest.mark.parametrize("high", [1, 5, 16])
@pytest.mark.parametrize("header", [True, False])
def test_tables_of_small_integers_stay_in(high, header):
    assert read_columns({f"pixel_0_{at}": integers(0, high) for at in range(8)}, header).verdicts == {}


@pytest.mark.parametrize("codes", [integers(1, 3), 2 * integers(1, 2)])
def test_unnamed_codes_beside_measurements_are_classes(codes):
    assert read_columns(MEASURES | {"c": codes}, header=False).verdicts["column_4"].role is Role.GROUP


def test_unnamed_long_numbers_before_measurements_are_ids():
    data = read_columns({"c": integers(10**5, 10**8)} | MEASURES, header=False)
    assert data.verdicts["column_1"].role is Role.LABEL


def test_weak_verdicts_yield_to_the_need_for_two_variables():
    data = read_columns({"x": np.arange(N), "p": MEASURES["p"]})
    assert data.verdicts == {}
    assert "for want of two others: 'x' (a row counter)" in data.notices[0]
    assert read_columns({name: integers(0, 1) > 0 for name in "abc"}).verdicts == {}


def test_a_name_is_a_better_label_than_an_id():
    data = read_columns({"id": np.arange(N), "name": [f"n{at}" for at in range(N)]} | MEASURES)
    assert [verdict.role for verdict in data.verdicts.values()] == [Role.ASIDE, Role.LABEL]


def test_the_odd_one_out_among_wavelengths_is_set_aside():
    data = read_columns({"protein": MEASURES["p"]} | {str(nm): RANDOM.random(N) for nm in range(900, 920, 2)})
    assert list(data.verdicts) == ["protein"]


class TestMissingCodes:
    @staticmethod
    def spoiled(columns, code, names):
        return {name: np.where((np.arange(N) % 9 == 4) & (name in names), code, x) for name, x in columns.items()}

    @pytest.mark.parametrize("code", [-200, -999, -9999, 9999, -99.9])
    def test_a_code_in_several_columns_is_missing_with_undo(self, code):
        columns = self.spoiled(MEASURES, code, "pq")
        data = read_columns(columns)
        assert np.isnan(data.numbers).sum(axis=0).tolist() == [4, 4, 0]
        assert not np.isnan(read_columns(columns, options=data.offers[0].options).numbers).any()

    def test_99_is_missing_among_answers_but_not_among_ages(self):
        columns = {"a": integers(1, 6), "b": integers(1, 6), "age": integers(18, 90)}
        assert np.isnan(read_columns(self.spoiled(columns, 99, columns)).numbers).sum(axis=0).tolist() == [4, 4, 0]

    def test_a_code_in_one_column_is_only_a_suspect(self):
        columns = self.spoiled(MEASURES, -999, "p")
        data = read_columns(columns)
        assert not np.isnan(data.numbers).any()
        assert np.isnan(read_columns(columns, options=data.offers[0].options).numbers).sum() == 4

    def test_counts_that_reach_99_by_chance_are_left_alone(self):
        counts = RANDOM.poisson(1, (8, 400))
        counts[:2] = RANDOM.integers(80, 120, 400)
        data = read_columns({f"g{at}": column for at, column in enumerate(counts.T)})
        assert data.notices == ()

    def test_codes_may_be_words_or_numbers(self):
        data = read(b"a;b\n1,5;zilch\n0,0;2\n3;4\n5;1\n", missing_codes=("zilch", "0"))
        assert np.isnan(data.numbers).sum(axis=0).tolist() == [1, 1]
