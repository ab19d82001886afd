import numpy as np
import pytest
from scipy import stats

from pca_core import DataError, fit
from pca_core.analysis.culprits import Screening, culprit_sentence, culprits
from pca_core.analysis.outliers import cross_validated_q, fitted_limits, new_row_limits, outliers
from tests.references import planted, reference


def test_limits_follow_their_formulas():
    result = fit(reference("wine")[0], k=3)
    mean, variance = result.q.mean(), result.q.var()
    limits = fitted_limits(result)
    assert limits.t2 == pytest.approx(177**2 / 178 * stats.beta.ppf(0.99, 1.5, 87))
    assert limits.q == pytest.approx(variance / (2 * mean) * stats.chi2.ppf(0.99, 2 * mean**2 / variance))
    assert new_row_limits(result, [0.01])[0].t2 == pytest.approx(
        3 * 179 * 177 / (178 * 175) * stats.f.ppf(0.99, 3, 175)
    )


def test_the_table_holds_rs_distances_under_the_rows_own_labels():
    frame, expected = reference("wine")
    table = outliers(fit(frame.set_axis(frame.index + 500), k=3))
    assert table.index[0] == 500
    assert table["t2"].iloc[:5].tolist() == pytest.approx(expected["standardized"]["t2_first_rows"])
    assert table["q"].iloc[:5].tolist() == pytest.approx(expected["standardized"]["q_first_rows"])


@pytest.mark.parametrize("scaling", ["standardize", "center"])
@pytest.mark.parametrize(("n", "p", "k"), [(100, 8, 3), (1000, 20, 2), (1000, 20, 5), (100, 500, 5), (100, 500, 2)])
def test_each_limit_flags_about_one_gaussian_row_in_a_hundred(n, p, k, scaling):
    tables = [outliers(fit(planted(n, p, seed=seed), scaling=scaling, k=k)) for seed in range(5000 // n)]
    for column in "beyond_t2", "beyond_q":
        assert 0.005 <= np.mean([table[column].mean() for table in tables]) <= 0.02


@pytest.mark.parametrize(
    ("n", "p", "k", "scaling"),
    [
        (12, 200, 2, "standardize"),
        (40, 400, 5, "standardize"),
        (40, 400, 2, "center"),
        (50, 4, 3, "center"),
        (100, 300, 5, "robust"),
        (30, 6, 3, "standardize"),
        (150, 12, 5, "standardize"),
    ],
)
def test_ordinary_new_rows_are_flagged_no_more_often_than_alpha(n, p, k, scaling):
    rates = []
    for seed in range(100 if n * p < 5000 else 25):
        values = planted(n + 300, p, seed=seed)
        result = fit(values[:n], scaling=scaling, k=k)
        model = result.model
        q = np.square(model.residuals(model.preparation.apply(values[n:]))).sum(axis=1)
        flags = new_row_limits(result, [0.01])[0].beyond(model.t2(model.project(values[n:], model.kept)), q)
        rates.append(flags[["beyond_t2", "beyond_q"]].mean())
    # F is exact, and so is Q's limit at one residual dimension: the rate is then alpha, give or take its error.
    rates = np.array(rates)
    assert (rates.mean(axis=0) <= 0.01 + 2 * stats.sem(rates)).all()


def test_the_limit_for_new_rows_still_catches_one_that_breaks_the_pattern():
    values = planted(101, 400)
    result = fit(values[:100], k=5)
    odd = values[100:] + 0.5 * np.random.default_rng(1).standard_normal(400)
    assert (
        np.square(result.model.residuals(result.model.preparation.apply(odd))).sum()
        > new_row_limits(result, [0.01])[0].q
    )


def test_cross_validated_q_of_few_rows_is_that_of_leaving_each_out():
    values = planted(12, 30)
    for row, q in enumerate(cross_validated_q(fit(values, k=2))):
        model = fit(values, k=2, excluded_rows=(row,)).model
        assert q == pytest.approx(np.square(model.residuals(model.preparation.apply(values[[row]]))).sum())


@pytest.mark.parametrize("values", [planted(50, 3), planted(4, 30), planted(50, 3)[:, [0, 1, 2, 0]]])
def test_q_has_no_limit_at_full_rank(values):
    result = fit(values, k=3)
    assert fitted_limits(result).q is None
    assert new_row_limits(result, [0.01])[0].q is None
    assert not outliers(result)["beyond_q"].any()


def test_rows_that_are_all_equally_far_are_not_flagged():
    assert not outliers(fit(planted(4, 30), k=3))["beyond_t2"].any()


def test_one_wild_row_among_many_does_not_get_the_others_flagged():
    values = planted(50_000, 10, rank=2, noise=0.1)
    values[7, 0] += 60
    assert np.flatnonzero(outliers(fit(values, scaling="center", k=2))["beyond_q"]).tolist() == [7]


@pytest.mark.parametrize("alpha", [0, 1.0, 5, "0.01", float("nan")])
def test_a_bad_alpha_is_refused(alpha):
    with pytest.raises(DataError, match="between 0 and 1"):
        outliers(fit(planted(20, 4)), alpha)


def test_the_variables_parts_add_up_and_name_the_broken_cell():
    values = planted(200, 12, rank=2, noise=0.2)
    values[30, 4] -= 4
    result = fit(values, k=2, excluded_rows=(3,), flips=(1,))
    found, table = Screening.of(result), culprits(result, 30)
    assert found.farthest(1).tolist() == [29]
    assert found.worse(29) == "q"
    assert table[["t2", "q"]].sum().tolist() == pytest.approx([result.t2.iloc[29], result.q.iloc[29]])
    assert table["rebuilt"].to_numpy() == pytest.approx(result.reconstruct().iloc[29].to_numpy())
    assert culprit_sentence(table, "q").endswith(f"of its Q comes from low {result.variables[4]}.")
    with pytest.raises(DataError, match="not in the fit"):
        culprits(result, 3)
