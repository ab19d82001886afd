import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import fit
from pca_core.preparing import filling
from tests.references import planted


def with_gaps(values, share, seed=1):
    return np.where(np.random.default_rng(seed).random(values.shape) < share, np.nan, values)


def filled(result):
    return result.decomposition.complete.values


@pytest.mark.parametrize(("incomplete", "used"), [(5, 95), (6, 100)])
def test_auto_drops_up_to_5_percent_of_rows_and_fills_beyond(incomplete, used):
    values = planted(100, 5)
    values[:incomplete, 0] = np.nan
    result = fit(values)
    assert len(result.scores) == used
    assert result.decomposition.complete.filled.sum() == (0 if used < 100 else 6)
    assert f"{incomplete} rows" in result.notices[0]


def test_auto_sets_aside_mostly_empty_columns_then_mostly_empty_rows():
    values = with_gaps(planted(100, 6), 0.05)
    values[:60, 0] = values[99, 1:4] = np.nan
    result = fit(values)
    assert result.set_aside == {"column_1": "mostly empty"}
    assert 99 not in result.rows


def test_infinities_count_as_missing_and_are_named():
    values = planted(50, 3)
    values[4, 1] = np.inf
    result = fit(values)
    assert "1 infinite value in column_2" in result.notices[0]
    assert_allclose(result.scores, fit(np.delete(values, 4, axis=0)).scores)


def test_mean_filling():
    values = with_gaps(planted(40, 4), 0.1)
    assert_allclose(filled(fit(values, missing="mean")), np.where(np.isnan(values), np.nanmean(values, axis=0), values))


def test_one_incomplete_column_is_filled_by_its_regression_on_the_others():
    values = planted(300, 4)
    values[:60, 0] = np.nan
    design = np.c_[np.ones(300), values[:, 1:]]
    expected = design[:60] @ np.linalg.lstsq(design[60:], values[60:, 0])[0]
    assert_allclose(filled(fit(values))[:60, 0], expected, atol=2e-3)


@pytest.mark.parametrize("shape", [(400, 12), (40, 300), (60, 40)])
def test_iterative_filling_recovers_a_low_rank_table(shape):
    truth = planted(*shape, rank=3, noise=0.1)
    values = with_gaps(truth, 0.15)
    result, gaps = fit(values, missing="iterative", k=2), np.isnan(values)
    assert np.sqrt(np.mean((filled(result) - truth)[gaps] ** 2)) < 0.16
    assert not any("converge" in notice for notice in result.notices)
    assert_allclose(filled(fit(values, missing="iterative", k=5)), filled(result))
    assert_allclose(result.transform(values), result.scores, atol=1e-9)


def test_no_negative_number_enters_a_column_that_has_none():
    x = np.linspace(-3, 3, 100)
    values = np.c_[x, x + np.sin(7 * x), np.where(x > 0, x, np.nan)]
    assert filled(fit(values, missing="iterative"))[:, 2].min() == 0


def test_filling_says_when_it_has_not_converged_or_learnt_from_a_sample(monkeypatch):
    monkeypatch.setattr(filling, "MAX_ROUNDS", 1)
    monkeypatch.setattr(filling, "LEARNING_CELLS", 500)
    notices = " ".join(fit(with_gaps(planted(300, 5), 0.1)).notices)
    assert "did not converge" in notices
    assert "100 random rows" in notices


def test_a_new_row_that_cannot_be_completed_gets_no_score():
    values = planted(30, 4)
    assert fit(values).transform([[1, np.nan, 2, 3]]).isna().all(axis=None)
