from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_core import fit
from pca_core.analysis.rotation import varimax
from pca_core.view import View
from tests.references import planted, reference


def traits(strengths, n=400):
    """Three items for each of the traits a, b and c."""
    rng = np.random.default_rng(0)
    values = np.repeat(rng.standard_normal((n, 3)) * strengths, 3, axis=1) + rng.standard_normal((n, 9))
    return pd.DataFrame(values, columns=[f"{trait}{item}" for trait in "abc" for item in "123"])


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_varimax_matches_r(name):
    frame, expected = reference(name)
    assert_allclose(varimax(fit(frame, k=3)).loadings, expected["standardized"]["varimax_loadings"], rtol=1e-5)


@pytest.mark.parametrize(("n", "p", "k"), [(60, 12, 5), (15, 200, 4), (3, 2, 1), (40, 6, 6)])
@pytest.mark.parametrize("scaling", ["standardize", "center"])
def test_rotation_keeps_the_fit_and_gives_uncorrelated_unit_scores(n, p, k, scaling):
    result = fit(planted(n, p), k=k, scaling=scaling, flips=(1,))
    rotation = varimax(result)
    assert rotation.converged
    assert rotation.explained_ratio.is_monotonic_decreasing
    assert rotation.explained_ratio.sum() == pytest.approx(result.variance_kept)
    assert_allclose(rotation.scores.cov(), np.eye(k), atol=1e-9)
    assert_allclose(rotation.scores @ rotation.loadings.T, result.scores @ result.components.T, atol=1e-9)


def test_flips_change_nothing():
    plain, flipped = (varimax(fit(planted(60, 12), k=4, flips=flips)) for flips in [(), (1, 3)])
    assert_allclose(flipped.loadings, plain.loadings, atol=1e-12)
    assert_allclose(flipped.scores, plain.scores, atol=1e-12)


def test_two_standardized_variables_leave_their_symmetric_start():
    loadings = varimax(fit(planted(50, 2, noise=3), k=2)).loadings.abs()
    assert sorted(loadings.idxmax(axis=1)) == ["RC1", "RC2"]
    assert loadings.max(axis=1).min() > 0.9


def test_a_name_follows_its_trait_when_a_refit_reorders_the_components():
    before, after = varimax(fit(traits([3, 2, 1]), k=3)), varimax(fit(traits([1, 2, 3]), k=3))
    view = View(rotated_names=((3, before.markers[0], "Warmth"),))
    assert before.titles(view) == ["RC1 · Warmth", "RC2", "RC3"]
    assert after.titles(view) == ["RC1", "RC2", "RC3 · Warmth"]
    for item in "a1", "a2", "a3":
        assert after.given_names(replace(view, rotated_names=((3, item, "Warmth"),))) == {3: "Warmth"}


def test_a_rotated_name_labels_neither_another_k_nor_an_unrotated_component():
    view = View(rotated=True, rotated_names=((3, "a1", "Warmth"),))
    assert varimax(fit(traits([3, 2, 1]), k=2)).titles(view) == ["RC1", "RC2"]
    assert view.title(1) == "PC1"
