import numpy as np
import pytest
from scipy import stats

from pca_core import DataError, fit
from pca_core.analysis.adequacy import adequacy
from tests.references import planted, reference


@pytest.mark.parametrize("scaling", ["standardize", "center"])
@pytest.mark.parametrize("name", ["iris", "wine"])
def test_kmo_and_bartlett_match_r(name, scaling):
    frame, expected = reference(name)
    found, expected = adequacy(fit(frame, scaling=scaling)), expected["standardized"]
    assert found.kmo == pytest.approx(expected["kmo"], rel=1e-9)
    assert found.bartlett_chi2 == pytest.approx(expected["bartlett_chi2"], rel=1e-9)
    assert found.bartlett_df == expected["bartlett_df"]


def test_bartletts_p_is_the_chi_squared_tail():
    found = adequacy(fit(np.random.default_rng(0).standard_normal((80, 5))))
    assert found.bartlett_p == pytest.approx(stats.chi2.sf(found.bartlett_chi2, 10))
    assert found.bartlett_p > 0.05


def test_each_variables_kmo_compares_its_correlations_with_those_of_regression_residuals():
    values = planted(60, 4, rank=2)
    partial = []
    for other in 1, 2, 3:
        rest = np.column_stack([np.ones(60), np.delete(values, [0, other], axis=1)])
        residuals = values[:, [0, other]] - rest @ np.linalg.lstsq(rest, values[:, [0, other]])[0]
        partial.append(np.corrcoef(residuals.T)[0, 1])
    plain = np.square(np.corrcoef(values.T)[0, 1:]).sum()
    assert adequacy(fit(values)).kmo_by_variable.iloc[0] == pytest.approx(plain / (plain + np.square(partial).sum()))


def test_exactly_uncorrelated_variables_get_the_limiting_values():
    found = adequacy(fit(np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])))
    assert (found.kmo, found.bartlett_p) == pytest.approx((0.5, 1))


@pytest.mark.parametrize(
    ("values", "cause"),
    [(planted(10, 30), "more rows than variables"), (planted(50, 3)[:, [0, 1, 2, 0]], "exact combination")],
)
def test_says_why_it_does_not_apply(values, cause):
    with pytest.raises(DataError, match=cause):
        adequacy(fit(values))
