"""Which rows lie beyond the limits, and which variables put them there."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from pca_core.analysis.outliers import Limits, fitted_limits
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.phrases import counted, listed, number, percent, shortened
from pca_core.result import Result

DISTANCES = {"t2": "T²", "q": "Q"}


@dataclass(frozen=True, eq=False)
class Screening:
    """The fitted rows against their limits. Positions count among the fitted rows."""

    t2: Floats
    q: Floats
    limits: Limits
    alpha: float
    excess: Floats

    @classmethod
    def of(cls, result: Result, alpha: float = 0.01) -> Self:
        t2, q, limits = np.asarray(result.t2), np.asarray(result.q), fitted_limits(result, alpha)
        return cls(t2, q, limits, alpha, limits.excess(t2, q))

    @property
    def beyond(self) -> Positions:
        return np.flatnonzero(self.excess > 1)

    def farthest(self, count: int) -> Positions:
        top = np.argpartition(-self.excess, min(count, len(self.excess) - 1))[:count]
        return top[np.argsort(-self.excess[top], kind="stable")]

    def worse(self, at: int) -> str:
        """The distance, 't2' or 'q', on which this row lies farther out."""
        return "q" if self.excess[at] > self.t2[at] / self.limits.t2 else "t2"

    @property
    def headline(self) -> str:
        n, count = len(self.excess), len(self.beyond)
        if not count:
            return f"None of the {counted(n, 'row')} lies beyond a limit"
        chance = n * (1 - (1 - self.alpha) ** (1 if self.limits.q is None else 2))
        expected = f"about {chance:,.0f}" if chance > 0.5 else "hardly any"
        verb = "lies" if count == 1 else "lie"
        return f"{count:,} of {counted(n, 'row')} {verb} beyond a limit, where chance would put {expected}"

    def sentence(self, at: int) -> str:
        """'T² is 0.4 times its limit and Q is 2.1 times its limit.'"""
        pairs = ("T²", self.t2[at], self.limits.t2), ("Q", self.q[at], self.limits.q)
        parts = [
            f"{name} is {number(value / limit)} times its limit" if value > limit else f"{name} is within its limit"
            for name, value, limit in pairs
            if limit
        ]
        return f"{'; '.join(parts)}."


def culprits(result: Result, row: int) -> pd.DataFrame:
    """Each variable's part in the T² and Q of a fitted row, given by its position in the dataset.

    `t2` and `q` add up to those distances. `value`, `mean` and `rebuilt` are in the units after the transforms.
    """
    at = int(np.searchsorted(result.rows, row))
    if at == len(result.rows) or result.rows[at] != row:
        raise DataError(f"Row {row} is not in the fit. Give the position of a fitted row, from 0.")
    model, moments = result.model, result.decomposition.moments
    prepared, axes = result.decomposition.prepared(slice(at, at + 1))[0], model.vectors[:, : model.k]
    residuals, value = model.residuals(prepared), moments.values[at]
    parts = {"t2": prepared * (axes @ (prepared @ axes / model.eigenvalues[: model.k])), "q": residuals**2}
    units = {"value": value, "mean": moments.mean, "rebuilt": value - residuals * model.preparation.scale}
    return pd.DataFrame(parts | units, list(result.variables))


def leading_culprits(table: pd.DataFrame, distance: str, count: int) -> pd.DataFrame:
    """The largest parts of 't2' or 'q': their `share`, the `value`, and the value that was `expected`."""
    top, total = table.nlargest(count, distance), table[distance].sum() or 1.0
    expected = top["mean" if distance == "t2" else "rebuilt"]
    return pd.DataFrame({"share": top[distance] / total, "value": top["value"], "expected": expected})


def culprit_sentence(table: pd.DataFrame, distance: str) -> str:
    top = leading_culprits(table, distance, 3)
    top = top[top["share"] >= top["share"].iloc[0] / 3]
    names = [
        f"{'high' if it['value'] > it['expected'] else 'low'} {shortened(str(name))}" for name, it in top.iterrows()
    ]
    share = float(top["share"].sum())
    if share < 0.25:
        return f"Its {DISTANCES[distance]} is spread over many variables, led by {listed(names)}."
    return (
        f"{percent(share) if share < 0.995 else 'About all'} of its {DISTANCES[distance]} comes from {listed(names)}."
    )
