"""The worked 3 x 3 example, as tutorials print it."""

import numpy as np
import pytest

from pca_core import fit, read
from pca_core.analysis.lessons import covariance, eigen, excerpts, projecting, spread
from pca_core.samples import SAMPLES

DIVISORS = pytest.mark.parametrize(
    ("divisor", "diagonal", "eigenvalues"), [("n", 0.67, [1.52, 0.48, 0]), ("n-1", 1, [2.28, 0.72, 0])]
)


@pytest.fixture(scope="module")
def result():
    return fit(read(SAMPLES["textbook"].path))


def rounded(values):
    return np.round(values, 2).tolist()


def test_means_deviations_and_the_first_standardized_row(result):
    assert excerpts.data_corner(result).values.tolist() == [[1, 2, 4], [4, 1, 2], [5, 4, 8]]
    means, _, deviations = spread.summary(spread.distributions(result, 0)).values
    assert rounded(means) == [3.33, 2.33, 4.67]
    assert rounded(deviations) == [2.08, 1.53, 3.06]
    assert excerpts.prepared_corner(result).cells()[0] == ["−1.12", "−0.22", "−0.22"]


@DIVISORS
def test_the_divisor_sets_the_diagonal_and_the_eigenvalues(result, divisor, diagonal, eigenvalues):
    assert rounded(covariance.covariance_corner(result, divisor).values.diagonal()) == [diagonal] * 3
    assert rounded(eigen.eigenvalues(result, divisor)) == eigenvalues
    assert rounded(projecting.score_covariance(result, divisor).values) == np.diag(eigenvalues[:2]).tolist()


@DIVISORS
def test_pc1_and_its_scores_are_the_same_under_either_divisor(result, divisor, diagonal, eigenvalues):
    solved = covariance.subspace(result, (0, 1, 2), divisor)
    assert rounded(solved.eigenvalues) == eigenvalues
    assert rounded(solved.vectors[:, 0]) == [0.42, 0.64, 0.64]
    assert rounded(eigen.evidence(result, divisor).first.values[:, 0]) == [0.42, 0.64, 0.64]
    assert rounded(result.decomposition.prepared() @ solved.vectors[:, 0]) == [-0.75, -0.98, 1.74]
    assert rounded(projecting.scores_corner(result).values[:, 0]) == [-0.75, -0.98, 1.74]
