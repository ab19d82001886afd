"""How the columns outside the PCA go with its components."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.basis import Basis
from pca_core.analysis.grouping import Groups, Measure, groups_or_measure
from pca_core.analysis.roles import band
from pca_core.dataset import Floats, Positions
from pca_core.phrases import coefficient, percent, shortened
from pca_core.reading.verdicts import CONSTANT, EMPTY
from pca_core.recipe import Role
from pca_core.result import Result
from pca_core.view import NAMED_GROUPS, View

MOST_COLUMNS = 100
MOST_DISTINCT = 20_000
"""Text with more different values than this is not examined."""
NOTABLE = 0.1
ALPHA = 0.05


class Associations(NamedTuple):
    """Tables of outside columns x kept components."""

    eta_squared: pd.DataFrame
    """For groups: the share of the component's variance that lies between them."""
    correlations: pd.DataFrame
    """For numbers and dates."""
    p_values: pd.DataFrame
    """For both, by the F test."""
    unexamined: int
    """How many outside columns lie beyond the first `MOST_COLUMNS`."""


class Between(NamedTuple):
    shares: Floats
    """Eta squared, for each column of scores."""
    freedom: int
    rows: int


class Link(NamedTuple):
    column: str
    component: int
    sentence: str


def associations(basis: Basis) -> Associations:
    """Over the fitted rows in which the column has a value. Row labels and cropped parts of an axis are skipped."""
    result, scores = basis.result, basis.scores()
    skipped = {result.label, *(whole.names if (whole := band(result)) else ())}
    names = [
        name for name, verdict in result.verdicts.items() if name not in skipped and verdict not in (CONSTANT, EMPTY)
    ]
    names.sort(key=lambda name: (result.verdicts[name].role is not Role.GROUP, name not in result.dataset.verdicts))
    names = [NAMED_GROUPS, *names] if basis.view.groups else names
    eta_squared, correlations, p_values = {}, {}, {}
    for name in names[:MOST_COLUMNS]:
        column = _outside(result, basis.view, name)
        if isinstance(column, Groups) and (between := between_groups(result, scores, column)):
            eta_squared[name], p_values[name] = between.shares, _p_values(*between)
        elif isinstance(column, Measure) and (found := _with_measure(scores, column.values[result.rows])):
            correlations[name], p_values[name] = found
    eta, r, p = (
        pd.DataFrame([*rows.values()], [*rows], basis.names, float) for rows in (eta_squared, correlations, p_values)
    )
    return Associations(eta, r, p, max(len(names) - MOST_COLUMNS, 0))


def links(found: Associations, basis: Basis) -> list[Link]:
    """Each column's closest component, strongest first, where that is large and, after Bonferroni, beyond chance."""
    shares = pd.concat([found.eta_squared, found.correlations**2])
    shares = shares.where((shares >= NOTABLE) & (found.p_values * found.p_values.size < ALPHA)).dropna(how="all")
    told = []
    for name in map(str, shares.max(axis=1).sort_values(ascending=False, kind="stable").index):
        at = int(np.nanargmax(shares.loc[name].to_numpy()))
        column, title = shortened(name, 40), basis.titles[at]
        if name in found.eta_squared.index:
            sentence = f"{column} accounts for {percent(shares.loc[name].to_numpy()[at])} of {title}."
        else:
            r = found.correlations.loc[name].to_numpy()[at]
            sentence = f"{title} {'rises' if r > 0 else 'falls'} with {column} (r = {coefficient(r)})."
        told.append(Link(name, at + 1, sentence))
    return told


def _outside(result: Result, view: View, name: str) -> Groups | Measure | None:
    dataset = result.dataset
    if name in dataset.position and result.verdicts[name].role is Role.ASIDE:
        return Measure(name, dataset.values(name))
    if name in dataset.text.columns and dataset.text[name].head(5 * MOST_DISTINCT).nunique() > MOST_DISTINCT:
        return None
    return groups_or_measure(result, view, name)


def between_groups(result: Result, scores: Floats, groups: Groups) -> Between | None:
    """Rows without a group are left out, and so is one alone in its group: it would explain itself in full."""
    codes = groups.codes[result.rows] + (groups.column == NAMED_GROUPS)  # there, the unnamed rows are a group too
    rows = np.flatnonzero((codes >= 0) & (np.bincount(codes + 1)[codes + 1] > 1))
    scores, codes = _centred(scores, rows), codes[rows]
    sizes = np.bincount(codes)
    count = int(np.count_nonzero(sizes))
    if count < 2:
        return None
    sums = np.array([np.bincount(codes, column) for column in scores.T])
    shares = ((sums**2 / sizes.clip(1)).sum(axis=1) / _squares(scores)).clip(0, 1)
    return Between(shares, count - 1, len(codes))


def _with_measure(scores: Floats, values: Floats) -> tuple[Floats, Floats] | None:
    known = np.flatnonzero(np.isfinite(values))
    scores, values = _centred(scores, known), values[known]
    if len(values) < 3 or values.min() == values.max():
        return None
    values = (values - values.mean()) / np.ptp(values)
    r = (values @ scores / np.sqrt(_squares(scores) * (values @ values))).clip(-1, 1)
    return r, _p_values(r**2, 1, len(values))


def _centred(scores: Floats, rows: Positions) -> Floats:
    return scores if len(rows) == len(scores) else scores[rows] - scores[rows].sum(axis=0) / max(len(rows), 1)


def _squares(scores: Floats) -> Floats:
    squares = np.einsum("ij,ij->j", scores, scores)
    return np.where(squares > 0, squares, np.inf)


def _p_values(shares: Floats, freedom: int, count: int) -> Floats:
    from scipy.special import betainc

    return np.asarray(betainc((count - freedom - 1) / 2, freedom / 2, 1 - shares))
