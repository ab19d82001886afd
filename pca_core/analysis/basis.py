"""The kept components as a view reads them, rotated or not: their titles and their tables by variable."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.analysis.headline import drivers
from pca_core.analysis.rotation import Rotation
from pca_core.dataset import Floats
from pca_core.errors import DataError
from pca_core.model import component_names
from pca_core.phrases import counted, listed, percent, shortened
from pca_core.recipe import require_one_of
from pca_core.result import Result
from pca_core.view import View

QUANTITIES = {
    "Eigenvectors": "components",
    "Loadings": "loadings",
    "Correlations": "correlations",
    "Contributions": "variable_contributions",
    "cos²": "variable_cos2",
}
"""Each with the table of `Result` that holds it."""
WELL_KEPT = 0.5


@dataclass(frozen=True, eq=False)
class Basis:
    """Components are numbered from 1."""

    result: Result
    view: View
    rotation: Rotation | None = None

    @property
    def names(self) -> list[str]:
        return self.rotation.names if self.rotation else component_names(self.result.model.kept)

    @cached_property
    def titles(self) -> list[str]:
        if self.rotation:
            return self.rotation.titles(self.view)
        return [self.view.title(number) for number in self.result.model.kept]

    @cached_property
    def given_names(self) -> dict[int, str]:
        return self.rotation.given_names(self.view) if self.rotation else dict(self.view.names)

    def renamed(self, number: int, name: str) -> View:
        """The view with this component's name changed; a blank removes it."""
        given = self.given_names | {number: " ".join(name.split())}
        names = sorted(item for item in given.items() if item[1])
        if not self.rotation:
            return replace(self.view, names=tuple(names))
        k, markers = self.result.k, self.rotation.markers
        others = [entry for entry in self.view.rotated_names if entry[0] != k]
        return replace(self.view, rotated_names=(*others, *((k, markers[at - 1], text) for at, text in names)))

    def share(self, number: int) -> float:
        return self._weighted.share_of([number])

    def drivers(self, number: int) -> str:
        return drivers(self._weighted, number)

    def table(self, quantity: str) -> pd.DataFrame:
        """Variables x components."""
        require_one_of("quantity", quantity, QUANTITIES)
        if self.rotation and quantity == "Eigenvectors":
            raise DataError("Rotated components are no eigenvectors. Choose loadings or correlations.")
        table: pd.DataFrame = getattr(self._weighted, QUANTITIES[quantity])
        return table.set_axis(self.titles, axis=1)

    def salient(self, quantity: str) -> pd.DataFrame:
        """`table`, with NaN for what the view hides."""
        return self.table(quantity).where(np.abs(self._weighted.correlations.to_numpy()) >= self.view.hide_below)

    @property
    def communalities(self) -> "pd.Series[float]":
        """The share of each variable's variance that the k components keep. Rotation leaves it unchanged."""
        return self.result.variable_cos2.sum(axis=1).clip(upper=1).rename("Communality")

    def scores(self) -> Floats:
        return self.rotation.scores.to_numpy() if self.rotation else self.result.score_values(self.result.model.kept)

    @cached_property
    def _weighted(self) -> Result:
        """A result with these loadings, so that tables by variable have one definition. Its scores mean nothing."""
        if not self.rotation:
            return self.result
        loadings = self.rotation.loadings.to_numpy()
        variances = (loadings**2).sum(axis=0)
        model = replace(self.result.model, eigenvalues=variances, vectors=loadings / np.sqrt(variances), flips=())
        return replace(self.result, model=model)


def communality_sentence(basis: Basis) -> str:
    """Which variables the kept components leave behind."""
    kept = basis.communalities.sort_values(kind="stable")
    poor = [shortened(str(name)) for name in kept.index[kept < WELL_KEPT][:3]]
    if not poor:
        return f"Every variable keeps at least {percent(kept.iloc[0])} of its variance with k = {basis.result.k}."
    count = int((kept < WELL_KEPT).sum())
    return (
        f"With k = {basis.result.k}, over half of the variance is lost for {counted(count, 'variable')} "
        f"of {len(kept):,}{':' if count <= 3 else ', most of all'} {listed(poor)}."
    )
