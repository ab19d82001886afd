"""A block of text split into cells: by Polars where it is regular, by the csv module where it is not."""

import csv
import io
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pca_core.dataset import Mask
from pca_core.errors import DataError
from pca_core.reading.cells import flattened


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
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)


class Split(NamedTuple):
    cells: pl.Series
    """Row after row, all of one width."""
    remarks: list[int]
    """Rows that hold a comment or a heading. Their cells are blank here."""
    short: list[int]


def split(block: bytes, separator: str, width: int) -> Split:
    cells = as_one_column(block, separator, width, pl.String())
    return _split_irregular(block, separator, width) if cells is None else Split(cells, [], [])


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
    return Split(flattened(rows, width), remarks, short)


def too_long(row: int, cells: int, width: int) -> RowError:
    return RowError(
        row,
        f"has {cells:,} cells, but the table has {width:,} columns. "
        "Put quotes around values that contain the separator, or choose another separator or header row.",
    )


def as_one_column(block: bytes, separator: str, width: int, dtype: pl.DataType, **options: Any) -> pl.Series | None:
    """All cells as one long column, which spares Polars' cost per column; `None` if the block is irregular."""
    if not (rows := _regular_rows(block, separator, width)):
        return None
    cells = block.replace(b"\n", separator.encode())
    # A line break inside quotes must survive, and would not.
    if b'"' in block and rows != np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")):
        return None
    frame = _read(cells, separator, separator="\n", eol_char=separator, schema={"cell": dtype}, **options)
    return frame.to_series() if frame is not None and len(frame) == rows * width else None


def as_frame(block: bytes, separator: str, schema: dict[str, pl.DataType], **options: Any) -> pl.DataFrame | None:
    """One column each; `None` if the block is irregular or a cell does not fit its type."""
    frame = _read(block, separator, separator=separator, schema=schema, **options)
    # Polars pads a short row without a word, which leaves a gap in the last column.
    if frame is None or (frame.to_series(-1).has_nulls() and not _regular_rows(block, separator, len(schema))):
        return None
    return frame


def _read(block: bytes, mark: str, **options: Any) -> pl.DataFrame | None:
    if b'"' in block and f'{mark} "'.encode() in block:
        return None
    try:
        return pl.read_csv(block, has_header=False, **options)
    except pl.exceptions.PolarsError:
        return None


def _regular_rows(block: bytes, separator: str, width: int) -> int:
    """The number of rows if all have this width, otherwise 0."""
    codes = np.frombuffer(block, np.uint8)
    ends, marks = codes == ord("\n"), codes == ord(separator)
    if b'"' in block:
        outside: Mask = ~np.logical_xor.accumulate(codes == ord('"'))
        ends &= outside
        marks &= outside
    stops = np.flatnonzero(ends)
    if not len(stops) or stops[-1] != len(block) - 1:
        return 0
    counts = np.add.reduceat(marks.view(np.uint8), np.append(0, stops[:-1] + 1), dtype=np.uint8)
    # Counting modulo 256 is several times quicker, and the exact total catches what it lets through.
    regular = (counts == (width - 1) % 256).all() and np.count_nonzero(marks) == len(stops) * (width - 1)
    return len(stops) if regular else 0
