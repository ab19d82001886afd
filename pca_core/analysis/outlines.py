"""Ellipses and hulls around groups of points in a plane."""

import numpy as np

from pca_core.dataset import Floats, Mask

LEVEL = 0.95
FEWEST_FOR_ELLIPSE = 10
"""An honest ellipse for three points is 33 standard deviations in radius; small groups get hulls."""


def ellipse_radius(n: int, kind: str) -> float:
    """In standard deviations: around where new points fall ('prediction'), or around the mean ('confidence')."""
    f_quantile = (n - 2) / 2 * ((1 - LEVEL) ** (-2 / (n - 2)) - 1)  # of F(2, n − 2), in closed form
    of_mean = 2 * (n - 1) / (n * (n - 2)) * f_quantile
    return float(np.sqrt(of_mean * (n + 1 if kind == "prediction" else 1)))


def outline(points: Floats, kind: str) -> Floats:
    """A closed path around these points (rows x 2)."""
    if kind == "hull" or len(points) < FEWEST_FOR_ELLIPSE:
        return _hull(points)
    variances, axes = np.linalg.eigh(np.cov(points.T))
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]) * ellipse_radius(len(points), kind)
    return np.asarray(points.mean(axis=0) + (circle * np.sqrt(variances.clip(0))) @ axes.T)


def inside(points: Floats, path: Floats) -> Mask:
    """Which points lie within a closed path, by the even-odd rule that a lasso uses."""
    within = np.asarray(((points >= path.min(axis=0)) & (points <= path.max(axis=0))).all(axis=1))
    near = np.flatnonzero(within)
    near = near[np.argsort(points[near, 1])]
    x, y = points[near].T
    odd = np.zeros(len(near), bool)
    for (x0, y0), (x1, y1) in zip(path, np.roll(path, 1, axis=0), strict=True):
        band = slice(*np.searchsorted(y, sorted([y0, y1])))
        odd[band] ^= x[band] < x0 + (y[band] - y0) * (x1 - x0) / (y1 - y0)
    within[near] = odd
    return within


def _hull(points: Floats) -> Floats:
    from scipy.spatial import ConvexHull, QhullError

    try:
        corners = points[ConvexHull(points).vertices]
    except QhullError:  # fewer than three points, or all on a line
        corners = points[np.lexsort(points.T)[[0, -1]]]
    return np.vstack([corners, corners[:1]])
