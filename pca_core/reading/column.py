"""One numeric column under a closer look."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from pca_core.dataset import Floats
from pca_core.reading import names
from pca_core.reading.table import Table

FEW_ROWS = 20
"""Up to here, a measurement may well be in order."""


@dataclass
class Column:
    table: Table
    name: str
    rising: bool
    whole: bool
    """These two hold for a sample of the rows."""
    leads: bool
    """Whether no variable stands before it."""
    at_edge: bool
    among_measurements: bool
    """Whether most numeric columns have more than a few values."""

    @cached_property
    def values(self) -> Floats:
        values = self.table.values(self.name)
        return values[np.isfinite(values)]

    @cached_property
    def distinct(self) -> int:
        return pl.Series(self.values).n_unique()

    @cached_property
    def title(self) -> str:
        return "" if self.name in self.table.unnamed else self.name

    @property
    def is_first(self) -> bool:
        return self.name == self.table.columns[0]

    def says(self, *patterns: re.Pattern[str]) -> bool:
        return names.says(self.title, *patterns)
