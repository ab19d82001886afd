import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from pca_core import fit
from pca_core.analysis.compression import compression, compression_sentence, rebuilt_rows, row_table, variable_errors
from pca_core.analysis.denoising import Denoising
from pca_core.errors import DataError
from pca_core.recipe import SCALINGS, Transform
from tests.references import planted, reference, standardized

WINE = reference("wine")[0]


def test_error_against_k_is_that_of_rebuilding_the_prepared_table():
    z, table = standardized(WINE), compression(fit(WINE))
    for k in 1, 5, 12:
        pca = PCA(k, svd_solver="full").fit(z)
        error = np.square(z - pca.inverse_transform(pca.transform(z))).sum() / np.square(z).sum()
        assert table.loc[k, "lost"] == pytest.approx(error)


@pytest.mark.parametrize(
    ("choices", "numbers"),
    [
        ({"scaling": "center"}, 178 * 3 + 13 * 3 + 13),
        ({}, 178 * 3 + 13 * 3 + 26),
        ({"scaling": "unit-rows", "transforms": (Transform("snv"),)}, 178 * 3 + 13 * 3 + 13 + 178 * 3),
    ],
)
def test_stored_size_counts_all_that_rebuilding_needs(choices, numbers):
    table = compression(fit(WINE, **choices))
    assert table.loc[3, "numbers"] == numbers
    assert table.loc[3, "size"] == pytest.approx(numbers / WINE.size)


def test_the_sentence_admits_when_nothing_is_saved():
    assert compression_sentence(fit(WINE, k=2)) == "2 components take 18% of the space and lose 45% of the variance"
    assert "no less space than the table (108%) and lose 0%" in compression_sentence(fit(WINE, k=13))


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("transforms", [(), (Transform("log"), Transform("top", count=9))])
def test_errors_per_variable_are_in_original_units(scaling, transforms):
    result = fit(WINE, scaling=scaling, transforms=transforms, k=3, flips=(2,), excluded_rows=(0, 7))
    original = WINE.drop([0, 7])[list(result.variables)]
    squares = (result.reconstruct() - original) ** 2
    errors = variable_errors(result)
    np.testing.assert_allclose(errors["rmse"], np.sqrt(squares.mean()))
    np.testing.assert_allclose(errors["lost"], squares.mean() / original.var(ddof=0))


def test_a_large_offset_does_not_blur_the_share_lost():
    np.testing.assert_allclose(variable_errors(fit(WINE + 1e8, k=3)), variable_errors(fit(WINE, k=3)), rtol=1e-5)


def test_a_missing_cell_stays_empty_and_counts_for_no_error():
    gappy = WINE.copy()
    gappy.iloc[:20, 0] = np.nan
    result = fit(gappy, k=3)
    first = row_table(result, 0).iloc[0]
    assert np.isnan(first["original"]) and np.isfinite(first["rebuilt"])
    expected = np.sqrt(((result.reconstruct() - gappy) ** 2).mean())
    np.testing.assert_allclose(variable_errors(result)["rmse"], expected)


def test_an_excluded_row_is_rebuilt_by_the_model_of_the_others():
    pca = PCA(2, svd_solver="full").fit(WINE.iloc[1:])
    rebuilt = row_table(fit(WINE, scaling="center", k=2, excluded_rows=(0,)), 0)["rebuilt"]
    np.testing.assert_allclose(rebuilt, np.asarray(pca.inverse_transform(pca.transform(WINE.iloc[:1])))[0])


def test_after_a_derivative_both_sides_are_in_its_units():
    result = fit(planted(30, 15), transforms=(Transform("savgol", window=5, derivative=1),), k=15)
    original, rebuilt = rebuilt_rows(result, np.arange(3))
    np.testing.assert_allclose(original, rebuilt, atol=1e-9)
    with pytest.raises(DataError, match="derivative"):
        Denoising(result, result.variables, 0.1)


def test_denoising_is_a_pca_of_the_noisy_rows_and_does_best_at_the_planted_rank():
    clean = planted(300, 40, rank=3, noise=0)
    result = fit(clean, scaling="center")
    denoising = Denoising(result, result.variables, 0.03)
    noisy = denoising.noisy(np.arange(300))
    assert (noisy - clean).std() == pytest.approx(0.03 * np.ptp(clean), rel=0.03)
    np.testing.assert_array_equal(denoising.noisy(np.array([7]))[0], noisy[7])
    pca = PCA(3, svd_solver="full").fit(noisy)
    expected = np.sqrt(np.mean((pca.inverse_transform(pca.transform(noisy)) - clean) ** 2))
    assert denoising.errors[3] == pytest.approx(expected)
    assert denoising.errors.idxmin() == 3
    assert denoising.errors[40] == pytest.approx(denoising.error_before)
    assert "cuts the error" in denoising.sentence(3)
    assert "loses more detail than noise" in denoising.sentence(1)


def test_noise_keeps_a_logarithm_defined_and_passes_over_gaps():
    counts = pd.DataFrame(np.random.default_rng(0).poisson(2, (60, 10)).astype(float))
    counts.iloc[::5, 2] = np.nan
    result = fit(counts, transforms=(Transform("log"),))
    assert np.isfinite(Denoising(result, result.variables, 0.5).errors).all()
