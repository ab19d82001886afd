"""Rows that shape a component by themselves."""

from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats, Positions
from pca_core.phrases import counted, listed, percent, shortened
from pca_core.result import Result
from pca_core.view import View

NOTABLE = 0.25
FALSE_ALARMS = 0.01
"""The chance that an ordinary table has any row that counts as extreme."""


class Influence(NamedTuple):
    component: int
    rows: Positions
    """Positions in the dataset, the most extreme first."""
    share: float
    """Of the component's variance that they supply."""

    @property
    def creates(self) -> bool:
        return self.share > 0.5

    def sentence(self, result: Result, view: View | None = None) -> str:
        names = [shortened(name, 40 if len(self.rows) == 1 else 30) for name in result.row_names(self.rows[:3])]
        who = f"One row, {names[0]}, supplies"
        if len(self.rows) > 1:
            who = f"{counted(len(self.rows), 'extreme row')} ({listed(names + [''] * (len(self.rows) - 3))}) supply"
        return f"{who} {percent(self.share)} of {(view or View()).title(self.component)}."


def shares_of(scores: Floats) -> Floats:
    """Each fitted row's share of the variance of the component that has these scores."""
    return np.asarray(scores**2 / (scores @ scores))


def influences(result: Result) -> list[Influence]:
    """The kept components that owe over a quarter of their variance to rows too extreme for chance."""
    from scipy.special import betainccinv

    n, found = len(result.rows), []
    if n < 4:
        return []
    extreme = betainccinv(0.5, (n - 2) / 2, FALSE_ALARMS / (n * result.k)) * (n - 1) / n
    for component, scores in enumerate(result.decomposition.leading_scores(result.k).T, 1):
        shares = shares_of(scores)
        at = np.flatnonzero(shares > extreme)
        at = at[np.argsort(-shares[at], kind="stable")]
        if len(at) and shares[at[0]] > 0.5:
            at = at[:1]
        if (share := float(shares[at].sum())) > NOTABLE:
            found.append(Influence(component, result.rows[at], min(share, 1.0)))
    return found
