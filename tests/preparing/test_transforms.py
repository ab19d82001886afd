import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import savgol_filter
from scipy.stats import zscore

from pca_core import Transform, fit
from tests.references import svd_pca

COUNTS = np.random.default_rng(0).negative_binomial(2, 0.02, (12, 40)).astype(float)
LOG_CPM = np.log2(COUNTS / COUNTS.sum(axis=1, keepdims=True) * 1e6 + 1)
TOP = np.sort(np.argsort(LOG_CPM.var(axis=0))[-15:])
RNA = [Transform("cpm"), Transform("log"), Transform("top", count=15)]


@pytest.mark.parametrize(
    ("transforms", "expected"),
    [
        ([Transform("log", base=10, offset=0.5)], np.log10(COUNTS + 0.5)),
        (RNA, LOG_CPM[:, TOP]),
        ([Transform("snv")], zscore(COUNTS, axis=1, ddof=1)),
        ([Transform("savgol", window=7, derivative=1)], savgol_filter(COUNTS, 7, 2, deriv=1)),
    ],
)
def test_transforms_come_before_scaling_for_fitted_and_new_rows(transforms, expected):
    result, scores = fit(COUNTS, transforms=transforms, scaling="center", k=3), svd_pca(expected)[2][:, :3]
    assert_allclose(result.scores, scores, atol=1e-9)
    assert_allclose(result.transform(COUNTS[:2]), scores[:2], atol=1e-9)


@pytest.mark.parametrize("scaling", ["standardize", "unit-rows"])
@pytest.mark.parametrize(("transforms", "columns"), [(RNA, TOP), ([Transform("snv")], slice(None))])
def test_reconstruction_returns_to_original_units(transforms, columns, scaling):
    assert_allclose(
        fit(COUNTS, transforms=transforms, scaling=scaling, k=11).reconstruct(), COUNTS[:, columns], atol=1e-7
    )
