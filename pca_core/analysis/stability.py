"""Whether the components would come back in another sample of rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.analysis.bootstrap import bootstrap
from pca_core.analysis.influence import influences
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.model import component_names
from pca_core.phrases import counted, listed
from pca_core.progress import Progress, silent
from pca_core.recipe import Recipe
from pca_core.result import Result
from pca_core.view import View

COMPONENTS = 10
SPARE = 3
"""Further components of each resample among which a match is sought."""
FEWEST_ROWS = 10
STRONGEST = 200
STEADY = 0.8
TIED = 0.05
"""Above this p-value, two eigenvalues may well be equal."""


@dataclass(frozen=True, eq=False)
class Stability:
    """95% bootstrap intervals for the first ten components, whatever k is."""

    eigenvalues: pd.DataFrame
    """`eigenvalue`, `low`, `high`, and `similarity`: the cosine with the component that 95% of resamples reach."""
    loadings_low: pd.DataFrame
    loadings_high: pd.DataFrame
    variables: Positions
    """Which variables those cover: all, or of over 2,000 the 200 strongest on each component."""
    method: str


class Doubt(NamedTuple):
    sentence: str
    without: Recipe | None = None
    """The recipe without the rows that cause it, if rows do."""


def stability(result: Result, progress: Progress = silent) -> Stability:
    if len(result.rows) < FEWEST_ROWS:
        raise DataError(
            f"Resampling {counted(len(result.rows), 'row')} says little about other samples. "
            f"It takes at least {FEWEST_ROWS}."
        )
    numbers = range(1, min(result.model.rank, COMPONENTS) + 1)
    axes = result.model.axes(numbers)
    variables = _strongest(axes)
    draw, rounds, method = bootstrap(result, len(numbers) + SPARE)
    eigenvalues, cosines = np.empty((2, rounds, len(numbers)))
    loadings = np.empty((rounds, len(variables), len(numbers)))
    for at in range(rounds):
        progress("Resampling the rows", at / rounds)
        drawn, vectors = draw()
        order, cosines[at] = matched(axes, vectors)
        eigenvalues[at] = drawn[order]
        loadings[at] = vectors[np.ix_(variables, order)] * np.copysign(np.sqrt(drawn[order]), cosines[at])

    # Repeated rows inflate eigenvalues, on wide data severalfold: only the spread around the median is kept.
    estimate, middle = result.model.eigenvalues[: len(numbers)], np.median(eigenvalues, axis=0)
    low, high = _interval(eigenvalues) * estimate / np.where(middle > 0, middle, estimate)
    similarity = np.quantile(np.abs(cosines), 0.05, axis=0).clip(max=1)
    names, index = component_names(numbers), [result.variables[at] for at in variables]
    table = pd.DataFrame({"eigenvalue": estimate, "low": low, "high": high, "similarity": similarity}, names)
    lows, highs = (pd.DataFrame(bound, index, names) for bound in _interval(loadings))
    return Stability(table, lows, highs, variables, method)


def matched(axes: Floats, vectors: Floats) -> tuple[Positions, Floats]:
    """For each of `axes`, which of `vectors` stands for it, and the signed cosine between the two."""
    from scipy.optimize import linear_sum_assignment

    cosines = axes.T @ vectors
    own, order = linear_sum_assignment(cosines**2, maximize=True)
    return order, cosines[own, order]


def ties(result: Result) -> list[range]:
    """Runs of neighbouring components, up to the first one dropped, whose eigenvalues may well be equal."""
    runs: list[range] = []
    for at in range(1, min(result.k + 1, result.model.rank)):
        if _p_of_equality(result, at) > TIED:
            runs.append(range(runs.pop().start if runs and at in runs[-1] else at, at + 2))
    return runs


def _p_of_equality(result: Result, number: int) -> float:
    """Of this component's eigenvalue and the next: a likelihood ratio, corrected for kurtosis, against χ²(2)."""
    first, second = result.model.eigenvalues[number - 1 : number + 1]
    scores = result.decomposition.leading_scores(min(result.k + 1, result.model.rank))
    kurtosis = np.square(scores[:, number - 1] ** 2 / first + scores[:, number] ** 2 / second).mean() / 8
    statistic = (len(scores) - 1) * np.log((first / second + 2 + second / first) / 4) / max(kurtosis, 1)
    return float(np.exp(-statistic / 2))


def doubts(result: Result, view: View | None = None) -> list[Doubt]:
    """Kept components that a few rows create, and those too close to tell apart."""
    title = (view or View()).title
    found = [
        Doubt(f"{it.sentence(result, view)} It may say nothing about the rest.", result.recipe.without_rows(it.rows))
        for it in influences(result)
        if it.creates
    ]
    for run in ties(result):
        names = f"{title(run[0])} {'and' if len(run) == 2 else 'to'} {title(run[-1])}"
        cut = f" k = {result.k} cuts between them." if result.k + 1 in run else ""
        apart, sign = ("apart", "=") if len(run) == 2 else ("apart from their neighbours", "≥")
        p = min(_p_of_equality(result, at) for at in run[:-1])
        test = f"test of equal eigenvalues, p {sign} {p:.2f}"
        found.append(Doubt(f"{names} are too close to tell {apart} ({test}): read them together.{cut}"))
    return found


def steady(result: Result, found: Stability) -> list[int]:
    """The kept components that resamples reproduce, and that are neither tied nor created by a few rows."""
    doubted = {at for run in ties(result) for at in run} | {it.component for it in influences(result) if it.creates}
    similar = found.eigenvalues["similarity"].to_numpy()[: result.k] >= STEADY
    return [at for at in (np.flatnonzero(similar) + 1).tolist() if at not in doubted]


def stability_sentence(result: Result, found: Stability) -> str:
    checked, holding = result.model.kept[: len(found.eigenvalues)], steady(result, found)
    created = {it.component for it in influences(result) if it.creates}
    # A tied run that ends within k stands apart from all other components, so the space that it spans is settled.
    mixed = [at for run in ties(result) if run[-1] in checked and created.isdisjoint(run) for at in run]
    shaky = [at for at in checked if at not in holding + mixed]
    fates = (holding, "should come back"), (mixed, "should come back mixed"), (shaky, "may not come back")
    return f"In another sample of rows, {'; '.join(f'{_span(numbers)} {fate}' for numbers, fate in fates if numbers)}"


def _span(numbers: list[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"PC{numbers[0]} to PC{numbers[-1]}"
    return listed(component_names(numbers), COMPONENTS)


def _strongest(axes: Floats) -> Positions:
    if len(axes) <= STRONGEST * COMPONENTS:
        return np.arange(len(axes))
    return np.unique(np.argpartition(-np.abs(axes), STRONGEST, axis=0)[:STRONGEST])


def _interval(draws: Floats) -> Floats:
    return np.quantile(draws, [0.025, 0.975], axis=0, method="weibull")
