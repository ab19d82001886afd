import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from pca_core.analysis.outlines import ellipse_radius, inside, outline


@pytest.mark.parametrize("n", [10, 100])
def test_ellipses_cover_95_percent(n):
    rng, mix = np.random.default_rng(0), np.array([[3, 1], [0, 0.5]])
    groups = rng.standard_normal((800, n, 2)) @ mix
    new = [inside(rng.standard_normal((20, 2)) @ mix, outline(group, "prediction")).mean() for group in groups[:300]]
    means = [inside(np.zeros((1, 2)), outline(group, "confidence"))[0] for group in groups]
    assert 0.93 < np.mean(new) < 0.97
    assert 0.93 < np.mean(means) < 0.97


def test_three_points_get_a_hull_since_their_ellipse_would_be_enormous():
    assert round(ellipse_radius(3, "prediction")) == 33
    assert len(outline(np.array([[0.0, 0], [1, 0], [0, 1]]), "prediction")) == 4
    assert outline(np.array([[0.0, 0], [2, 2], [1, 1]]), "hull").tolist() == [[0, 0], [2, 2], [0, 0]]


@given(st.integers(0, 10**6))
def test_inside_agrees_with_a_triangulation(seed):
    corners, points = np.split(np.random.default_rng(seed).standard_normal((208, 2)), [8])
    assert (inside(points, outline(corners, "hull")) == (Delaunay(corners).find_simplex(points) >= 0)).all()
