import numpy as np
import pytest
from scipy.spatial import procrustes

from pca_core import fit
from pca_core.analysis.sensitivity import aligned, sensitivity
from pca_core.recipe import SCALINGS, Transform
from tests.references import planted, reference


@pytest.mark.parametrize("scaling", ["standardize", "unit-rows"])
def test_agreement_is_that_of_separate_fits_with_the_same_rows_and_transforms(scaling):
    wine, choices = reference("wine")[0], {"excluded_rows": (4, 9), "transforms": (Transform("log"),), "k": 2}
    result = fit(wine, scaling=scaling, flips=(2,), **choices)
    found = sensitivity(result)
    assert found.projections[0].scaling == scaling
    assert {projection.scaling for projection in found.projections} == set(SCALINGS)
    for projection in found.projections:
        other = fit(wine, scaling=projection.scaling, **choices)
        _, turned, disparity = procrustes(result.scores, other.scores)
        assert projection.agreement == pytest.approx(1 - disparity)
        assert projection.points == pytest.approx(turned / np.linalg.norm(turned) * np.sqrt(176))
        assert projection.share == pytest.approx(other.variance_kept)


def test_a_turned_mirrored_and_resized_picture_is_the_same_picture():
    target = planted(30, 2)
    assert aligned(7 * target @ np.array([[0.6, 0.8], [0.8, -0.6]]) + 3, target)[1] == pytest.approx(1)


def test_the_headline_names_the_scalings_that_change_the_picture():
    assert sensitivity(fit(reference("wine")[0])).headline == "The picture changes under pareto, center and unit-rows"


def test_a_scaling_that_leaves_no_variance_is_reported_and_the_rest_are_shown():
    found = sensitivity(fit(np.arange(1.0, 9)[:, None] * [1, 2, 4]))
    assert len(found.projections) == 5
    assert found.notes[0].startswith("There is no picture under unit-rows")


def test_a_table_large_both_ways_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr("pca_core.analysis.sensitivity.LARGE_SIDE", 10)
    found = sensitivity(fit(planted(800, 20, rank=2)))
    assert found.notes == ("The other scalings were fitted on a random 500 of the 800 rows.",)
    assert len(found.rows) == len(found.projections[1].points) == 500
