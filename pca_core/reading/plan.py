"""Which columns hold numbers, and with which decimal mark: guessed from the first rows, then checked on all."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from pca_core.dataset import Mask, Positions
from pca_core.options import ReadOptions
from pca_core.reading import names
from pca_core.reading.cells import Change, Kind, Rewrite, parse
from pca_core.reading.layout import Layout
from pca_core.reading.rewrites import FULL_WIDTH, column_rewrites, has_full_width
from pca_core.reading.tally import Counts, Tally

_WELL = re.compile(r"\d+([A-Za-z])\d+")


@dataclass(frozen=True, eq=False)
class Plan:
    """Each mask has one entry for every column of the file."""

    numeric: Mask
    identifying: Mask
    """Kept as written even if numeric, and text as soon as one cell is a word."""
    decimal: str
    comma: Mask
    """Where a number that can be read two ways has a decimal comma."""
    plain: Mask
    """Where the fast parser is worth trying."""
    null: str | None
    """The usual spelling of missing, which the fast parser is told."""
    rewrites: tuple[Rewrite, ...] = ()
    """What this file needs beyond the usual, such as the removal of its units."""

    @property
    def text(self) -> Mask:
        return ~self.numeric | self.identifying

    def reads_like(self, other: "Plan", tally: Tally) -> bool:
        two_way = tally.kinds[Kind.POINT_OR_THOUSANDS :].any(axis=0)
        same = (self.numeric == other.numeric).all() and (self.comma == other.comma)[two_way].all()
        return bool(same) and self.rewrites == other.rewrites


def first_plan(layout: Layout, separator: str, options: ReadOptions) -> Plan:
    kinds, tally = layout.cells.kinds, Tally.of(layout.cells)
    identifying = _identifying(layout, tally)
    rows, columns = np.nonzero(kinds == Kind.WORD)
    words = pl.Series([layout.rows[row][column] for row, column in zip(rows, columns, strict=True)], dtype=pl.String)
    numeric = _are_numeric(tally, identifying, words_frame(rows, columns, words), options.transpose)
    plain = tally.changes[Change.THOUSANDS :].sum(axis=0) + tally.kinds[Kind.TRUTH] == 0
    gaps = np.argwhere((kinds == Kind.MISSING) & numeric & plain)
    null = layout.rows[gaps[0, 0]][gaps[0, 1]] if len(gaps) else None
    decimal, comma = _decimal_marks(tally, numeric, separator, options)
    plain &= np.where(comma, tally.kinds[Kind.POINT_OR_THOUSANDS], tally.kinds[Kind.COMMA_OR_THOUSANDS]) == 0
    return Plan(numeric, identifying, decimal, comma, plain, null)


def words_frame(rows: Positions, columns: Positions, words: pl.Series) -> pl.DataFrame:
    return pl.DataFrame({"row": rows, "column": columns, "word": words})


def revised_plan(
    plan: Plan,
    tally: Tally,
    words: pl.DataFrame,
    text: dict[int, pl.Series],
    header: list[str],
    separator: str,
    options: ReadOptions,
) -> Plan:
    """The plan that all the rows call for. Text columns that may be numbers after all are added to the tally."""
    text = {column: cells for column, cells in text.items() if not plan.numeric[column]}
    own = column_rewrites(text, header, options.transpose)
    found = [_retry(column, cells, own.get(column, ()), tally, options) for column, cells in text.items()]
    words = pl.concat([words, *(frame for frame in found if frame is not None)])
    identifying = plan.identifying | _are_truths(tally)
    numeric = _are_numeric(tally, identifying, words, options.transpose)
    decimal, comma = _decimal_marks(tally, numeric, separator, options)
    rewrites = [
        *(FULL_WIDTH if has_full_width(words["word"].filter(numeric[words["column"].to_numpy()])) else ()),
        *plan.rewrites,
        *(rewrite for column, needed in own.items() if numeric[column] for rewrite in needed),
    ]
    plain = plan.plain & plan.numeric & (comma == plan.comma) & (decimal == plan.decimal)
    return Plan(numeric, identifying, decimal, comma, plain, plan.null, tuple(dict.fromkeys(rewrites)))


def _retry(
    column: int, text: pl.Series, rewrites: tuple[Rewrite, ...], tally: Tally, options: ReadOptions
) -> pl.DataFrame | None:
    """Tally a column of text and give its words, unless a sample shows that it is far from numeric."""
    present = text.drop_nulls()
    sampled = present.gather_every(len(present) // 100 + 1).str.contains(r"^\W*\d[^:/-]*$|^\W*$").sum()
    if not rewrites and 4 * sampled < min(len(present), 50):
        tally.kinds[Kind.WORD, column] = len(text)
        return None
    cells = parse(text, options.missing_codes, rewrites)
    tally.add(np.array([column]), Tally.of(cells.reshaped(-1, 1)))
    rows = np.flatnonzero(cells.kinds == Kind.WORD)
    return words_frame(rows, np.full(len(rows), column), text.gather(rows))


def reads_as_numbers(numbers: Counts, words: Counts, distinct_words: Counts) -> Mask:
    """A few stray words, or one or two that keep recurring ('trace'), do not make text of a column."""
    few = (words <= np.maximum(1, (numbers + words) / 10)) | (distinct_words <= 2)
    return few & (words <= numbers)


def _are_numeric(tally: Tally, identifying: Mask, words: pl.DataFrame, transpose: bool) -> Mask:
    bounds = tally.changes[Change.BOUND :].sum(axis=0)
    numbers = tally.kinds[Kind.TRUTH :].sum(axis=0)
    counts, distinct = tally.kinds[Kind.WORD].copy(), np.zeros_like(numbers)
    if numbers[counts > 0].any():
        if transpose:
            # Words that run along a row annotate the samples, and say nothing about a column.
            words = words.filter(numbers[words["column"].to_numpy()] > 0)
            in_row = words["row"].to_numpy()
            along = np.bincount(in_row)[in_row] >= max(2, np.count_nonzero(numbers) / 3)
            counts -= np.bincount(words["column"].to_numpy()[along], minlength=len(counts))
            words = words.filter(~along)
        distinct = np.bincount(words.unique(["column", "word"])["column"].to_numpy(), minlength=len(counts))
    only_bounds = (bounds == numbers) & (bounds > 0)  # '<30' and '>60', or '1 = male' and '2 = female', name classes
    named_otherwise: Mask = only_bounds | (identifying & (counts > 0))
    return reads_as_numbers(numbers, counts, distinct) & ~named_otherwise


def _identifying(layout: Layout, tally: Tally) -> Mask:
    """Columns that are named like an ID or hold codes such as 007, and columns of TRUE and FALSE."""
    found = _are_truths(tally)
    whole = np.flatnonzero(~tally.kinds[Kind.POINT :].any(axis=0) & (tally.kinds[Kind.WHOLE] > 0))
    # Such columns stand at the edges of a very wide table.
    for column in whole[(whole < 100) | (whole >= len(found) - 20)].tolist():
        name = layout.header[column]
        is_first = column == 0 and layout.header_row > 0
        is_named = names.says(name, names.IDENTIFIER, names.CODE) or (is_first and names.says(name, names.MAY_IDENTIFY))
        cells = [row[column] for row in layout.rows[:200] if column < len(row) and row[column]]
        found[column] = is_named or any(cell[0] == "0" and cell[1:].isdigit() for cell in cells) or _are_wells(cells)
    return found


def _are_truths(tally: Tally) -> Mask:
    return np.asarray((tally.kinds[Kind.TRUTH] > 0) & ~tally.kinds[Kind.WHOLE :].any(axis=0))


def _are_wells(cells: list[str]) -> bool:
    """Plate, row and column: 1E1 is no power of ten beside 1A1, and may be none among its like."""
    rows = [match[1].upper() for cell in cells if not cell.isdigit() and (match := _WELL.fullmatch(cell.strip()))]
    return 2 * len(rows) > len(cells) and (len(rows) == len(cells) or set(rows) != {"E"})


def _decimal_marks(tally: Tally, numeric: Mask, separator: str, options: ReadOptions) -> tuple[str, Mask]:
    """The file's mark, and each column's: the file's unless its own cells show otherwise."""
    points, commas, maybe_points, maybe_commas = tally.kinds[Kind.POINT :] * numeric
    if options.decimal:
        decimal = options.decimal
    elif points.any() or commas.any():
        decimal = "," if commas.sum() > points.sum() else "."
    else:
        decimal = "," if separator == ";" and maybe_commas.sum() > maybe_points.sum() else "."
    if decimal == ",":
        return decimal, points <= commas + maybe_commas
    return decimal, commas > points + maybe_points
