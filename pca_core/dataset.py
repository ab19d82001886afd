"""A table as it was read: its numbers, its text and the role of each column."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pca_core.options import ReadOptions
from pca_core.recipe import Role

Floats = NDArray[np.float64]
Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Verdict(NamedTuple):
    """Why a column is not a variable."""

    role: Role
    reason: str
    """A short phrase that needs no column name: 'constant', 'a row counter'."""


class Offer(NamedTuple):
    """A doubt about the reading that one click settles."""

    text: str
    action: str
    options: ReadOptions
    """The options that carry the action out."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows are samples. Every column is in `numbers`, in `text`, or in both (an ID such as 007)."""

    columns: tuple[str, ...]
    """All names, unique, in the file's order."""
    numbers: Floats
    """Rows x numeric columns, with NaN for missing. Variables come first, so that selecting them copies nothing."""
    numeric: tuple[str, ...]
    """The names of the columns of `numbers`."""
    text: pd.DataFrame
    """Columns as written, with a range index."""
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    """Every column that is not a variable. At most one is the row label."""
    notices: tuple[str, ...] = ()
    """What reading skipped, changed or doubted, as sentences; the texts of `offers` are among them."""
    offers: tuple[Offer, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    """The options as resolved: what was detected is filled in."""
    name: str = "data"
    sheets: tuple[str, ...] = ()
    """A workbook's sheet names."""
    not_samples: Mapping[str, str] = field(default_factory=dict)
    """With samples in columns: the file's columns that are no samples, each with the reason."""

    def __len__(self) -> int:
        return len(self.numbers)

    def __repr__(self) -> str:
        return f"Dataset({self.name!r}, {len(self):,} rows, {len(self.columns):,} columns)"

    @cached_property
    def position(self) -> dict[str, int]:
        """Where each numeric column stands in `numbers`."""
        return {name: at for at, name in enumerate(self.numeric)}

    def column(self, name: str) -> "pd.Series[Any]":
        """One column: as written where that was kept, otherwise its numbers."""
        if name in self.text.columns:
            return self.text[name]
        return pd.Series(self.numbers[:, self.position[name]], name=name, copy=False)

    def matrix(self, names: tuple[str, ...]) -> Floats:
        """These numeric columns; a view where they lead the table."""
        if names == self.numeric[: len(names)]:
            return self.numbers[:, : len(names)]
        return self.numbers[:, [self.position[name] for name in names]]
