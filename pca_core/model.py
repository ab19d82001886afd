"""The fitted model, apart from the rows that it was fitted on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pca_core.blocks import blocks
from pca_core.dataset import Dataset, Floats, Positions
from pca_core.errors import DataError
from pca_core.frames import Table, as_dataset
from pca_core.phrases import counted, listed
from pca_core.preparing.labels import label_column, row_index
from pca_core.preparing.preparation import Preparation


def component_names(numbers: Iterable[int]) -> list[str]:
    return [f"PC{number}" for number in numbers]


@dataclass(frozen=True, eq=False)
class Model:
    """Components are numbered from 1 throughout."""

    preparation: Preparation
    eigenvalues: Floats
    vectors: Floats
    """Variables x computed components, under the sign rule; `flips` comes on top."""
    total_variance: float
    n_rows: int
    k: int
    flips: tuple[int, ...] = ()

    @property
    def kept(self) -> range:
        return range(1, self.k + 1)

    @property
    def rank(self) -> int:
        """How many of the computed components have any variance."""
        return int(np.count_nonzero(self.eigenvalues))

    def positions(self, numbers: Sequence[int]) -> Positions:
        computed = len(self.eigenvalues)
        if not isinstance(numbers, Iterable):
            raise DataError(f"{numbers!r} is no list of components. Give one such as [1, 2].")
        for number in numbers:
            if not isinstance(number, int | np.integer) or not 1 <= number <= computed:
                raise DataError(f"There is no component {number!r}. Choose from 1 to {computed}.")
        return np.array(numbers, dtype=np.intp) - 1

    def signs(self, numbers: Sequence[int]) -> Floats:
        return np.array([-1.0 if number in self.flips else 1.0 for number in numbers])

    def axes(self, numbers: Sequence[int]) -> Floats:
        """These components as unit vectors, variables x components."""
        return self.vectors[:, self.positions(numbers)] * self.signs(numbers)

    def named(self, new_rows: Table) -> Dataset:
        """As a dataset. An array has no column names, so it gets those of the inputs, in the fitted order."""
        dataset, names = as_dataset(new_rows), self.preparation.inputs
        if isinstance(new_rows, Dataset | pd.DataFrame):
            return dataset
        if len(dataset.columns) != len(names):
            raise DataError(
                f"The new rows have {counted(len(dataset.columns), 'column')}, and the model takes {len(names):,}: "
                f"{listed(names, 5)}. Give them in that order, or give a DataFrame."
            )
        return replace(dataset, columns=names, numeric=names)

    def inputs_of(self, dataset: Dataset) -> Floats:
        """The columns that the model needs, matched by name."""
        needed = self.preparation.inputs
        if absent := [name for name in needed if name not in dataset.position]:
            as_text = [name for name in absent if name in dataset.text.columns]
            if as_text:
                raise DataError(f"In the new rows, {listed(as_text, 5)} holds text. Give numbers there.")
            raise DataError(
                f"The new rows lack {counted(len(absent), 'column')}: {listed(absent, 5)}. "
                "Add or rename them; the order does not matter."
            )
        return dataset.matrix(needed)

    def project(self, values: Floats, numbers: Sequence[int]) -> Floats:
        """Scores of rows of `inputs`."""
        axes, scores = self.axes(numbers), np.empty((len(values), len(numbers)))
        for block in blocks(len(values), values.shape[1], at_least=4096):
            scores[block] = self.preparation.apply(values[block]) @ axes
        return scores

    def transform(self, new_rows: Table) -> pd.DataFrame:
        """Scores of new rows, prepared as the fitted ones were. A row that cannot be prepared gets NaN."""
        dataset = self.named(new_rows)
        scores = self.project(self.inputs_of(dataset), self.kept)
        index = row_index(dataset, label_column(dataset.verdicts))
        return pd.DataFrame(scores, index, component_names(self.kept), copy=False)

    def t2(self, scores: Floats) -> Floats:
        """Hotelling's T² of scores on the k kept components."""
        return np.asarray(np.einsum("ij,ij,j->i", scores, scores, 1 / self.eigenvalues[: self.k]))

    def residuals(self, prepared: Floats) -> Floats:
        """What the k kept components leave of prepared rows."""
        axes = self.vectors[:, : self.k]
        return prepared - (prepared @ axes) @ axes.T

    def q(self, prepared: Floats) -> Floats:
        """Each prepared row's squared distance from the k kept components."""
        residuals = self.residuals(prepared)
        return np.asarray(np.einsum("ij,ij->i", residuals, residuals))
