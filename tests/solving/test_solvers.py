import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pca_core import fit
from pca_core.recipe import SCALINGS, SOLVERS
from pca_core.solving import power
from tests.references import planted, reference, standardized, svd_pca

every_solver = pytest.mark.parametrize("solver", SOLVERS)


@every_solver
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("name", ["iris", "wine"])
def test_matches_r(name, scaling, solver):
    frame, figures = reference(name)
    expected, result = figures["scalings"][scaling], fit(frame, scaling=scaling, k=3, solver=solver)
    rtol = 1e-6 if solver == "power" else 1e-8
    assert_allclose(result.eigenvalues, expected["eigenvalues"], rtol)
    assert_allclose(result.components, expected["components"], rtol)
    assert_allclose(result.scores[: len(expected["scores_first_rows"])], expected["scores_first_rows"], rtol)
    assert not result.notices


@every_solver
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(9000, 20), (12, 3000), (15, 15), (16, 15), (2, 5), (30, 1)])
def test_matches_a_full_svd(shape, order, solver):
    values = np.array(planted(*shape), order=order)
    eigenvalues, components, scores = svd_pca(standardized(values))
    result = fit(values, k=4, solver=solver)
    assert_allclose(result.eigenvalues, eigenvalues, 1e-8)
    assert_allclose(result.components, components[:, :4], atol=1e-8)
    assert_allclose(result.scores, scores[:, :4], atol=1e-7)


@every_solver
@pytest.mark.parametrize("shape", [(200, 12), (12, 200)])
@pytest.mark.parametrize("scaling", ["standardize", "center"])
def test_collinear_columns_give_exact_zeros_and_orthonormal_components(shape, scaling, solver):
    values = planted(*shape, rank=3, noise=0)
    result = fit(values, k=8, solver=solver, scaling=scaling)
    assert result.k == 3
    assert "only 3 components" in result.notices[-1]
    assert (result.eigenvalues[3:] == 0).all()
    vectors = result.model.vectors
    assert_allclose(vectors.T @ vectors, np.eye(vectors.shape[1]), atol=1e-9)
    assert_allclose(result.reconstruct(), values, atol=1e-8)


@every_solver
@pytest.mark.parametrize("shape", [(5000, 6), (20, 300)])
def test_a_huge_offset_costs_no_accuracy(shape, solver):
    values = planted(*shape) + 1.7e9
    assert_allclose(fit(values, scaling="center", solver=solver).eigenvalues, svd_pca(values)[0], 1e-6)


@every_solver
@pytest.mark.parametrize("at", [0, 3, 40])
@pytest.mark.parametrize("unit", [1, 1000])
def test_timestamps_beside_ordinary_columns(at, unit, solver):
    seconds = 1.7e9 + np.sort(np.random.default_rng(1).uniform(0, 365 * 86400, 3000))
    ordinary = planted(3000, 40)
    result = fit(np.insert(ordinary, at, seconds * unit, axis=1), scaling="center", solver=solver)
    assert_allclose(result.eigenvalues, svd_pca(np.c_[seconds * unit, ordinary])[0], 1e-6)


@pytest.mark.parametrize("shape", [(500, 8), (8, 500)])
def test_auto_turns_to_an_svd_where_squaring_would_blur(shape):
    values = planted(*shape, rank=2, noise=1e-7)
    result = fit(values)
    assert result.decomposition.spectrum.route == "SVD"
    assert_allclose(result.eigenvalues, svd_pca(standardized(values))[0], 1e-6)


def test_large_on_both_sides_computes_only_what_k_needs():
    values = planted(1100, 1050, rank=20)
    eigenvalues, components, _ = svd_pca(standardized(values))
    result = fit(values, k=12)
    assert result.decomposition.spectrum.route == "Lanczos iteration"
    assert_allclose(result.eigenvalues, eigenvalues[:12], 1e-9)
    assert_allclose(result.components, components[:, :12], atol=1e-8)
    assert_allclose(result.explained_ratio, eigenvalues[:12] / 1050, 1e-9)
    assert fit(values, k=0.95).k == np.searchsorted(np.cumsum(eigenvalues) / 1050, 0.95) + 1


def test_power_iteration_says_when_it_has_not_converged(monkeypatch):
    monkeypatch.setattr(power, "MAX_STEPS", 3)
    assert any("did not converge for PC1" in notice for notice in fit(planted(50, 6), solver="power").notices)


@every_solver
@pytest.mark.parametrize("seed", range(5))
def test_rounding_does_not_decide_the_sign_of_a_tie(seed, solver):
    assert (fit(planted(40, 2, seed=seed), solver=solver).components.iloc[0] > 0).all()


@given(st.integers(3, 30), st.integers(2, 30), st.integers(0, 10**6), st.sampled_from(list(SCALINGS)))
def test_scores_are_uncorrelated_and_rebuild_the_data(n, p, seed, scaling):
    values = planted(n, p, seed=seed) * 10.0 ** np.random.default_rng(seed).uniform(-2, 2, p)
    result = fit(values, scaling=scaling, k=1.0)
    kept = result.eigenvalues[: result.k]
    assert_allclose(np.atleast_2d(np.cov(result.scores.T)), np.diag(kept), atol=1e-9 * kept.iloc[0])
    assert_allclose(result.explained_ratio.sum(), 1)
    assert_allclose(result.reconstruct(), values, atol=1e-4 * np.abs(values).max())
    assert_allclose(result.transform(values), result.scores, atol=1e-9 * np.sqrt(kept.iloc[0]))
