"""Adding noise to the rows, and measuring how much of it a PCA of the noisy rows removes."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.analysis.compression import reconstruction
from pca_core.analysis.trials import bounded, table_of, trial_recipe, tried_counts
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.fitting import Stages
from pca_core.phrases import counted, number, percent
from pca_core.result import Result

MOST_CELLS = 1_000_000


class Denoising:
    """The PCA is fitted anew on the noisy rows, so it never sees the clean ones that it is measured against.

    `level` is the noise's standard deviation as a share of the range of all values in `columns`.
    """

    def __init__(self, result: Result, columns: Sequence[str], level: float) -> None:
        self.dataset, self.columns = result.dataset, tuple(columns)
        self.rows = bounded(result.rows, len(columns), MOST_CELLS)
        self._clean = self.dataset.observed(self.rows, columns)
        low, high = np.nanmin(self._clean), np.nanmax(self._clean)
        self.sd = float(level * (high - low))
        needs_floor = any(step.kind in ("log", "cpm") for step in result.recipe.transforms)
        self._floor = low if needs_floor else -np.inf
        self._noisy = self.noisy(self.rows)
        self.model = Stages(table_of(self._noisy, self.columns)).fit(trial_recipe(result, "mean")).model
        if not self.model.preparation.reversible:
            raise DataError("A derivative has no way back to the original units. Remove it to try denoising.")
        place = {name: at for at, name in enumerate(columns)}
        self._inputs = [place[name] for name in self.model.preparation.inputs]
        self._variables = [place[name] for name in self.model.preparation.variables]
        self._mean = pd.DataFrame(self._noisy).mean().to_numpy()

    def noisy(self, rows: Positions) -> Floats:
        """These rows of the dataset with Gaussian noise. A row always gets the same."""
        noise = np.array([np.random.default_rng([0, row]).standard_normal(len(self.columns)) for row in rows.tolist()])
        noisy: Floats = np.maximum(self.dataset.observed(rows, self.columns) + self.sd * noise, self._floor)
        return noisy

    def denoised(self, noisy: Floats, k: int) -> Floats:
        """Noisy rows as k components rebuild them. A column that a transform passed over gets its mean."""
        rebuilt = np.tile(self._mean, (len(noisy), 1))
        rebuilt[:, self._variables] = reconstruction(self.model, noisy[:, self._inputs], k)
        return rebuilt

    def row(self, row: int, k: int, names: Sequence[str]) -> dict[str, Floats]:
        """These columns of one row, 'Noisy' and 'Rebuilt'."""
        noisy, places = self.noisy(np.array([row])), pd.Index(self.columns).get_indexer(pd.Index(names))
        return {"Noisy": noisy[0, places], "Rebuilt": self.denoised(noisy, k)[0, places]}

    @cached_property
    def error_before(self) -> float:
        """The root mean square distance of the noisy cells from the clean ones."""
        return self._error(self._noisy)

    def error_after(self, k: int) -> float:
        return self._error(self.denoised(self._noisy, k))

    @cached_property
    def errors(self) -> "pd.Series[float]":
        """`error_after` for a ladder of k."""
        return pd.Series({k: self.error_after(k) for k in tried_counts(self.model.k)}).rename_axis("k")

    def sentence(self, k: int) -> str:
        before, after = self.error_before, self.error_after(k)
        change = f"from {number(before)} to {number(after)}"
        if after < before:
            return f"Keeping {counted(k, 'component')} cuts the error by {percent(1 - after / before)}, {change}"
        return f"Keeping {counted(k, 'component')} loses more detail than noise: the error goes {change}"

    def _error(self, values: Floats) -> float:
        return float(np.sqrt(np.nanmean((values - self._clean) ** 2)))
