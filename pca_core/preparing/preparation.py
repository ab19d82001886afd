"""The fitted preparation: the same path from original units to prepared ones, for any rows."""

from dataclasses import dataclass

import numpy as np

from pca_core.dataset import Floats, Positions
from pca_core.preparing.filling import Filler
from pca_core.preparing.scaling import row_lengths
from pca_core.preparing.transforms import Step


@dataclass(frozen=True, eq=False)
class Preparation:
    """In order: fill in, transform, give rows unit length, drop constant columns, centre, scale."""

    inputs: tuple[str, ...]
    """The columns that new rows must have."""
    filler: Filler | None
    steps: tuple[Step, ...]
    unit_rows: bool
    varying: Positions
    """The columns that were not constant after the steps."""
    variables: tuple[str, ...]
    center: Floats
    scale: Floats

    def apply(self, values: Floats) -> Floats:
        """Rows of `inputs` in prepared units. A row that can be neither filled nor transformed is all NaN."""
        values = self._stages(values)[-1]
        if self.unit_rows:
            values = values / row_lengths(values)
        prepared = (values[:, self.varying] - self.center) / self.scale
        prepared[~np.isfinite(values).all(axis=1)] = np.nan
        return prepared

    def undo(self, prepared: Floats, values: Floats) -> Floats:
        """`prepared` in the units of `values`, the rows it stands for, as far back as the steps are reversible."""
        restored = prepared * self.scale + self.center
        if not (self.steps or self.unit_rows):
            return restored
        *before, last = self._stages(values)
        if self.unit_rows:
            restored *= row_lengths(last)
        for step, rows in zip(reversed(self.steps), reversed(before), strict=True):
            if not step.reversible:
                break
            restored = step.undo(restored, rows)
        return restored

    @property
    def reversible(self) -> bool:
        """False after a derivative, which has no way back to the original units."""
        return all(step.reversible for step in self.steps)

    def _stages(self, values: Floats) -> list[Floats]:
        stages = [self.filler.fill(values) if self.filler else np.where(np.isfinite(values), values, np.nan)]
        for step in self.steps:
            stages.append(step.apply(stages[-1]))
        return stages
