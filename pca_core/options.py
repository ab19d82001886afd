"""Every choice about how a file is read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """How to turn a file into a table. `None` means: work it out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    """One character; a space stands for any run of spaces, and two spaces for a run of two or more."""
    decimal: str | None = None
    """'.' or ','. The other one may separate thousands."""
    header_row: int | None = None
    """The line or sheet row that holds the column names, counted from 1; 0 for none."""
    missing_codes: tuple[str, ...] = ()
    """Further values that mean missing."""
    detect_missing_codes: bool = True
    """Whether a conventional code such as -999, far outside the other values, counts as missing unasked."""
    transpose: bool = False
    """Whether the samples are the file's columns."""
    not_samples: tuple[str, ...] = ()
    """With `transpose`: columns of the file that are no samples. Names that match no column are passed over."""
    keep_unlisted: bool = False
    """With `transpose`: whether to keep columns that the sample sheet does not list."""
    samples: tuple[str, ...] = ()
    """With `transpose`: columns that are samples although their names, such as 'length', suggest otherwise."""
    keep_summary_rows: bool = False
    """Whether rows such as 'Total' or 'Mean' at the foot of the table count as data."""
