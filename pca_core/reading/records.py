"""A block of text split into cells: by Polars where it is regular, by the csv module where it is not."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pca_core.dataset import Positions
from pca_core.errors import DataError
from pca_core.reading.cells import flattened

_ROW_END = "7e293"


class RowError(DataError):
    """A fault in a row whose place in the file is known only to the caller."""

    def __init__(self, row: int, fault: str) -> None:
        super().__init__(f"Row {row + 1:,} {fault}")
        self.row, self.fault = row, fault


class Record(NamedTuple):
    cells: list[str]
    end: int
    """The offset in the block just after it."""


def records(block: bytes, separator: str) -> Iterator[Record]:
    stream = io.BytesIO(block)
    reader = csv.reader(map(bytes.decode, stream), delimiter=separator, skipinitialspace=True)
    row = start = line = 0
    try:
        for cells in reader:
            end = stream.tell()
            if reader.line_num > line + 1 or (cells and cells[-1].endswith("\n")):
                # Lenient parsing would let an unclosed quote swallow the following rows.
                lines = io.StringIO(block[start:end].decode())
                next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
            yield Record(cells, end)
            row, start, line = row + 1, end, reader.line_num
    except csv.Error as error:
        if b'"' not in block[start : stream.tell()]:
            raise RowError(row, "has a cell of over 131,072 characters. Choose the file's separator.") from error
        raise RowError(row, 'opens a quote (") that is never closed. Close it or remove it.') from error


def filled_width(cells: list[str]) -> int:
    """The number of cells up to the last one that is not blank."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


class Split(NamedTuple):
    cells: pl.Series
    places: Positions
    """Rows x columns: where each cell is in `cells`."""
    remarks: list[int]
    """Rows that hold a comment or a heading. Their cells are blank here."""
    short: list[int]
    widest: int
    """The most cells in a row, counting blank ones at its end."""


def split(block: bytes, separator: str, width: int) -> Split:
    cells = as_one_column(block, separator, width, pl.String())
    if cells is None:
        return _split_irregular(block, separator, width)
    return Split(cells, np.arange(len(cells)).reshape(-1, width + 1)[:, :width], [], [], width)


def _split_irregular(block: bytes, separator: str, width: int) -> Split:
    rows = [record.cells for record in records(block, separator)]
    remarks, short = [], []
    for at, cells in enumerate(rows):
        if len(cells) == width or not (filled := filled_width(cells)):
            continue
        if cells[0].startswith("#") or (len(cells) == 1 and any(map(str.isalpha, cells[0]))):
            remarks.append(at)
            rows[at] = []
        elif filled > width:
            raise too_long(at, filled, width)
        elif len(cells) < width:
            short.append(at)
    places = np.arange(len(rows) * width).reshape(-1, width)
    return Split(flattened(rows, width), places, remarks, short, max(map(len, rows), default=0))


def too_long(row: int, cells: int, width: int) -> RowError:
    return RowError(
        row,
        f"has {cells:,} cells, but the table has {width:,} columns. "
        "Put quotes around values that contain the separator, or choose another separator or header row. "
        "A second table needs a file or sheet of its own.",
    )


def as_one_column(block: bytes, separator: str, width: int, dtype: pl.DataType, **options: Any) -> pl.Series | None:
    """All cells as one long column, which spares Polars' cost per column; `None` if the block is irregular.

    Each row gains a last cell that marks its end, so the rows are regular if the marks fall into one column.
    """
    joint = f"{separator}{_ROW_END}{separator}".encode()
    joined = block.replace(b"\n", joint)
    rows = (len(joined) - len(block)) // (len(joint) - 1)
    frame = _read(joined, separator, separator="\n", eol_char=separator, schema={"cell": dtype}, **options)
    if frame is None or len(frame) != rows * (width + 1):
        return None
    cells = frame.to_series()
    if dtype == pl.String:
        return cells if cells.gather_every(width + 1, width).eq_missing(_ROW_END).all() else None
    cells = cells.rechunk()
    return cells if (cells.to_numpy()[width :: width + 1] == float(_ROW_END)).all() else None


def as_frame(block: bytes, separator: str, schema: Mapping[str, pl.DataType], **options: Any) -> pl.DataFrame | None:
    """One column each; `None` if the block is irregular or a cell does not fit its type."""
    frame = _read(block, separator, separator=separator, schema=schema, **options)
    # Polars pads a short row without a word, which leaves a gap in the last column.
    if frame is not None and frame.to_series(-1).has_nulls():
        unquoted = np.frombuffer(b"".join(block.split(b'"')[::2]), np.uint8)
        if np.count_nonzero(unquoted == ord(separator)) != len(frame) * (len(schema) - 1):
            return None
    return frame


def _read(block: bytes, mark: str, **options: Any) -> pl.DataFrame | None:
    # Polars takes a quote after a space for part of the cell.
    if (quotes := b'"' in block) and f'{mark} "'.encode() in block:
        return None
    try:
        # Blocks are valid UTF-8 already; 'lossy' only spares a second check.
        return pl.read_csv(
            block, has_header=False, quote_char='"' if quotes else None, encoding="utf8-lossy", **options
        )
    except pl.exceptions.PolarsError:
        return None
