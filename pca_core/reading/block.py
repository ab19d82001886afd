"""One block of a text table as numbers and text."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from pca_core.dataset import Floats, Mask, Positions
from pca_core.options import ReadOptions
from pca_core.reading.cells import Cells, Change, Kind, parse
from pca_core.reading.headings import Headings
from pca_core.reading.plan import Plan, words_frame
from pca_core.reading.records import as_frame, as_one_column, split
from pca_core.reading.tally import Tally

_NONE: Positions = np.empty(0, np.intp)
_NO_WORDS = words_frame(_NONE, _NONE, pl.Series([], dtype=pl.String))
_WIDEST_FRAME = 1000
"""Beyond this many columns, their cost in Polars outweighs the gain of typed parsing."""


@dataclass
class Rows:
    """Parsed rows: those of one block, or all. Positions count from the first of them."""

    numbers: Floats
    text: dict[int, pl.Series]
    tally: Tally
    records: int
    """How many records of the file they take up."""
    dropped: Positions = field(default_factory=lambda: _NONE)
    """The records that gave no row: blank ones, and the `remarks`."""
    remarks: list[int] = field(default_factory=list)
    short: list[int] = field(default_factory=list)
    widest: int = 0
    words: pl.DataFrame = field(default_factory=lambda: _NO_WORDS)
    """The cells in numeric columns that are no numbers."""
    examples: dict[Change, tuple[str, float]] = field(default_factory=dict)


class BlockParser:
    """Parses one block: with the fast parser if it can, and cell by cell if it must."""

    def __init__(self, plan: Plan, header: list[str], separator: str, options: ReadOptions) -> None:
        self.plan, self.separator, self.missing_words = plan, separator, options.missing_codes
        self.width = len(header)
        self.numeric = np.flatnonzero(plan.numeric)
        self.headings = Headings(header, self.numeric, options.transpose)
        self.text: list[int] = np.flatnonzero(plan.text).tolist()
        self.is_float = plan.plain & ~plan.text & (plan.comma == (plan.decimal == ","))
        self.spelled = np.flatnonzero(plan.numeric & ~self.is_float)
        self.fast = self.is_float.all() or (self.is_float.any() and self.width <= _WIDEST_FRAME)

    def __call__(self, block: bytes) -> Rows:
        return (self._parse_clean(block) if self.fast else None) or self._parse_messy(block)

    def _parse_clean(self, block: bytes) -> Rows | None:
        """`None` at the first thing in a plain column that needs a closer look."""
        if (parsed := self._only_floats(block) if self.is_float.all() else self._floats_and_text(block)) is None:
            return None
        numbers, text = parsed
        if self.plan.decimal == "," and _has_point_outside(block, text.values()):
            return None  # Polars would take it for a decimal mark, but it may separate thousands.
        rows = Rows(numbers, {at: text[at] for at in self.text}, Tally.empty(self.width), len(numbers))
        is_float = self.is_float[self.numeric]
        rows.tally.kinds[Kind.WHOLE, self.is_float] = len(numbers)
        if (gaps := np.isnan(numbers)).any():
            if gaps[gaps[:, 0]].all(axis=1).any():
                return None  # Perhaps a blank row.
            rows.tally.kinds[Kind.WHOLE, self.is_float] -= gaps.sum(axis=0, dtype=np.int32)[is_float]
        if len(self.spelled):
            written = pl.concat([text[at] for at in self.spelled.tolist()])
            places = np.arange(len(written)).reshape(len(self.spelled), -1).T
            cells = self._parsed(written, places)
            self._account(rows, cells, written, places, self.spelled)
            numbers[:, ~is_float] = cells.values
        return None if self.headings.may_repeat(numbers).any() else rows

    def _only_floats(self, block: bytes) -> tuple[Floats, dict[int, pl.Series]] | None:
        options = {"decimal_comma": self.plan.decimal == ",", "null_values": self.plan.null}
        cells = as_one_column(block, self.separator, self.width, pl.Float64(), **options)
        return None if cells is None else (cells.to_numpy().reshape(-1, self.width + 1)[:, :-1], {})

    def _floats_and_text(self, block: bytes) -> tuple[Floats, dict[int, pl.Series]] | None:
        """The numeric columns that are not plain come as text, and are left as NaN."""
        schema = {str(at): pl.Float64() if is_float else pl.String() for at, is_float in enumerate(self.is_float)}
        nulls = {str(at): self.plan.null for at in np.flatnonzero(self.is_float)} if self.plan.null else None
        frame = as_frame(block, self.separator, schema, decimal_comma=self.plan.decimal == ",", null_values=nulls)
        if frame is None:
            return None
        columns = frame.get_columns()
        text = {at: columns[at] for at in np.flatnonzero(~self.is_float).tolist()}
        for at in self.spelled:
            columns[at] = pl.Series(str(at), np.full(len(frame), np.nan))
        return pl.DataFrame([columns[at] for at in self.numeric]).to_numpy(writable=True), text

    def _parse_messy(self, block: bytes) -> Rows:
        written, places, remarks, short, widest = split(block, self.separator, self.width)
        cells = self._parsed(written, places[:, self.numeric])
        headers = self.headings.repeated(written, places, cells)
        kept = ~self._blank(written, places, cells)
        kept[headers] = False
        self.headings.refuse_another(written, places, cells, kept)
        if not kept.all():
            cells, places = cells.at(kept), places[kept]
        text = {at: written.gather(places[:, at]) for at in self.text}
        dropped, remarks = np.flatnonzero(~kept), sorted(remarks + headers)
        rows = Rows(cells.values, text, Tally.empty(self.width), len(kept), dropped, remarks, short, widest)
        self._account(rows, cells, written, places[:, self.numeric], self.numeric)
        return rows

    def _parsed(self, written: pl.Series, places: Positions) -> Cells:
        return parse(written.gather(places.ravel()), self.missing_words, self.plan.rewrites).reshaped(*places.shape)

    def _account(self, rows: Rows, cells: Cells, written: pl.Series, places: Positions, columns: Positions) -> None:
        """Settle the numbers that read two ways, and record what the cells of these columns held."""
        thousands = cells.kinds == np.where(self.plan.comma[columns], Kind.POINT_OR_THOUSANDS, Kind.COMMA_OR_THOUSANDS)
        cells.values[thousands] = (cells.values[thousands] * 1000).round()
        cells.changes[thousands] = np.maximum(cells.changes[thousands], Change.THOUSANDS)
        rows.tally.add(columns, Tally.of(cells))
        if rows.tally.kinds[Kind.WORD].any():
            row, column = np.nonzero(cells.kinds == Kind.WORD)
            rows.words = words_frame(row, columns[column], written.gather(places[row, column]).str.strip_chars())
        for change in list(Change)[1:]:
            if rows.tally.changes[change].any():
                first = (cells.changes == change).argmax()
                rows.examples[change] = written[int(places.flat[first])], float(cells.values.flat[first])

    def _blank(self, written: pl.Series, places: Positions, cells: Cells) -> Mask:
        blank: Mask = cells.kinds.sum(axis=1) == 0
        if self.text and blank.any():
            text = written.gather(places[blank][:, self.text].ravel()).fill_null("").str.strip_chars()
            blank[blank] = (text == "").to_numpy().reshape(-1, len(self.text)).all(axis=1)
        return blank


def _has_point_outside(block: bytes, text: Iterable[pl.Series]) -> bool:
    if b"." not in block:
        return False
    in_text = sum(int(cells.str.count_matches(".", literal=True).sum()) for cells in text)
    return bool(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(".")) > in_text)
