"""A model with its rows: every table of a finished analysis, computed when first asked for."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pca_core.blocks import blocks
from pca_core.dataset import Dataset, Floats, Positions, Verdict
from pca_core.decomposition import Decomposition
from pca_core.frames import Table
from pca_core.model import Model, component_names
from pca_core.phrases import counted, percent, shortened
from pca_core.preparing.columns import verdict_notices
from pca_core.preparing.labels import given_labels, label_column, row_index, row_names
from pca_core.recipe import Recipe, Role

NOTEBOOK_COMPONENTS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Components are numbered from 1. Each access gives a new table, so changing one changes nothing here."""

    dataset: Dataset
    recipe: Recipe
    model: Model
    decomposition: Decomposition
    verdicts: dict[str, Verdict]
    """Every column that is not a variable, bar those that a transform passed over."""
    k_notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return (
            f"Result({counted(len(self.rows), 'row')}, {counted(len(self.variables), 'variable')}, "
            f"scaling={self.recipe.scaling!r}, k={self.k}, {percent(self.variance_kept, 1)} of the variance)"
        )

    def _repr_html_(self) -> str:
        """In a notebook: the headline, the leading kept components with their heaviest variables, and the notices."""
        table = pd.DataFrame(
            {
                "eigenvalue": self.eigenvalues.map("{:.4g}".format),
                "variance": self.explained_ratio.map("{:.1%}".format),
                "cumulative": self.cumulative_ratio.map("{:.1%}".format),
            }
        ).head(min(self.k, NOTEBOOK_COMPONENTS))
        table["largest loadings"] = [
            ", ".join(f"{shortened(self.variables[at])} ({column[at]:+.2g})" for at in np.argsort(-abs(column))[:3])
            for column in self.loading_values(range(1, len(table) + 1)).T
        ]
        notices = "".join(f"<li>{html.escape(notice)}</li>" for notice in self.notices)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>PCA of {counted(len(self.rows), "row")} × '
            f"{counted(len(self.variables), 'variable')}</b> (scaling: {self.recipe.scaling}): k = {self.k} keeps "
            f"{percent(self.variance_kept, 1)} of the variance.</p>{table.to_html(border=0)}<ul>{notices}</ul></div>"
        )

    @property
    def k(self) -> int:
        return self.model.k

    @property
    def most_components(self) -> int:
        """The largest k that can be asked for: the rank, or min(n−1, p) while only leading components are known."""
        return self.decomposition.dimensions if self.model.eigenvalues[-1] > 0 else self.model.rank

    @property
    def full_rank(self) -> bool:
        """Whether the kept components leave nothing of a fitted row."""
        return self.k >= self.most_components

    @property
    def variables(self) -> tuple[str, ...]:
        return self.model.preparation.variables

    @property
    def rows(self) -> Positions:
        """Where each fitted row stands in the dataset, ascending."""
        return self.decomposition.complete.rows

    @cached_property
    def label(self) -> str | None:
        """The column that names the rows."""
        return label_column(self.verdicts)

    @cached_property
    def index(self) -> "pd.Index[Any]":
        """Of the fitted rows."""
        index = row_index(self.dataset, self.label)
        return index if len(self.rows) == len(index) else index[self.rows]

    def row_names(self, rows: Positions | Sequence[int]) -> list[str]:
        """What to call these rows of the dataset on a screen: their label, or 'row 1', 'row 2'..."""
        return row_names(given_labels(self.dataset, self.label), rows)

    @property
    def set_aside(self) -> dict[str, str]:
        """Each column that is not a variable, with the reason."""
        return {
            name: reason if role is Role.ASIDE else f"{role}: {reason}"
            for name, (role, reason) in self.verdicts.items()
        }

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """All that was set aside, filled in or doubted, and why."""
        excluded = self.recipe.excluded_rows
        rows = [f"Excluded {counted(len(excluded), 'row')} by choice."] if excluded else []
        return (
            *self.dataset.notices,
            *verdict_notices(self.verdicts),
            *rows,
            *self.decomposition.notices,
            *self.k_notices,
        )

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        eigenvalues = self.model.eigenvalues
        return pd.Series(eigenvalues, component_names(range(1, len(eigenvalues) + 1)), name="eigenvalue", copy=True)

    @property
    def explained_ratio(self) -> "pd.Series[float]":
        return (self.eigenvalues / self.model.total_variance).rename("explained_ratio")

    @property
    def cumulative_ratio(self) -> "pd.Series[float]":
        return self.explained_ratio.cumsum().clip(upper=1).rename("cumulative_ratio")

    @property
    def variance_kept(self) -> float:
        """The share of the variance on the k kept components."""
        return self.share_of(self.model.kept)

    def share_of(self, numbers: Sequence[int]) -> float:
        """The share of the variance on these components together."""
        return min(float(self.model.eigenvalues[self.model.positions(numbers)].sum() / self.model.total_variance), 1.0)

    @property
    def components(self) -> pd.DataFrame:
        """Unit eigenvectors."""
        return self._by_variable(self.model.axes(self.model.kept))

    @property
    def loadings(self) -> pd.DataFrame:
        """Components x √eigenvalue."""
        return self._by_variable(self.loading_values(self.model.kept))

    def loading_values(self, numbers: Sequence[int]) -> Floats:
        return self.model.axes(numbers) * np.sqrt(self.model.eigenvalues[self.model.positions(numbers)])

    @property
    def correlations(self) -> pd.DataFrame:
        """Of each variable with each component's scores."""
        return self._by_variable(self.loading_values(self.model.kept) / self.decomposition.sd[:, None])

    @property
    def variable_contributions(self) -> pd.DataFrame:
        """Percent of each component."""
        return 100 * self.components**2

    @property
    def variable_cos2(self) -> pd.DataFrame:
        return self.correlations**2

    @property
    def scores(self) -> pd.DataFrame:
        return self.scores_on(self.model.kept)

    def scores_on(self, numbers: Sequence[int]) -> pd.DataFrame:
        """Scores on any computed components, whatever k is."""
        return pd.DataFrame(self.score_values(numbers), self.index, component_names(numbers), copy=False)

    def score_values(self, numbers: Sequence[int], rows: slice | Positions = slice(None)) -> Floats:
        """Scores as an array; `rows` counts among the fitted rows."""
        positions = self.model.positions(numbers)
        scores = self.decomposition.leading_scores(max(numbers, default=0))[rows][:, positions]
        scores[:, self.model.signs(numbers) < 0] *= -1
        return scores

    def excluded_scores(self, numbers: Sequence[int]) -> tuple[Positions, Floats]:
        """The excluded rows that can be projected, and their scores."""
        rows = np.array(self.recipe.excluded_rows, dtype=np.intp)
        scores = self.model.project(self.input_values(rows), numbers)
        placed = np.isfinite(scores).all(axis=1)
        return rows[placed], scores[placed]

    def input_values(self, rows: Positions) -> Floats:
        """These rows of the dataset as read, in the columns that the model takes."""
        return self.dataset.cells(rows, self.model.preparation.inputs)

    @property
    def row_cos2(self) -> pd.DataFrame:
        """The share of each row's squared distance from the centre that each component shows."""
        squares = self.scores**2
        distance = squares.to_numpy().sum(axis=1) + self._q
        return squares.div(np.where(distance > 0, distance, np.inf), axis=0)

    @property
    def t2(self) -> "pd.Series[float]":
        return pd.Series(self.model.t2(self.decomposition.leading_scores(self.k)), self.index, name="t2")

    @property
    def q(self) -> "pd.Series[float]":
        return pd.Series(self._q, self.index, name="q", copy=True)

    def transform(self, new_rows: Table) -> pd.DataFrame:
        return self.model.transform(new_rows)

    def reconstruct(self, rows: slice | Positions = slice(None)) -> pd.DataFrame:
        """The fitted rows as the k components rebuild them, in original units (after a derivative, in its units)."""
        kept = self.model.kept
        prepared = self.score_values(kept, rows) @ self.model.axes(kept).T
        restored = self.model.preparation.undo(prepared, self.decomposition.complete.values[rows])
        return pd.DataFrame(restored, self.index[rows], list(self.variables), copy=False)

    @cached_property
    def _q(self) -> Floats:
        q = np.zeros(len(self.rows))
        if self.full_rank:
            return q
        for block in blocks(len(q), len(self.variables), at_least=64):
            q[block] = self.model.q(self.decomposition.prepared(block))
        return q

    def _by_variable(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self._variable_index, component_names(self.model.kept), copy=False)

    @cached_property
    def _variable_index(self) -> "pd.Index[str]":
        return pd.Index(self.variables)
