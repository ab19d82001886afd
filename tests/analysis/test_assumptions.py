import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from pca_core import fit
from pca_core.analysis.assumptions import assumptions, assumptions_sentence, serious_failures
from tests.references import planted, reference


def check(result, title):
    return next(found for found in assumptions(result) if title in found.title)


def spectra(width):
    rng, axis = np.random.default_rng(0), np.arange(300)
    peaks = np.exp(-(((axis - np.array([[60], [150], [220]])) / width) ** 2) / 2)
    return rng.random((50, 3)) * [10, 1, 1] @ peaks + 0.01 * rng.standard_normal((50, 300))


def with_gaps(share):
    values = planted(200, 8, rank=2)
    values[np.random.default_rng(1).random(values.shape) < share] = np.nan
    return values


def test_ordinary_data_passes_everything():
    checks = assumptions(fit(planted(300, 10, rank=3)))
    assert [found.remedy for found in checks] == [None] * 6
    assert assumptions_sentence(checks) == "All 6 assumptions hold"


def test_wine_in_its_own_units_fails_until_the_remedy_is_applied():
    wine = reference("wine")[0]
    result = fit(wine, scaling="center")
    (failure,) = serious_failures(result)
    assert failure.evidence == "PC1 is almost entirely proline, because of its units."
    assert failure in assumptions(result)
    assert assumptions_sentence(assumptions(result)) == "Of 6 assumptions, 1 fails and 5 hold"
    assert serious_failures(fit(wine, failure.remedy.recipe)) == []


def test_variables_that_share_a_unit_are_no_serious_failure_under_center():
    rng = np.random.default_rng(0)
    expression = np.log2(1 + rng.poisson(np.exp(rng.normal(3, 2, 2000) + 0.4 * planted(12, 2000))))
    for values in spectra(20), spectra(1.5), expression, reference("iris")[0]:
        assert serious_failures(fit(values, scaling="center")) == []


def test_serious_failures_needs_no_scipy():
    code = (
        "import sys, numpy, pca_core; from pca_core.analysis.assumptions import serious_failures;"
        "result = pca_core.fit(numpy.random.default_rng(0).random((50, 3)) * [1, 1, 99], scaling='center');"
        "assert serious_failures(result) and 'scipy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("share", "rule", "verdict", "remedy"),
    [
        (0.002, "auto", "pass", None),
        (0.1, "mean", "caution", "iterative"),
        (0.1, "iterative", "caution", "drop"),
        (0.15, "drop", "fail", "iterative"),
        (0.3, "iterative", "fail", None),
    ],
)
def test_missing_values_are_judged_by_how_much_they_touch(share, rule, verdict, remedy):
    found = check(fit(with_gaps(share), missing=rule), "missing")
    assert (found.verdict, found.remedy and found.remedy.recipe.missing) == (verdict, remedy)


def test_one_gappy_variable_is_not_lost_in_the_average():
    values = planted(200, 10)
    values[:40, 3] = np.nan
    found = check(fit(pd.DataFrame(values, columns=list("abcdefghij"))), "missing")
    assert found.verdict == "caution" and found.evidence.startswith("2% of the values, and 20% of d, are filled in")


def test_a_dominating_row_fails_with_its_exclusion_as_remedy_but_is_left_to_explores_headline():
    values = planted(100, 6)
    values[40] += 100
    result = fit(values, excluded_rows=(2,))
    found = check(result, "outliers")
    assert (found.verdict, found.remedy.recipe.excluded_rows) == ("fail", (2, 40))
    assert serious_failures(result) == []


def test_a_few_rows_that_share_a_component_are_found_together():
    values = planted(300, 6)
    values[[5, 6, 7, 8]] += 60
    found = check(fit(values), "outliers")
    assert found.remedy.recipe.excluded_rows == (5, 6, 7, 8)
    assert "and 1 more" in found.evidence


def test_noise_has_too_little_correlation():
    assert check(fit(np.random.default_rng(0).standard_normal((200, 6))), "correlation").verdict == "fail"


def test_wide_data_is_short_of_rows_and_kmo_does_not_apply():
    result = fit(planted(25, 100))
    assert check(result, "rows").verdict == "caution"
    assert check(result, "correlation").verdict == "does not apply"


def test_curved_relations_are_found_and_a_logarithm_is_offered_only_where_it_helps():
    rng = np.random.default_rng(0)
    line = rng.standard_normal((300, 1))
    values = np.exp(line * [1, -1, 1, -1] + 0.1 * rng.standard_normal((300, 4)))
    found = check(fit(values), "linear")
    assert found.verdict == "caution"
    assert check(fit(values, found.remedy.recipe), "linear").verdict == "pass"
    arch = check(fit(np.hstack([line, line**2]) + 9), "linear")
    assert (arch.verdict, arch.remedy) == ("caution", None)


def test_small_gaussian_tables_seldom_raise_a_false_alarm_of_outliers_or_curves():
    checks = [assumptions(fit(planted(25, 6, seed=seed))) for seed in range(300)]
    for title in "No dominating outliers", "Roughly linear relations":
        assert np.mean([it.verdict != "pass" for found in checks for it in found if it.title == title]) <= 0.02
