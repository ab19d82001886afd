"""Held-out predictions, and what they say: scores, the confusion matrix and a verdict."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pca_core.analysis.targets import Target
from pca_core.dataset import Floats
from pca_core.phrases import counted, decimals, percent, shortened

ALL_VARIABLES = 0
"""In place of k: the model that gets every variable and no PCA."""
CLEARLY = 2.0
"""How many standard errors make a difference between two models."""
BEYOND_CHANCE = 2.5
"""Stricter, since the best of many models is held against chance."""


@dataclass(frozen=True, eq=False)
class Predictions:
    """The score is accuracy for classes and R² for a quantity: in both cases 1 minus the rows' mean loss."""

    target: Target
    predicted: dict[int, NDArray[Any]]
    """For each k that was tried, and `ALL_VARIABLES`: each row's prediction from the folds that it is not in."""
    learner: str
    folds: int
    variables: int
    notices: tuple[str, ...]

    @property
    def measure(self) -> str:
        return "Accuracy" if self.target.classes else "R²"

    @cached_property
    def scores(self) -> pd.DataFrame:
        """For each k: the `score` and its standard `error`."""
        counts = pd.Index([k for k in self.predicted if k != ALL_VARIABLES], name="k")
        errors = [_standard_error(self._losses(self.predicted[k])) for k in counts]
        return pd.DataFrame({"score": [self.score(k) for k in counts], "error": errors}, counts)

    def score(self, k: int = ALL_VARIABLES) -> float:
        return float(1 - self._losses(self.predicted[k]).mean())

    @property
    def chance(self) -> float:
        """The score of always guessing the commonest class, or the mean."""
        return float(1 - self._losses(self._guess).mean())

    def nearest(self, k: int) -> int:
        """The k that was tried which is closest to this one."""
        return int(min(self.scores.index, key=lambda tried: abs(tried - k)))

    def confusion(self, k: int = ALL_VARIABLES) -> pd.DataFrame:
        """Counts of rows: true classes down, predicted ones across."""
        classes = self.target.classes
        counts = np.bincount(self.target.values * len(classes) + self.predicted[k], minlength=len(classes) ** 2)
        return pd.DataFrame(counts.reshape(len(classes), -1), pd.Index(classes, name="class"), classes)

    def report(self, k: int = ALL_VARIABLES) -> pd.DataFrame:
        """Per class: `precision` (NaN if it is never predicted), `recall`, `f1` and `rows`."""
        confusion = self.confusion(k)
        right, called, rows = np.diag(confusion), confusion.to_numpy().sum(axis=0), confusion.to_numpy().sum(axis=1)
        precision = right / np.where(called > 0, called, np.nan)
        columns = {"precision": precision, "recall": right / rows, "f1": 2 * right / (called + rows), "rows": rows}
        return pd.DataFrame(columns, confusion.index)

    def written(self, score: float) -> str:
        return percent(score, 1) if self.target.classes else decimals(score, 3)

    @cached_property
    def beats_chance(self) -> bool:
        return any(
            self._lead(guesses, self._guess) > BEYOND_CHANCE or self._wins_throughout(guesses)
            for guesses in self.predicted.values()
        )

    def headline(self, k: int) -> str:
        column = shortened(self.target.column)
        if not self.beats_chance:
            return f"No model predicts {column} clearly better than guessing"
        lead = self._lead(self.predicted[k], self.predicted[ALL_VARIABLES])
        side = "better than" if lead > 0 else "worse than"
        verdict = side if abs(lead) > CLEARLY else f"perhaps {side}" if abs(lead) > 1 else "about as well as"
        everything = f"all {self.variables:,} variables" if self.variables > 1 else "the one variable"
        return f"{counted(k, 'component')} {'predicts' if k == 1 else 'predict'} {column} {verdict} {everything}"

    def sentences(self, k: int) -> list[str]:
        """The numbers behind the headline, and how many components are enough."""
        own, full, chance = (self.written(score) for score in (self.score(k), self.score(), self.chance))
        numbers = f"{self.measure} on held-out rows: {own} at k = {k}, {full} with all variables, {chance} by guessing."
        if not self.beats_chance:
            return [numbers]
        close = self.score() - _standard_error(self._losses(self.predicted[ALL_VARIABLES]))
        if not len(enough := self.scores.index[self.scores["score"] >= close]):
            return [numbers, "No k that was tried comes within a standard error of all variables."]
        return [numbers, f"The first k to come within a standard error of all variables is {enough[0]}."]

    @cached_property
    def _guess(self) -> NDArray[Any]:
        values = self.target.values
        return np.full(len(values), np.bincount(values).argmax() if self.target.classes else values.mean())

    def _losses(self, guesses: NDArray[Any]) -> Floats:
        values = self.target.values
        return np.asarray(guesses != values if self.target.classes else (guesses - values) ** 2 / values.var(), float)

    def _lead(self, guesses: NDArray[Any], others: NDArray[Any]) -> float:
        """By how many standard errors of the row-by-row difference `guesses` beat `others`."""
        gains = self._losses(others) - self._losses(guesses)
        return float(gains.mean() / max(_standard_error(gains), 1e-4))  # a difference too small to print is none

    def _wins_throughout(self, guesses: NDArray[Any]) -> bool:
        """A few far rows swell the standard error of even a perfect model's lead, so the rows also get a vote each."""
        own, guessed = self._losses(guesses), self._losses(self._guess)
        votes = np.sign(guessed - own)
        return bool(own.mean() < guessed.mean() / 2 and votes.sum() > BEYOND_CHANCE * np.sqrt(votes @ votes))


def _standard_error(losses: Floats) -> float:
    return float(losses.std(ddof=1) / np.sqrt(len(losses)))
