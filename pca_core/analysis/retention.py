"""How many components to keep: five rules side by side, and one recommendation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pca_core.analysis.parallel import ParallelAnalysis, parallel_analysis
from pca_core.dataset import Floats, Mask
from pca_core.phrases import counted, listed, number, percent
from pca_core.progress import Progress, silent
from pca_core.result import Result
from pca_core.solving.counting import DEFAULT_SHARE, enough_for

ELBOW_AMONG = 20
FEWEST_ROWS = 5
UNEVEN = 4
"""Variances differ widely where the largest is over this many times their lower quartile."""


class Rule(NamedTuple):
    name: str
    k: int
    meaning: str
    remark: str = ""
    """'or more' where the computed components ran out, 'or 6' where one is borderline."""


@dataclass(frozen=True, eq=False)
class Retention:
    rules: tuple[Rule, ...]
    recommended: Rule
    reason: str
    alternative: int | None
    """The k that takes in the borderline components too."""
    parallel: ParallelAnalysis
    broken_stick: Floats
    """The share of the variance that the broken stick asks of each component. Kaiser's rule asks for their mean."""
    logarithmic: bool
    """Whether the elbow is that of the eigenvalues' logarithms."""

    @property
    def k(self) -> int:
        """The recommendation, as a k that can be applied."""
        return max(self.recommended.k, 1)

    @property
    def headline(self) -> str:
        if not self.recommended.k:
            return "No component stands clear of noise"
        return f"Keep {counted(self.k, 'component')}"


def retention(result: Result, progress: Progress = silent) -> Retention:
    """Depends on neither k nor flips."""
    shares, dimensions = result.decomposition.ratios, result.decomposition.dimensions
    stick = np.cumsum(1 / np.arange(dimensions, 0, -1))[::-1] / dimensions
    parallel, variances = parallel_analysis(result, progress), result.decomposition.sd**2
    unevenness = float(variances.max() / np.quantile(variances, 0.25, method="lower"))
    bend, logarithmic = _elbow_rule(shares[shares > 0], unevenness > UNEVEN)
    shuffling = _parallel_rule(parallel)
    by_share, *by_size = _size_rules(shares, stick)
    rules = (by_share, bend, *by_size, shuffling)
    if objection := _against_shuffling(result, unevenness):
        return Retention(rules, bend, objection, None, parallel, stick, logarithmic)
    alternative = parallel.borderline[-1] if parallel.borderline and parallel.borderline[-1] > 1 else None
    return Retention(rules, shuffling, _shuffling_sentence(parallel), alternative, parallel, stick, logarithmic)


def elbow(heights: Floats) -> int:
    """How many of these descending heights come before the one that lies farthest below the chord across them."""
    return max(int((np.linspace(heights[0], heights[-1], len(heights)) - heights).argmax()), 1)


def _elbow_rule(shares: Floats, uneven: bool) -> tuple[Rule, bool]:
    """Where variances differ widely, one huge eigenvalue hides the later bend that logarithms show."""
    shares = shares[: max(ELBOW_AMONG, 2 * int(np.searchsorted(shares.cumsum(), 0.5)))]
    plain, logged = elbow(shares), elbow(np.log(shares))
    meaning = "Components before the point where the scree plot bends most"
    if uneven and logged > plain:
        return Rule("Elbow", logged, f"{meaning}, here on a log scale."), True
    return Rule("Elbow", plain, f"{meaning}."), False


def _size_rules(shares: Floats, stick: Floats) -> list[Rule]:
    def rule(name: str, keeps: Mask, meaning: str) -> Rule:
        k = int(np.cumprod(keeps).sum())
        return Rule(name, k, meaning, "or more" * (k == len(shares) < len(stick)))

    enough = f"The fewest components that keep {percent(DEFAULT_SHARE)} of the variance."
    average = "Components with an eigenvalue above the average one, which is 1 for tall standardized data."
    pieces = "Components that carry more than they would if the variance were broken into random pieces."
    return [
        rule(
            f"{percent(DEFAULT_SHARE)} of variance", np.arange(len(shares)) < enough_for(DEFAULT_SHARE, shares), enough
        ),
        rule("Kaiser", shares > (1 + 1e-9) * stick.mean(), average),
        rule("Broken stick", shares > (1 + 1e-9) * stick[: len(shares)], pieces),
    ]


def _parallel_rule(parallel: ParallelAnalysis) -> Rule:
    meaning = "Components that beat 95% of tables with shuffled columns. Within 5% of that mark is borderline."
    close = parallel.borderline
    remark = f"{'or' if len(close) == 1 else 'to'} {close[-1]}" if close else ""
    return Rule("Parallel analysis", parallel.sure, meaning, remark)


def _against_shuffling(result: Result, unevenness: float) -> str | None:
    if result.decomposition.dimensions == 1:
        return "The data has only one."
    if len(result.rows) < FEWEST_ROWS:
        return "That is where the scree plot bends. There are too few rows to rely on parallel analysis."
    if unevenness > UNEVEN:
        return (
            f"That is where the scree plot bends. Parallel analysis is not the guide here: the variables' variances "
            f"differ {number(unevenness, 2)}-fold or more, and it then misses real structure."
        )
    return None


def _shuffling_sentence(parallel: ParallelAnalysis) -> str:
    sure, close = parallel.sure, parallel.borderline
    which = {0: "None carries", 1: "PC1 carries"}.get(sure, f"The first {sure} carry")
    sentence = f"{which} clearly more variance than shuffled columns give."
    if len(close) == 1:
        margin = float(parallel.observed[sure] / parallel.threshold[sure]) - 1
        how = f"{'passes' if margin > 0 else 'falls short'} by {percent(abs(margin))}"
        return f"{sentence} PC{close[0]} is borderline: it {how}, so keep it only if it makes sense."
    return sentence + f" {listed([f'PC{at}' for at in close])} are borderline, within 5% of the mark." * bool(close)
