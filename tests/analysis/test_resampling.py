import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import fit
from pca_core.analysis.resampling import refit
from tests.references import planted


@pytest.mark.parametrize("scaling", ["standardize", "center", "minmax", "pareto", "robust"])
@pytest.mark.parametrize("shape", [(12, 12_000), (12, 12), (60, 12)])
def test_a_refit_on_repeated_rows_is_the_fit_of_the_table_with_those_rows(shape, scaling):
    values, rows = planted(*shape), np.random.default_rng(0).integers(shape[0], size=shape[0])
    found = refit(values, rows, scaling, np.ones(shape[1]), 11)
    expected = fit(values[rows], scaling=scaling, k=3).model
    assert_allclose(found.eigenvalues, expected.eigenvalues[:11], atol=1e-10 * expected.total_variance)
    assert_allclose(np.abs(found.vectors[:, :3].T @ expected.vectors[:, :3]), np.eye(3), atol=1e-8)
    assert_allclose([found.mean, found.scale], [expected.preparation.center, expected.preparation.scale], atol=1e-12)
