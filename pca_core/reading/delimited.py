"""Text with separators as a Table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl

from pca_core import limits
from pca_core.dataset import Mask, Provenance
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.phrases import counted
from pca_core.progress import Progress
from pca_core.reading.body import BlockParser, Rows, parse_body
from pca_core.reading.cells import REWRITES, SPELLINGS, Change, Kind, tidied
from pca_core.reading.decoding import Text
from pca_core.reading.footer import Footer, find_footer
from pca_core.reading.layout import NO_ROWS, Layout, find_layout
from pca_core.reading.names import unique_names
from pca_core.reading.notes import Notes, named, numbered, quoted
from pca_core.reading.plan import Plan, Tally, first_plan, revised_plan
from pca_core.reading.records import RowError
from pca_core.reading.separators import COMMENT_MARKS, SPACES, detect_separator, tabbed
from pca_core.reading.source import Source
from pca_core.reading.table import Table

_ONE_CELL = "Each row is in quotes as a whole, and so is one cell. Remove those quotes and try again."
_CHANGES = {
    Change.THOUSANDS: "Thousands separators were removed",
    Change.SIGNS: "Signs around numbers were removed",
    Change.BOUND: "Limits were taken as values",
    Change.LABEL: "Labels after numbers were removed",
}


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
        rows = parse_body(self._blocks(parser), parser, layout.first_row, int(expected * 1.1) + 1)
        if not len(rows.numbers):
            raise DataError(NO_ROWS)
        return rows

    def _blocks(self, parser: BlockParser) -> Iterator[bytes]:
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
        self.footer = find_footer(held, self.delimiter, parser.width, parser.numeric, self.options.keep_summary_rows)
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
    _report_rows(file, rows, notes)
    _report_numbers(file, plan, rows, names, notes)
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
        **({"strays": _strays(layout, rows, names)} if len(rows.words) else {}),  # type: ignore[arg-type]
    )


def _parse_until_settled(file: _File) -> tuple[Plan, Rows]:
    """One pass, unless later rows overturn what the first ones suggested."""
    options = file.options
    plan = first_plan(file.layout, file.separator, options)
    seen_first = Tally.of(file.layout.cells).kinds[Kind.POINT :]
    for last in (False, False, True):
        rows = file.parse(plan)
        # The fast parser counts numbers without telling how they were written; the first rows do tell.
        spelled = rows.tally.kinds[Kind.POINT :]
        unseen = np.maximum(seen_first - spelled, 0) * plan.numeric
        unseen *= unseen.sum(axis=0) <= rows.tally.kinds[Kind.WHOLE]
        spelled += unseen
        rows.tally.kinds[Kind.WHOLE] -= unseen.sum(axis=0)
        revised = revised_plan(plan, rows.tally, rows.words, rows.text, file.separator, options)
        if revised.reads_like(plan, rows.tally):
            return revised, rows
        if not last:
            plan = replace(revised, plain=np.zeros_like(plan.plain))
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
        rewrites=REWRITES if rewritten else (),
        spellings=SPELLINGS if respelled else (),
        decimal_commas=tuple(np.flatnonzero(comma).tolist()),
    )


def _report_rows(file: _File, rows: Rows, notes: Notes) -> None:
    first, footer = file.layout.first_row, file.footer
    if rows.short and file.separator in SPACES:
        fault = "has too few cells, and spaces do not show which is missing. Write NA in the gap, or save as CSV."
        raise RowError(first + rows.short[0], fault)
    if rows.short:
        where = numbered([first + at for at in rows.short])
        notes.say(f"There are too few cells in {where}. The last columns count as missing there.")
    if rows.remarks:
        where = numbered([first + at for at in rows.remarks])
        notes.say(f"Skipped a comment or repeated heading in {where}. What follows was read as the same table.")
    if footer.notes:
        notes.say(f"Skipped {counted(len(footer.notes), 'row')} below the table, from {quoted(footer.notes[0])}.")
    if footer.summaries:
        text = f"Skipped the summary at the foot of the table: {named(footer.summaries)}."
        notes.offer(text, "Read it as data", keep_summary_rows=True)


def _report_numbers(file: _File, plan: Plan, rows: Rows, names: list[str], notes: Notes) -> None:
    def columns(mask: Mask) -> str:
        return named([names[at] for at in np.flatnonzero(mask)])

    kinds, changes = (counts * plan.numeric for counts in rows.tally)
    in_doubt = _report_two_way_numbers(file, plan, kinds.sum(axis=1) > 0, notes)
    for change, (written, value) in sorted(rows.examples.items()):
        if not (in_doubt and change is Change.THOUSANDS):
            notes.say(f"{_CHANGES[change]} in {columns(changes[change] > 0)}: {quoted(written)} is {value:.15g}.")
    if (mixed := np.where(plan.comma, kinds[Kind.POINT], kinds[Kind.COMMA]) > 0).any():
        notes.say(f"Both decimal points and decimal commas occur in {columns(mixed)}. Each was read as a decimal mark.")
    if (truths := (kinds[Kind.TRUTH] > 0) & ~plan.identifying).any():
        notes.say(f"TRUE and FALSE were read as 1 and 0 in {columns(truths)}.")


def _report_two_way_numbers(file: _File, plan: Plan, seen: Mask, notes: Notes) -> bool:
    """Offer the other reading of numbers such as 1,234 when nothing in the file settles it."""
    if file.options.decimal or seen[Kind.POINT] or seen[Kind.COMMA]:
        return False
    # Between commas, an unquoted 1.234 is as plain as a number gets.
    if not (seen[Kind.COMMA_OR_THOUSANDS] or (seen[Kind.POINT_OR_THOUSANDS] and file.separator != ",")):
        return False
    mark, word = (",", "comma") if seen[Kind.COMMA_OR_THOUSANDS] else (".", "point")
    readings = [f"a decimal {word}", "a thousands separator"]
    taken, other = readings if mark == plan.decimal else readings[::-1]
    text = f"Numbers like 1{mark}234 can be read two ways. The {word} was taken as {taken}."
    notes.offer(text, f"Read it as {other}", decimal="." if plan.decimal == "," else ",")
    return True
