"""The result in words."""

from typing import NamedTuple

import numpy as np

from pca_core.analysis.influence import Influence, shares_of
from pca_core.dataset import Floats, Positions
from pca_core.phrases import counted, listed, percent, shortened
from pca_core.reading.transposing import NAMES_THE_VARIABLES
from pca_core.result import Result
from pca_core.view import View

DRIVERS = 3
STRONG = 0.6
"""A variable drives a component if its weight is at least this share of the largest."""


class DominantRow(NamedTuple):
    row: int
    """Its position in the dataset."""
    sentence: str


def variance_sentence(result: Result) -> str:
    keep = "keeps" if result.k == 1 else "keep"
    return (
        f"{counted(result.k, 'component')} {keep} {percent(result.variance_kept)} of the variance in "
        f"{counted(len(result.rows), 'row')} × {counted(len(result.variables), 'variable')}"
    )


def driving_variables(weights: Floats) -> Positions:
    """The strongest few. If strong ones pull both ways, both ways are among them: the contrast is the finding."""
    strong = _strongest_first(weights)
    top = strong[:DRIVERS].copy()
    opposed = strong[weights[strong] * np.sign(weights[top[0]]) < 0]
    if len(opposed) and opposed[0] not in top:
        top[-1] = opposed[0]
    return top


def _strongest_first(weights: Floats) -> Positions:
    size = np.abs(weights)
    strong = np.flatnonzero(size >= STRONG * size.max())
    return strong[np.argsort(-size[strong].round(12), kind="stable")]


def drivers(result: Result, component: int) -> str:
    """'rises with a and b, and falls with c'."""
    weights = result.model.axes([component])[:, 0]
    strong, top = _strongest_first(weights), driving_variables(weights)
    if len(strong) == len(weights) > DRIVERS and weights.min() * weights.max() > 0:
        return f"{'rises' if weights[0] > 0 else 'falls'} with all {len(weights):,} variables together"
    parts = [
        f"{verb} with {listed([shortened(result.variables[at], 32) for at in chosen], DRIVERS)}"
        for verb, chosen in (("rises", top[weights[top] > 0]), ("falls", top[weights[top] < 0]))
        if len(chosen)
    ]
    others = ", among others" if len(strong) > len(top) else ""
    return ", and ".join(parts) + others


def driver_sentences(result: Result, view: View | None = None) -> list[str]:
    """What drives the first two components."""
    title = (view or View()).title
    return [f"{title(at)} {drivers(result, at)}." for at in range(1, min(result.model.rank, 2) + 1)]


def missing_sentence(result: Result) -> str | None:
    """How many rows and cells missing values touched."""
    whole, parts = result.decomposition.complete, []
    if whole.dropped_rows:
        parts.append(f"{counted(whole.dropped_rows, 'row')} left out ({counted(whole.dropped_cells, 'empty cell')})")
    if whole.filled_cells:
        parts.append(f"{counted(whole.filled_cells, 'cell')} filled in across {counted(whole.filled.sum(), 'row')}")
    return f"Missing values: {'; '.join(parts)}." if parts else None


def outside_columns(result: Result) -> list[str]:
    """Those that stayed out of the PCA, other than the ones that name its rows and variables."""
    no_samples = [name for name, reason in result.dataset.not_samples.items() if reason != NAMES_THE_VARIABLES]
    return [name for name in [*no_samples, *result.verdicts] if name != result.label]


def preparation_sentences(result: Result) -> list[str]:
    """In brief, what did not go into the analysis as it stood in the file. `notices` has the reasons."""
    outside = outside_columns(result)
    transforms = ", then ".join(map(str, result.recipe.transforms))
    sentences = [
        missing_sentence(result),
        transforms and f"Transformed: {transforms}.",
        outside and f"Not in the PCA: {listed([shortened(name, 20) for name in outside], 4)}.",
        *result.decomposition.spectrum.notices,
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str) and sentence]


def remarks(result: Result) -> str:
    """The small print under the headline: the preparation, and what limited k."""
    return " ".join([*preparation_sentences(result), *result.k_notices])


def dominant_row(result: Result) -> DominantRow | None:
    """The row that supplies most of PC1, if one does. Among a handful of rows, half is no surprise."""
    shares, n = shares_of(result.decomposition.leading_scores(1)[:, 0]), len(result.rows)
    at = int(shares.argmax())
    if n < 4 or shares[at] <= (1 / 2 if n >= 8 else 2 / 3):
        return None
    return DominantRow(int(result.rows[at]), Influence(1, result.rows[[at]], shares[at]).sentence(result))


def headline(result: Result) -> list[str]:
    """The variance kept, what drives it, and any missing values or dominating row."""
    dominant = dominant_row(result)
    sentences = [f"{variance_sentence(result)}.", *driver_sentences(result), missing_sentence(result)]
    return [*filter(None, sentences), *([dominant.sentence] if dominant else [])]
