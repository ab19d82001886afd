import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_core import DataError, fit
from tests.references import planted, reference


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_derived_tables_match_factominer(name):
    frame, figures = reference(name)
    expected, result = figures["standardized"], fit(frame, k=3)
    first = len(expected["t2_first_rows"])
    assert_allclose(result.loadings, expected["loadings"], 1e-9)
    assert_allclose(result.variable_contributions, expected["variable_contributions_percent"], 1e-9)
    assert_allclose(result.variable_cos2, expected["variable_cos2"], 1e-9)
    assert_allclose(result.row_cos2[:first], expected["row_cos2_first_rows"], 1e-9)
    assert_allclose(result.t2[:first], expected["t2_first_rows"], 1e-9)
    assert_allclose(result.q[:first], expected["q_first_rows"], 1e-9)


def test_correlations_are_correlations_under_any_scaling():
    values = planted(60, 4) * [1, 10, 100, 1000]
    result = fit(values, scaling="center", k=2)
    assert_allclose(result.correlations, np.corrcoef(values.T, result.scores.T)[:4, 4:])


def test_scores_on_any_components_whatever_k_is():
    values = planted(40, 15)
    assert_allclose(fit(values, k=1).scores_on([14, 2]), fit(values, k=15).scores[["PC14", "PC2"]])
    with pytest.raises(DataError, match="Choose from 1 to 15"):
        fit(values).scores_on([0])
    with pytest.raises(DataError, match="no list of components"):
        fit(values).scores_on(1)


def test_a_flip_mirrors_one_component_everywhere():
    values = planted(40, 5)
    plain, flipped = fit(values, k=3), fit(values, k=3, flips=[2])
    for table in "scores", "components", "loadings":
        assert_allclose(getattr(flipped, table), getattr(plain, table) * [1, -1, 1])
    assert_allclose(flipped.transform(values), flipped.scores)
    assert_allclose(flipped.reconstruct(), plain.reconstruct())


def test_new_rows_match_by_name_and_a_missing_column_is_named():
    frame = pd.DataFrame(planted(30, 4), [f"s{at}" for at in range(30)], list("abcd"))
    result = fit(frame)
    pd.testing.assert_frame_equal(result.transform(frame[list("dcba")].assign(extra="x")), result.scores)
    with pytest.raises(DataError, match="lack 1 column: c"):
        result.transform(frame.drop(columns="c"))


def test_excluded_rows_leave_the_fit_but_are_projected():
    values = planted(30, 4)
    result, without = fit(values, excluded_rows=[0, 1], k=2), fit(values[2:], k=2)
    assert_allclose(result.scores, without.scores)
    assert_allclose(result.excluded_scores([1, 2])[1], without.transform(values[:2]))


def test_changing_a_returned_table_changes_nothing():
    result = fit(planted(30, 4))
    before, scores = result.scores.to_numpy(copy=True), result.scores
    scores.iloc[0, 0] = 99
    assert_allclose(result.scores, before)
