"""Text with separators as a Table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl

from pca_core import limits
from pca_core.dataset import Provenance
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.progress import Progress
from pca_core.reading.block import BlockParser, Rows
from pca_core.reading.body import parse_body
from pca_core.reading.cells import REWRITES, SPELLINGS, Change, Kind, tidied
from pca_core.reading.decoding import Text
from pca_core.reading.footer import Footer, find_footer
from pca_core.reading.layout import NO_ROWS, Layout, find_layout
from pca_core.reading.names import unique_names
from pca_core.reading.notes import Notes
from pca_core.reading.plan import Plan, first_plan, revised_plan
from pca_core.reading.records import RowError
from pca_core.reading.reporting import report_numbers, report_rows
from pca_core.reading.separators import COMMENT_MARKS, SPACES, detect_separator, tabbed
from pca_core.reading.source import Source
from pca_core.reading.table import NO_STRAYS, Table
from pca_core.reading.tally import Tally

_ONE_CELL = "Each row is in quotes as a whole, and so is one cell. Remove those quotes and try again."
_GAP = "has too few cells, and spaces do not show which is missing. Write NA in the gap, or save as CSV."


class _File:
    """One text file: its layout, and passes over its rows."""

    def __init__(self, source: Source, options: ReadOptions, notes: Notes, progress: Progress) -> None:
        self.source, self.options, self.progress = source, options, progress
        self.text = Text(source, options.encoding)
        blocks = self.text.blocks()
        head = _head(blocks)
        self.separator = options.separator or detect_separator(head)
        self.delimiter = "\t" if self.separator in SPACES else self.separator
        self.layout = find_layout(self._delimited(head), self.delimiter, options, notes)
        if not options.separator and all(
            len(row) == 1 and re.search("[,;\t].*[,;\t]", row[0]) for row in self.layout.rows
        ):
            raise DataError(_ONE_CELL)
        self.footer = Footer(0, [], [])
        self._unread: Iterator[bytes] | None = chain(iter([head]), blocks)

    def _delimited(self, block: bytes) -> bytes:
        return tabbed(block, self.separator) if self.separator in SPACES else block

    def parse(self, plan: Plan) -> Rows:
        layout = self.layout
        expected = self.source.size / layout.row_size / (2 if self.text.encoding == "utf-16" else 1)
        # The estimate may be well off, so only a clear excess is refused before the rows are counted.
        limits.check_shape(expected / 2, len(layout.header))
        limits.check_memory(expected * len(layout.header) * 8)
        parser = BlockParser(plan, layout.header, self.delimiter, self.options)
        rows = parse_body(self._blocks(plan), parser, layout.first_row, int(expected * 1.1) + 1)
        if not len(rows.numbers):
            raise DataError(NO_ROWS)
        if rows.short and self.separator in SPACES:
            raise RowError(layout.first_row + rows.short[0], _GAP)
        return rows

    def _blocks(self, plan: Plan) -> Iterator[bytes]:
        """The blocks between header and footer."""
        blocks, self._unread = map(self._delimited, self._unread or self.text.blocks()), None
        held, skip = b"", self.layout.offset
        for block in blocks:
            block, skip = block[skip:], max(skip - len(block), 0)
            # A footer may start just before a short last block.
            if len(block) < 1 << 16:
                held += block
                continue
            yield held
            held = block
            self.progress("Reading", self.source.share_read)
        self.footer = find_footer(held, self.delimiter, plan, self.options.keep_summary_rows)
        yield held[: self.footer.start]


def _head(blocks: Iterator[bytes]) -> bytes:
    """The first block, and more while it has few lines or has not got past the comments."""
    head = b""
    for block in blocks:
        head += block
        lines = head.rsplit(b"\n", 9)
        in_comments = any(line.startswith(tuple(map(str.encode, COMMENT_MARKS))) for line in lines[1:])
        if (len(lines) == 10 and not in_comments) or len(head) > 1 << 26:
            break
    return head


def read_delimited(source: Source, options: ReadOptions, notes: Notes, progress: Progress) -> Table:
    file = _File(source, options, notes, progress)
    plan, rows = _parse_until_settled(file)
    layout = file.layout
    # Separators at the ends of the lines leave columns with neither name nor values.
    present = rows.tally.kinds[Kind.WORD :].any(axis=0) | np.array([bool(name.strip()) for name in layout.header])
    names = unique_names(layout.header, "column", notes)
    report_rows(rows, layout.first_row, file.footer, notes)
    report_numbers(plan, rows, names, file.separator, notes)
    encoding = file.text.encoding or "utf-8"
    if encoding == "cp1252" and not options.encoding:
        notes.say("The text was read as Windows-1252. If names look garbled, choose another encoding.")
    numeric = np.flatnonzero(plan.numeric).tolist()
    return Table(
        columns=[name for name, kept in zip(names, present.tolist(), strict=True) if kept],
        numbers=rows.numbers,
        numeric={names[column]: at for at, column in enumerate(numeric) if present[column]},
        text={
            names[column]: tidied(text, options.missing_codes) for column, text in rows.text.items() if present[column]
        },
        options=replace(
            options, encoding=encoding, separator=file.separator, decimal=plan.decimal, header_row=layout.header_row
        ),
        provenance=_provenance(file, plan, rows, encoding),
        unnamed={name for name, cell in zip(names, layout.header, strict=True) if not cell.strip()},
        strays=_strays(layout, rows, names) if len(rows.words) else NO_STRAYS,
    )


def _parse_until_settled(file: _File) -> tuple[Plan, Rows]:
    """One pass, unless later rows overturn what the first ones suggested."""
    options = file.options
    plan = first_plan(file.layout, file.separator, options)
    for last in (False, False, True):
        rows = file.parse(plan)
        rows.tally.include_spellings(Tally.of(file.layout.cells), plan.numeric)
        revised = revised_plan(plan, rows.tally, rows.words, rows.text, file.layout.header, file.separator, options)
        if revised.reads_like(plan, rows.tally):
            return revised, rows
        if not last:
            plan = revised
            del rows
    return plan, rows


def _strays(layout: Layout, rows: Rows, names: list[str]) -> pl.DataFrame:
    at = rows.words["row"].to_numpy()
    dropped_before = np.searchsorted(rows.dropped - np.arange(len(rows.dropped)), at, side="right")
    name = pl.Series(names).gather(rows.words["column"])
    return pl.DataFrame(
        {"row": at, "name": name, "word": rows.words["word"], "file_row": layout.first_row + at + dropped_before}
    )


def _provenance(file: _File, plan: Plan, rows: Rows, encoding: str) -> Provenance:
    first, (kinds, changes) = file.layout.first_row, (counts[:, plan.numeric] for counts in rows.tally)
    comma = plan.comma & plan.numeric
    rewritten = changes[Change.SIGNS :].any() or kinds[Kind.TRUTH].any()
    respelled = comma.any() or changes[Change.THOUSANDS :].any() or kinds[[Kind.COMMA, Kind.COMMA_OR_THOUSANDS]].any()
    return Provenance(
        format="text",
        encoding=encoding,
        separator=file.separator,
        width=max(len(plan.numeric), rows.widest),
        rows=range(first, first + rows.records),
        skipped_rows=tuple(first + at for at in rows.remarks),
        columns=tuple(np.flatnonzero(plan.numeric).tolist()),
        missing_words=file.options.missing_codes,
        rewrites=(*plan.rewrites, *REWRITES) if rewritten or plan.rewrites else (),
        spellings=SPELLINGS if respelled else (),
        decimal_commas=tuple(np.flatnonzero(comma).tolist()),
    )
