import numpy as np
import pytest

from pca_core import fit
from pca_core.analysis import parallel
from pca_core.analysis.parallel import ParallelAnalysis, parallel_analysis
from pca_core.analysis.retention import elbow, retention
from tests.references import reference


def factors(n, p, count, seed=0):
    """Each variable follows one of `count` equally strong factors."""
    rng = np.random.default_rng(seed)
    return rng.standard_normal((n, count))[:, np.arange(p) % count] + rng.standard_normal((n, p))


def test_the_rules_on_wine():
    found = retention(fit(reference("wine")[0]))
    counts = {rule.name: rule.k for rule in found.rules}
    assert counts == {"80% of variance": 5, "Elbow": 3, "Kaiser": 3, "Broken stick": 2, "Parallel analysis": 3}
    assert (found.recommended.name, found.headline) == ("Parallel analysis", "Keep 3 components")


def test_the_broken_stick_is_the_mean_of_sticks_broken_at_random():
    pieces = np.sort(np.random.default_rng(0).dirichlet(np.ones(4), 50_000))[:, ::-1]
    assert retention(fit(reference("iris")[0])).broken_stick == pytest.approx(pieces.mean(axis=0), abs=0.003)


@pytest.mark.parametrize(("heights", "k"), [([9, 8, 7, 1, 0.9, 0.8], 3), ([9, 1, 0.9], 1), ([2, 1], 1), ([1], 1)])
def test_the_elbow_keeps_what_comes_before_the_bend(heights, k):
    assert elbow(np.array(heights, dtype=float)) == k


@pytest.mark.parametrize(("n", "p", "count"), [(200, 12, 3), (500, 30, 5), (40, 200, 4)])
def test_parallel_analysis_finds_planted_components(n, p, count):
    assert [retention(fit(factors(n, p, count, seed))).k for seed in range(4)] == [count] * 4


@pytest.mark.parametrize(("n", "p"), [(100, 8), (15, 60)])
@pytest.mark.parametrize("kind", ["standard_normal", "standard_exponential"])
def test_parallel_analysis_finds_nothing_in_noise(n, p, kind):
    tables = getattr(np.random.default_rng(1), kind)((40, n, p))
    assert np.mean([parallel_analysis(fit(table)).k == 0 for table in tables]) >= 0.85


def test_with_no_structure_it_says_so_and_recommends_the_least_k():
    found = retention(fit(np.random.default_rng(0).standard_normal((200, 6))))
    assert (found.headline, found.k) == ("No component stands clear of noise", 1)


@pytest.mark.parametrize(
    ("observed", "k", "sure", "borderline"),
    [
        ([3, 1.02, 0.5, 0.4], 2, 1, [2]),
        ([3, 0.98, 0.5, 0.4], 1, 1, [2]),
        ([3, 0.98, 0.97, 0.96], 1, 1, []),
        ([3, 2, 0.8, 0.4], 2, 2, []),
    ],
)
def test_a_component_near_its_threshold_is_borderline_on_either_side(observed, k, sure, borderline):
    found = ParallelAnalysis(np.array(observed), np.ones(4), 100, "")
    assert (found.k, found.sure, list(found.borderline)) == (k, sure, borderline)


def test_where_variances_differ_widely_the_elbow_finds_what_parallel_analysis_misses():
    rng = np.random.default_rng(0)
    weights = np.zeros((3, 15))
    weights[0, :5], weights[1, 5:10], weights[2, 10:] = 30, 5, 1
    found = retention(fit(rng.standard_normal((300, 3)) @ weights + rng.normal(0, 0.1, (300, 15)), scaling="center"))
    assert found.parallel.k < 3
    assert (found.recommended.name, found.k) == ("Elbow", 3)
    assert "misses real structure" in found.reason


@pytest.mark.parametrize(
    ("n", "p", "sample"), [(900, 10, "300 of the 900 rows"), (30, 900, "100 of the 900 variables")]
)
def test_a_large_table_is_sampled_and_says_so(monkeypatch, n, p, sample):
    monkeypatch.setattr(parallel, "MOST_CELLS", 3000)
    found = parallel_analysis(fit(factors(n, p, 2)))
    assert sample in found.method
    assert found.k == 2


def test_it_repeats_reports_progress_and_leaves_the_data_alone():
    values, done = np.asfortranarray(factors(50, 6, 2)), []
    before, result = values.copy(), fit(values)
    first = parallel_analysis(result, lambda task, share: done.append(share))
    assert np.array_equal(first.threshold, parallel_analysis(result).threshold)
    assert np.array_equal(values, before)
    assert done == sorted(done) and done[-1] > 0.9


def test_a_rule_that_outruns_a_partial_spectrum_says_so(monkeypatch):
    monkeypatch.setattr("pca_core.solving.solvers.LARGE_SIDE", 50)
    found = retention(fit(factors(100, 90, 3)))
    assert (found.rules[0].k, found.rules[0].remark) == (10, "or more")
    assert found.k == 3
