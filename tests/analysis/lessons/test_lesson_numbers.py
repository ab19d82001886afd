from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pca_core import DataError, fit
from pca_core.analysis.lessons import covariance, distances, eigen, excerpts, failures, projecting, race, spread
from pca_core.recipe import SCALINGS, Transform
from tests.references import planted, reference, standardized, svd_pca

SHAPES = pytest.mark.parametrize("shape", [(60, 7), (12, 40)], ids=["tall", "wide"])
DIVISORS = pytest.mark.parametrize(("divisor", "ddof"), [("n-1", 1), ("n", 0)])


def test_a_corner_knows_the_size_and_labels_of_the_whole():
    corner = excerpts.data_corner(fit(planted(30, 9), excluded_rows=[1]))
    assert (corner.shape, corner.values.shape) == ((29, 9), (4, 4))
    assert corner.rows == ["row 1", "row 3", "row 4", "row 5"]


def test_cells_hide_rounding_noise_but_not_small_variables():
    values = np.array([[4.0, -3e-16, 2.5e-7, 12345.6], [-1e-17, 1e-16, -1e-8, 2.0]])
    assert excerpts.corner(values, "ab", "wxyz").cells() == [
        ["4.00", "0.00", "2.5e−07", "12,346"],
        ["0.00", "0.00", "−1e−08", "2"],
    ]


def test_long_names_break_between_words():
    assert excerpts.name_lines("sepal length (cm)", 9) == ["sepal", "length (cm)"]
    assert excerpts.name_lines("total_phenols", 9) == ["total_", "phenols"]
    assert excerpts.name_lines("PC1", 9) == ["PC1"]


def test_a_sample_of_rows_is_bounded_and_takes_in_a_lone_outlier():
    values = planted(5000, 3)
    values[1234] = 500
    rows = excerpts.some_rows(fit(values), 100)
    assert len(set(rows)) == 100
    assert 1234 in rows


def test_distances_match_scipy_and_bunch_as_dimensions_are_added():
    values = planted(40, 30)
    found = distances.own_bunching(fit(values))
    for count, near, far in zip(found.dimensions, found.near, found.far, strict=True):
        between = pdist(standardized(values)[:, :count])
        assert [near, far] == pytest.approx(np.quantile(between, [0.05, 0.95]) / between.mean())
    noise = distances.noise_bunching(4)
    assert noise.far[0] - noise.near[0] > 2
    assert noise.far[-1] - noise.near[-1] == pytest.approx(2 * 1.645 / np.sqrt(2 * 1000), rel=0.1)


def test_a_bell_has_its_variables_moments_and_its_histograms_area():
    values = planted(400, 8)
    found = spread.distributions(fit(values), 6)
    assert [one.name for one in found] == [f"column_{at}" for at in range(5, 9)]
    last, (x, y) = found[-1], found[-1].bell()
    assert (last.mean, last.variance) == pytest.approx((values[:, -1].mean(), values[:, -1].var(ddof=1)))
    assert np.trapezoid(y, x) == pytest.approx(400 * np.diff(last.edges)[0], rel=0.01)


def test_proline_swamps_the_wine_until_it_is_standardized():
    frame, _ = reference("wine")
    shares = spread.variance_shares(fit(frame))
    assert frame.columns[shares.loudest] == "proline"
    assert shares.before == pytest.approx((frame.var() / frame.var().sum()).to_numpy())
    assert shares.after == pytest.approx(1 / 13)


@SHAPES
@DIVISORS
def test_covariances_and_eigenvalues_match_numpy(shape, divisor, ddof):
    values = planted(*shape)
    result, expected = fit(values), np.cov(standardized(values).T, ddof=ddof)
    assert covariance.covariance(result, [5, 2], divisor) == pytest.approx(expected[np.ix_([5, 2], [5, 2])])
    assert eigen.eigenvalues(result, divisor) == pytest.approx(np.linalg.eigvalsh(expected)[::-1], abs=1e-12)
    found = eigen.evidence(result, divisor)
    assert found.first.values[:, 1] == pytest.approx((expected @ result.components["PC1"].to_numpy())[:4])
    assert max(found.equation_gap, found.orthogonality_gap) < 1e-12


def test_the_evidence_would_expose_a_wrong_eigenvector():
    result = fit(planted(60, 7))
    wrong = replace(result, model=replace(result.model, vectors=result.model.vectors + 0.01))
    found = eigen.evidence(wrong, "n-1")
    assert min(found.equation_gap, found.orthogonality_gap) > 1e-3


