"""How distances between rows bunch together as dimensions are added."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pca_core.analysis.lessons.excerpts import Corner, some_rows, z_scores
from pca_core.dataset import Floats, Positions
from pca_core.result import Result

ROWS = 180
NOISE_DIMENSIONS = 1000
QUANTILES = (0.05, 0.95)


class Bunching(NamedTuple):
    """Distances between pairs of rows in the first so many columns, as multiples of their mean."""

    dimensions: Positions
    near: Floats
    far: Floats
    """Nine pairs in ten lie between `near` and `far`."""
    rows: int

    def table(self, most: int = 4) -> Corner:
        at = np.unique(np.linspace(0, len(self.dimensions) - 1, most).round().astype(np.intp))
        heads = [f"{count:,}" for count in self.dimensions[at]]
        return Corner(np.array([self.far[at], self.near[at]]), ["far pair", "near pair"], heads, (2, len(at)))


def bunching(values: Floats) -> Bunching:
    dimensions = np.unique(np.geomspace(1, values.shape[1], 16).round().astype(np.intp))
    products, pairs, bands = np.zeros((len(values), len(values))), np.triu_indices(len(values), 1), []
    for start, stop in pairwise([0, *dimensions]):
        products += values[:, start:stop] @ values[:, start:stop].T
        lengths = products.diagonal()
        distances = np.sqrt((lengths[:, None] + lengths - 2 * products)[pairs].clip(0))
        bands.append(np.quantile(distances, QUANTILES) / (distances.mean() or 1))
    near, far = np.transpose(bands)
    return Bunching(dimensions, near, far, len(values))


def own_bunching(result: Result) -> Bunching:
    """Among the fitted rows, standardized so that each added variable counts as much as the last."""
    return bunching(z_scores(result, range(len(result.variables)), some_rows(result, ROWS)))


def noise_bunching(variables: int) -> Bunching:
    """Among rows of independent random numbers, in at least as many dimensions as the data has."""
    return bunching(np.random.default_rng(0).standard_normal((ROWS, max(variables, NOISE_DIMENSIONS))))
