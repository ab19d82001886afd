"""A table as it was read: its numbers, its text and the role of each column."""

from collections.abc import Mapping, Sequence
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
MissingCodes = tuple[tuple[float, tuple[str, ...]], ...]
"""The numbers that reading took for missing values, each with its columns."""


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


@dataclass(frozen=True)
class Provenance:
    """How to get `Dataset.numbers` from the original file without detecting anything, field by field.

    Rows and columns count from 0 in the file's grid. Columns from a sample sheet come last and are not covered.
    """

    format: str
    """'text', 'workbook' or 'parquet'."""
    gzip: bool = False
    encoding: str | None = None
    separator: str | None = None
    """As in `ReadOptions`."""
    sheet: str | None = None
    width: int = 0
    rows: range = range(0)
    skipped_rows: tuple[int, ...] = ()
    """The data are `rows` without these, and without rows whose cells are all blank."""
    columns: tuple[int, ...] = ()
    """The columns that are read as numbers. A cell that is no number is missing."""
    missing_words: tuple[str, ...] = ()
    """Cells that are missing whatever they look like."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """Patterns and replacements, for `re.sub` in this order, that strip currency signs and the like from a cell."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Each decimal mark with the pattern of a whole number that uses it. Empty if `float` reads every number."""
    decimal_commas: tuple[int, ...] = ()
    """The columns in which a number that fits both spellings has a decimal comma."""
    transpose: bool = False
    missing_codes: tuple[tuple[float, tuple[int, ...]], ...] = ()
    """Each value that became missing, with the columns where it did, counted in the matrix got so far."""
    order: tuple[int, ...] = ()
    """The columns of that matrix that make up `Dataset.numbers`."""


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
    index: "pd.Index[Any] | None" = None
    """The index of the DataFrame that this table was made from, if it was."""
    sheets: tuple[str, ...] = ()
    """A workbook's sheet names."""
    not_samples: Mapping[str, str] = field(default_factory=dict)
    """With samples in columns: the file's columns that are no samples, each with the reason."""
    provenance: Provenance | None = None
    """`None` unless the table came from a file."""
    join_notices: tuple[str, ...] = ()
    """Those of `notices` that concern the sample sheet: how it was read, and what found no match."""

    def __post_init__(self) -> None:
        # A file name that is not valid UTF-8 arrives with lone surrogates, which no export could write.
        object.__setattr__(self, "name", self.name.encode(errors="replace").decode())

    def __len__(self) -> int:
        return len(self.numbers)

    def __repr__(self) -> str:
        return f"Dataset({self.name!r}, {len(self):,} rows, {len(self.columns):,} columns)"

    @cached_property
    def position(self) -> dict[str, int]:
        """Where each numeric column stands in `numbers`."""
        return {name: at for at, name in enumerate(self.numeric)}

    @property
    def missing_codes(self) -> MissingCodes:
        if self.provenance is None:
            return ()
        names = dict(zip(self.provenance.order, self.numeric, strict=False))
        codes = [(code, columns) for code, columns in self.provenance.missing_codes if np.isfinite(code)]
        return tuple((code, tuple(names[at] for at in columns if at in names)) for code, columns in codes)

    def column(self, name: str) -> "pd.Series[Any]":
        """One column: as written where that was kept, otherwise its numbers."""
        if name in self.text.columns:
            return self.text[name]
        return pd.Series(self.values(name), name=name, copy=False)

    def values(self, name: str) -> Floats:
        """A view of one numeric column."""
        return self.numbers[:, self.position[name]]

    def cells(self, rows: Positions, names: Sequence[str]) -> Floats:
        """A copy of these rows and numeric columns."""
        return self.numbers[rows[:, None], np.array([self.position[name] for name in names], dtype=np.intp)]

    def observed(self, rows: Positions, names: Sequence[str]) -> Floats:
        """`cells`, with NaN for whatever is not finite."""
        cells = self.cells(rows, names)
        cells[np.isinf(cells)] = np.nan
        return cells

    def matrix(self, names: tuple[str, ...]) -> Floats:
        """These numeric columns; a view where they lead the table."""
        if names == self.numeric[: len(names)]:
            return self.numbers[:, : len(names)]
        return self.numbers[:, [self.position[name] for name in names]]