@given(st.integers(0, 1000), st.sampled_from(list(SCALINGS)), st.floats(0, 180))
def test_no_line_captures_more_than_pc1_and_the_residuals_take_the_rest(seed, scaling, angle):
    result = fit(planted(25, 4, seed=seed), scaling=scaling)
    pair, points = covariance.subspace(result, (3, 1)), result.decomposition.prepared()[:, [3, 1]]
    unit = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    along, best = covariance.captured(pair, np.array([angle, pair.angle]))
    assert along == pytest.approx(np.var(points @ unit, ddof=1))
    assert pair.total - along == pytest.approx(np.sum((points - np.outer(points @ unit, unit)) ** 2) / 24)
    assert along <= best + 1e-12
    assert np.roots([1, -pair.total, np.linalg.det(pair.matrix)]).max() == pytest.approx(best)
    assert pair.determinant == pytest.approx(np.linalg.det(pair.matrix))


def test_the_first_pair_is_related_but_no_copy():
    a, b, c = np.random.default_rng(0).standard_normal((3, 200))
    result = fit(np.column_stack([c, a, 2 * a, a + 0.7 * b]))
    assert covariance.telling_pair(result) == (1, 3)
    assert covariance.with_third(result, (1, 3)) == (1, 3, 0)
    with pytest.raises(DataError, match="needs two variables"):
        covariance.telling_pair(fit(a[:, None]))


def test_the_first_pair_avoids_variables_that_one_row_dominates():
    a, b, c, d = np.random.default_rng(0).standard_normal((4, 300))
    c[0] = d[0] = 35
    assert covariance.telling_pair(fit(np.column_stack([c, d, a, a + 1.2 * b]))) == (2, 3)


def test_flattening_is_a_pca_of_three_variables_with_k_2():
    values = planted(50, 3)
    result = fit(values)
    _, components, scores = svd_pca(standardized(values))
    flat = projecting.flattened(standardized(values), covariance.subspace(result, (0, 1, 2)))
    assert flat == pytest.approx(scores[:, :2] @ components[:, :2].T)


@SHAPES
def test_what_is_rebuilt_and_what_is_lost_add_up_to_the_data(shape):
    values = planted(*shape)
    result = fit(values, k=2, flips=[1])
    again, lost = projecting.rebuilt_corners(result, 3)
    assert again.values + lost.values == pytest.approx(values[:4, :3])
    _, original, rebuilt = projecting.rebuilt(result)
    kept = 1 - (original - rebuilt).var(axis=0) / values.var(axis=0)
    assert projecting.kept_by_variable(result) == pytest.approx(kept)
    assert projecting.lost_share(result) == pytest.approx(1 - kept.mean())
    assert projecting.worst_kept(result) == kept.argmin()


def test_a_transformed_table_is_rebuilt_in_its_original_units():
    values = np.exp(planted(20, 4))
    result = fit(values, k=4, transforms=[Transform("log")])
    assert projecting.rebuilt(result).original == pytest.approx(values)
    assert not projecting.rebuilt_corners(result, 3)[1].values.any()


@SHAPES
def test_three_solvers_reach_the_svds_answer_and_power_iteration_closes_in(shape):
    values = planted(*shape)
    found, (eigenvalues, components, _) = race.race(fit(values)), svd_pca(standardized(values))
    assert [lap.solver for lap in found.laps] == ["eigen", "sklearn", "power"]
    for lap in found.laps:
        assert lap.spectrum.eigenvalues[:3] == pytest.approx(eigenvalues[:3])
        assert lap.spectrum.vectors[:, :3] == pytest.approx(components[:, :3], abs=1e-8)
    assert found.shape == shape
    assert found.digits >= 8
    path = found.convergence
    assert path.converged
    assert (np.diff(path.errors) < 0).all()
    assert path.weights[-1] == pytest.approx(path.target, abs=1e-8)


def test_the_solvers_race_on_a_bounded_part_of_a_large_table():
    assert race.race(fit(planted(260, 300))).shape == (200, 300)


def test_each_generated_sample_fails_in_the_way_it_claims():
    plain, curved, outlier, groups = failures.failures()
    assert plain.result.variance_kept < 0.6
    assert curved.result.variance_kept < 0.7
    assert abs(outlier.result.model.vectors[:, 0] @ outlier.rival[1]) < np.cos(np.radians(45))
    expected = LinearDiscriminantAnalysis().fit(groups.result.dataset.numbers, groups.marked).coef_[0]
    assert groups.rival[1] == pytest.approx(expected / np.linalg.norm(expected))
    assert abs(groups.result.model.vectors[:, 0] @ groups.rival[1]) < 0.1


def test_ratings_get_one_bar_for_each_answer():
    ratings = np.random.default_rng(0).integers(1, 6, (400, 2))
    found = spread.distributions(fit(ratings), 0)[0]
    assert found.edges == pytest.approx(np.arange(0.5, 6))
    assert found.counts.tolist() == np.bincount(ratings[:, 0])[1:].tolist()
