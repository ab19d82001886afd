"""Each variable's mean and spread, and what scaling does to them."""

from typing import NamedTuple

import numpy as np

from pca_core.analysis.lessons.excerpts import CORNER, Corner, corner
from pca_core.dataset import Floats
from pca_core.result import Result

MOST_BINS = 30
FEW = 6


class Distribution(NamedTuple):
    name: str
    mean: float
    variance: float
    sd: float
    first: Floats
    """The values of the first rows."""
    edges: Floats
    counts: Floats

    def bell(self) -> tuple[Floats, Floats]:
        """The normal curve with this mean and standard deviation, in rows per bin."""
        z = np.linspace(-3.2, 3.2, 65)
        peak = self.counts.sum() * (self.edges[1] - self.edges[0]) / (self.sd * np.sqrt(2 * np.pi))
        return self.mean + self.sd * z, peak * np.exp(-(z**2) / 2)


class Shares(NamedTuple):
    """Each variable's share of the total variance."""

    before: Floats
    after: Floats

    @property
    def loudest(self) -> int:
        """The variable with the largest variance before scaling."""
        return int(self.before.argmax())

    @property
    def digits(self) -> int:
        """How many decimals a percentage needs to show an even share."""
        return max(0, int(np.log10(len(self.before))) - 1)


def distributions(result: Result, start: int) -> list[Distribution]:
    """Over all fitted rows: of every variable if there are few, or else of four from `start` on or at the end."""
    p = len(result.variables)
    count = p if p <= FEW else CORNER
    return [_distribution(result, at) for at in range(max(0, min(start, p - count)), min(start + count, p))]


def summary(found: list[Distribution]) -> Corner:
    values = np.array([[one.mean, one.variance, one.sd] for one in found]).T
    return corner(values, ["mean", "variance", "standard deviation"], [one.name for one in found], len(found))


def variance_shares(result: Result) -> Shares:
    before, after = result.decomposition.moments.sd**2, result.decomposition.sd**2
    return Shares(before / before.sum(), after / after.sum())


def scaling_terms(result: Result, most: int) -> Corner:
    """What is subtracted from each variable, and what it is then divided by."""
    preparation = result.model.preparation
    return corner(np.array([preparation.center, preparation.scale]), ["subtract", "divide by"], result.variables, most)


def _distribution(result: Result, at: int) -> Distribution:
    moments = result.decomposition.moments
    values, mean, sd = moments.values[:, at], float(moments.mean[at]), float(moments.sd[at])
    counts, edges = np.histogram(values - mean, _bins(values, mean))
    return Distribution(result.variables[at], mean, sd**2, sd, values[:CORNER], edges + mean, counts.astype(np.float64))


def _bins(values: Floats, mean: float) -> Floats | int:
    """Ratings and small counts get one bin for each whole number, even where a few gaps were filled in."""
    count, (low, high) = int(np.clip(np.sqrt(len(values)), 3, MOST_BINS)), np.round([values.min(), values.max()])
    if high - low < count and np.mean(values == values.round()) > 0.8:
        return np.asarray(low - mean - 0.5 + np.arange(high - low + 2))
    return count
