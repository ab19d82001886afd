"""The rows of a text table, parsed block by block into one array."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import polars as pl

from pca_core import limits
from pca_core.dataset import Floats, Mask, Positions
from pca_core.reading.cells import Cells, Change, Kind, parse
from pca_core.reading.plan import Plan, Tally, words_frame
from pca_core.reading.records import RowError, as_frame, as_one_column, split

_NONE: Positions = np.empty(0, np.intp)
_NO_WORDS = words_frame(_NONE, _NONE, pl.Series([], dtype=pl.String))
_THREADS = min((os.cpu_count() or 1) + 1, 6)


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
    words: pl.DataFrame = field(default_factory=lambda: _NO_WORDS)
    """The cells in numeric columns that are no numbers."""
    examples: dict[Change, tuple[str, float]] = field(default_factory=dict)


class BlockParser:
    def __init__(self, plan: Plan, header: list[str], separator: str, missing_words: tuple[str, ...]) -> None:
        self.plan, self.header, self.separator, self.missing_words = plan, header, separator, missing_words
        self.width = len(header)
        self.numeric = np.flatnonzero(plan.numeric)
        self.text: list[int] = np.flatnonzero(plan.text).tolist()
        self.comma = plan.comma[self.numeric]
        one_mark = len(self.numeric) > 0 and self.comma.all() == self.comma.any()
        self.fast = plan.plain and one_mark and (not self.text or self.width <= 1000)

    def __call__(self, block: bytes) -> Rows:
        return (self._parse_clean(block) if self.fast else None) or self._parse_messy(block)

    def _parse_clean(self, block: bytes) -> Rows | None:
        """Straight from text to floats; `None` at the first thing that needs a closer look."""
        numbers, text = (self._with_text(block) if self.text else self._only_numbers(block)) or (None, {})
        if numbers is None:
            return None
        # With decimal commas Polars also accepts points, but those may separate thousands.
        if self.comma[0] and b"." in block:
            in_text = sum(int(cells.str.count_matches(".", literal=True).sum()) for cells in text.values())
            if np.count_nonzero(np.frombuffer(block, np.uint8) == ord(".")) > in_text:
                return None
        tally = Tally.empty(self.width)
        tally.kinds[Kind.WHOLE, self.numeric] = len(numbers)
        if (gaps := np.isnan(numbers)).any():
            if gaps[gaps[:, 0]].all(axis=1).any():
                return None
            tally.kinds[Kind.WHOLE, self.numeric] -= gaps.sum(axis=0, dtype=np.int32)
        return Rows(numbers, text, tally, len(numbers))

    def _only_numbers(self, block: bytes) -> tuple[Floats, dict[int, pl.Series]] | None:
        options = {"decimal_comma": bool(self.comma[0]), "null_values": self.plan.null}
        cells = as_one_column(block, self.separator, self.width, pl.Float64(), **options)
        return None if cells is None else (cells.to_numpy().reshape(-1, self.width + 1)[:, :-1], {})

    def _with_text(self, block: bytes) -> tuple[Floats, dict[int, pl.Series]] | None:
        schema = {str(at): pl.String() if is_text else pl.Float64() for at, is_text in enumerate(self.plan.text)}
        floats = np.flatnonzero(~self.plan.text).astype(str).tolist()
        nulls = dict.fromkeys(floats, self.plan.null) if self.plan.null else None
        frame = as_frame(block, self.separator, schema, decimal_comma=bool(self.comma[0]), null_values=nulls)
        if frame is None:
            return None
        columns = frame.get_columns()
        text = {at: columns[at] for at in self.text}
        for at in np.flatnonzero(self.plan.numeric & self.plan.text).tolist():
            columns[at] = text[at].cast(pl.Float64, strict=False)
            has_points = self.comma[0] and text[at].str.contains(".", literal=True).any()
            if has_points or columns[at].null_count() > text[at].null_count():
                return None
        return pl.DataFrame([columns[at] for at in self.numeric]).to_numpy(), text

    def _parse_messy(self, block: bytes) -> Rows:
        written, places, remarks, short = split(block, self.separator, self.width)
        numeric = written.gather(places[:, self.numeric].ravel())
        cells = parse(numeric, self.missing_words).reshaped(len(places), len(self.numeric))
        headers = self._repeated_headers(written, places, cells)
        kept = ~self._blank(written, places, cells)
        kept[headers] = False
        if not kept.all():
            cells, places = cells.at(kept), places[kept]
        self._apply_decimal_marks(cells)
        tally = Tally.empty(self.width)
        tally.add(self.numeric, Tally.of(cells))
        rows, columns = np.nonzero(cells.kinds == Kind.WORD)
        columns = self.numeric[columns]
        words = words_frame(rows, columns, written.gather(places[rows, columns]).str.strip_chars())
        text = {at: written.gather(places[:, at]) for at in self.text}
        dropped, examples = np.flatnonzero(~kept), self._examples(written, places, cells)
        return Rows(cells.values, text, tally, len(kept), dropped, sorted(remarks + headers), short, words, examples)

    def _blank(self, written: pl.Series, places: Positions, cells: Cells) -> Mask:
        blank: Mask = cells.kinds.sum(axis=1) == 0
        if self.text and blank.any():
            text = written.gather(places[blank][:, self.text].ravel()).fill_null("").str.strip_chars()
            blank[blank] = (text == "").to_numpy().reshape(-1, len(self.text)).all(axis=1)
        return blank

    def _repeated_headers(self, written: pl.Series, places: Positions, cells: Cells) -> list[int]:
        """Rows that repeat the header, as where files were joined."""
        header = [name.strip() for name in self.header]
        worded = np.flatnonzero(2 * (cells.kinds == Kind.WORD).sum(axis=1) > len(self.numeric))
        if not len(worded):
            return []
        text = written.gather(places[worded].ravel()).fill_null("").str.strip_chars(" \t\ufeff")
        same = (text == pl.Series(header).gather(np.arange(len(text)) % self.width)).to_numpy()
        return [int(row) for row in worded[same.reshape(-1, self.width).all(axis=1)]]

    def _apply_decimal_marks(self, cells: Cells) -> None:
        thousands = cells.kinds == np.where(self.comma, Kind.POINT_OR_THOUSANDS, Kind.COMMA_OR_THOUSANDS)
        cells.values[thousands] = (cells.values[thousands] * 1000).round()
        cells.changes[thousands] = np.maximum(cells.changes[thousands], Change.THOUSANDS)

    def _examples(self, written: pl.Series, places: Positions, cells: Cells) -> dict[Change, tuple[str, float]]:
        examples = {}
        for change in list(Change)[1:]:
            if (found := cells.changes == change).any():
                row, column = divmod(int(found.argmax()), len(self.numeric))
                examples[change] = written[int(places[row, self.numeric[column]])], float(cells.values[row, column])
        return examples


def parse_body(blocks: Iterable[bytes], parser: BlockParser, first_row: int, expected: int) -> Rows:
    """The array is reserved for the expected rows, but takes memory only as it fills."""
    columns = len(parser.numeric)
    whole = Rows(np.empty((expected, columns)), {}, Tally.empty(parser.width), 0)
    text: list[dict[int, pl.Series]] = []
    words, dropped, done = [_NO_WORDS], [_NONE], 0
    try:
        for part in _in_order(parser, blocks):
            end = done + len(part.numbers)
            limits.check_shape(end, parser.width)
            if end > len(whole.numbers):
                limits.check_memory(2 * end * columns)
                whole.numbers.resize((end + end // 8, columns), refcheck=False)
            whole.numbers[done:end] = part.numbers
            text.append(part.text)
            if len(part.words):
                words.append(part.words.with_columns(pl.col("row") + done))
            dropped.append(part.dropped + whole.records)
            _add_counts(whole, part)
            done = end
    except RowError as error:
        raise RowError(first_row + whole.records + error.row, error.fault) from None
    whole.numbers.resize((done, columns), refcheck=False)
    whole.text = {at: pl.concat([part[at] for part in text]) for at in parser.text if text}
    whole.words, whole.dropped = pl.concat(words), np.concatenate(dropped)
    return whole


def _add_counts(whole: Rows, part: Rows) -> None:
    whole.tally.add(slice(None), part.tally)
    whole.remarks += [whole.records + at for at in part.remarks]
    whole.short += [whole.records + at for at in part.short]
    whole.examples = part.examples | whole.examples
    whole.records += part.records


def _in_order(parser: Callable[[bytes], Rows], blocks: Iterable[bytes]) -> Iterator[Rows]:
    """A few blocks at a time, so that reading, parsing and copying overlap."""
    remaining = filter(None, blocks)
    start = [block for block in (next(remaining, b""), next(remaining, b"")) if block]
    if len(start) < 2:
        yield from map(parser, start)
        return
    with ThreadPoolExecutor(_THREADS) as pool:
        running: deque[Future[Rows]] = deque()
        for block in chain((start.pop(0) for _ in range(2)), remaining):
            running.append(pool.submit(parser, block))
            if len(running) >= _THREADS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
