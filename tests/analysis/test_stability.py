import numpy as np
import pytest
from scipy import stats

from pca_core import DataError, fit
from pca_core.analysis import bootstrap
from pca_core.analysis.stability import doubts, matched, stability, stability_sentence, ties
from tests.references import planted, reference


def gaussian(n, variances, seed=0):
    return np.random.default_rng(seed).standard_normal((n, len(variances))) * np.sqrt(variances)


def test_intervals_cover_the_true_eigenvalues_and_loadings(monkeypatch):
    monkeypatch.setattr(bootstrap, "MOST_ROUNDS", 80)
    variances, turn = np.array([16.0, 4, 1]), np.array([[6, 2, 3], [-3, 6, 2], [-2, -3, 6]]) / 7
    eigenvalues, loadings = [], []
    for seed in range(50):
        found = stability(fit(gaussian(200, variances, seed) @ turn, scaling="center"))
        eigenvalues.append((found.eigenvalues["low"] < variances) & (variances < found.eigenvalues["high"]))
        true = turn.T * np.sqrt(variances)
        loadings.append((found.loadings_low < true) & (true < found.loadings_high))
    assert 0.89 <= np.mean(eigenvalues) <= 0.99
    assert 0.89 <= np.mean(loadings) <= 0.99


@pytest.mark.parametrize("scaling", ["standardize", "center", "pareto"])
def test_drawing_batches_gives_the_intervals_that_drawing_rows_does(monkeypatch, scaling):
    result = fit(planted(4000, 4, rank=3), scaling=scaling)
    batched = stability(result)
    monkeypatch.setattr(bootstrap, "BATCHED_ROWS", 10**9)
    plain = stability(result)
    assert "batches" in batched.method and "batches" not in plain.method
    widths = [(found.eigenvalues["high"] - found.eigenvalues["low"]).to_numpy() for found in (batched, plain)]
    assert widths[0] == pytest.approx(widths[1], rel=0.25)
    assert batched.loadings_low.to_numpy() == pytest.approx(plain.loadings_low.to_numpy(), abs=0.03)


def test_swapped_and_mirrored_components_are_matched():
    axes = np.linalg.qr(planted(6, 6)).Q
    order, cosines = matched(axes[:, :2], axes[:, [3, 1, 0]] * [1, -1, 1])
    assert order.tolist() == [2, 1]
    assert cosines == pytest.approx([1, -1])


def test_intervals_are_seeded_and_follow_a_flip():
    wine = reference("wine")[0]
    plain, flipped = stability(fit(wine)), stability(fit(wine, flips=(2,)))
    assert plain.eigenvalues.equals(flipped.eigenvalues)
    assert flipped.loadings_low["PC2"].to_numpy() == pytest.approx(-plain.loadings_high["PC2"].to_numpy())
    assert stability_sentence(fit(wine), plain).startswith("In another sample of rows, PC1 and PC2 should come back;")


def test_on_wide_data_intervals_hold_their_eigenvalue_and_noise_is_not_steady(monkeypatch):
    monkeypatch.setattr(bootstrap, "MOST_ROUNDS", 50)
    result = fit(planted(30, 2500, rank=1), k=3)
    found = stability(result)
    table = found.eigenvalues
    assert ((table["low"] < table["eigenvalue"]) & (table["eigenvalue"] < table["high"])).all()
    assert stability_sentence(result, found).endswith(", PC1 should come back; PC2 and PC3 may not come back")
    assert np.abs(result.model.vectors[:, 0]).argmax() in found.variables
    assert len(found.loadings_low) == len(found.variables) <= 2000


def test_a_subsample_is_declared(monkeypatch):
    monkeypatch.setattr(bootstrap, "ROUND_CELLS", 1000)
    assert "subsample of 250 of the 600 rows" in stability(fit(planted(600, 4))).method


def test_equal_eigenvalues_are_nearly_always_called_too_close_and_distinct_ones_never():
    found = [ties(fit(gaussian(300, [20, 5, 5, 1], seed), scaling="center", k=3)) for seed in range(100)]
    assert 0.9 <= np.mean([runs == [range(2, 4)] for runs in found]) < 1
    assert all(runs in ([], [range(2, 4)]) for runs in found)


def test_a_k_that_splits_a_tie_is_pointed_out():
    (doubt,) = doubts(fit(gaussian(300, [20, 5, 5, 1]), scaling="center", k=2))
    assert doubt.sentence.startswith("PC2 and PC3 are too close to tell apart")
    assert "k = 2 cuts between them" in doubt.sentence


def test_a_tie_gives_the_p_value_that_it_rests_on():
    corners = np.tile([[1.0, 1], [1, -1], [-1, 1], [-1, -1]], (25, 1))
    (doubt,) = doubts(fit(corners * np.sqrt([1.3, 1]), scaling="center"))
    p = stats.chi2.sf(99 * np.log(2.3**2 / (4 * 1.3)), 2)
    assert f"(test of equal eigenvalues, p = {p:.2f})" in doubt.sentence


def test_tied_components_that_are_all_kept_come_back_mixed():
    result = fit(gaussian(300, [20, 5, 5, 1]), scaling="center", k=3)
    assert stability_sentence(result, stability(result)).endswith("; PC2 and PC3 should come back mixed")


def test_a_row_that_creates_a_later_component_is_named():
    values = gaussian(100, [400, 1, 0.1])
    values[17, 2] = 60
    (doubt,) = doubts(fit(values, scaling="center", k=2))
    assert doubt.sentence.startswith("One row, row 18, supplies")
    assert "of PC2" in doubt.sentence
    assert doubt.without.excluded_rows == (17,)


def test_a_handful_of_rows_is_not_resampled():
    with pytest.raises(DataError, match="at least 10"):
        stability(fit(planted(5, 3)))
