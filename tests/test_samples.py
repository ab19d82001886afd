import pytest
from numpy.testing import assert_allclose
from sklearn import datasets

from pca_core import fit, read
from pca_core.samples import SAMPLES


@pytest.mark.parametrize("key", ["iris", "wine", "breast-cancer", "digits"])
def test_samples_are_scikit_learns(key):
    original = getattr(datasets, f"load_{key.replace('-', '_')}")(as_frame=True).data
    ours, theirs = fit(read(SAMPLES[key].path)), fit(original)
    assert ours.variables == theirs.variables
    assert_allclose(ours.scores, theirs.scores, atol=1e-9)
