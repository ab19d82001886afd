"""Where the table starts: titles above it, its header, and units below the header."""

import re
from dataclasses import dataclass

from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.phrases import counted
from pca_core.reading import names
from pca_core.reading.cells import Cells, Kind, parse_rows
from pca_core.reading.head import Head, first_records
from pca_core.reading.header import detect_header
from pca_core.reading.notes import Notes, numbered, quoted
from pca_core.reading.records import Record, filled_width, too_long
from pca_core.reading.rewrites import UNIT

NO_ROWS = "The file has a header but no rows of data. Export the table again with its rows."
_UNIT = re.compile(rf"{UNIT}|[(\[].*[)\]]|[%$€£‰°]|(?i:units?|text|[ymd]{{2,4}}[-/.][-/.ymd]+)")


@dataclass(frozen=True)
class Layout:
    header_row: int
    """Counted from 1; 0 for none."""
    header: list[str]
    """One cell for each column, blank where the file gives no name."""
    first_row: int
    offset: int
    """Where the first row of data starts, counted in rows and in bytes."""
    rows: list[list[str]]
    cells: Cells
    """The first rows of data, as written and parsed."""
    row_size: float
    """Their mean length in bytes."""


def find_layout(block: bytes, separator: str, options: ReadOptions, notes: Notes) -> Layout:
    found = first_records(block, separator, options.header_row or 0)
    if options.header_row and options.header_row > len(found):
        raise DataError(f"There is no row {options.header_row} near the top of the file. Choose another header row.")
    above = max((options.header_row or 0) - 1, 0)
    head = Head([Record([], 0)] * above + found[above:], options.missing_codes)
    header_row = detect_header(head, notes) if options.header_row is None else options.header_row
    first = _first_data_row(head, header_row, options.transpose, notes) if header_row else head.first_of_numbers()
    header = _header_cells(head, header_row, first, notes)
    _report_titles(found[: header_row - 1 if header_row else first], notes)
    data = [at for at in head.used if at >= first]
    rows = [head.rows[at] for at in data]
    cells = head.cells.at(data) if len(header) == head.width else parse_rows(rows, len(header), options.missing_codes)
    offset = found[first - 1].end if first else 0
    return Layout(header_row, header, first, offset, rows, cells, (found[-1].end - offset) / (len(found) - first))


def _first_data_row(head: Head, header_row: int, transpose: bool, notes: Notes) -> int:
    below = [at for at in head.used if at >= header_row]
    skipped: list[int] = []
    for at in below:
        is_rule = all(len(cell) > 2 and not cell.strip("-=:+_ ") for cell in head.rows[at] if cell)
        enough = 2 if head.filled[at] > head.words[at] else 1
        is_units = head.words[at] >= max(enough, len(head.numeric) / 3, 3 * head.numbers[at]) and at < head.steady
        is_units |= not head.numbers[at] and _are_units(head.rows[at])
        names_the_index = bool(skipped) and head.filled[at] == 1 and names.has_a_heading(head.rows[at][:1])
        if not (is_rule or names_the_index or (is_units and not transpose)):
            break
        skipped.append(at)
    if len(skipped) == len(below):
        raise DataError(NO_ROWS)
    if skipped:
        notes.say(f"Skipped {numbered(skipped)} below the header, with no numbers: {_excerpt(head.rows[skipped[0]])}.")
    return below[len(skipped)]


def _are_units(cells: list[str]) -> bool:
    """For a row with so few words that it could otherwise be a sample without values."""
    filled = [cell for cell in map(str.strip, cells) if cell not in ("", "-")]
    return not filled or 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def _header_cells(head: Head, header_row: int, first: int, notes: Notes) -> list[str]:
    if not header_row:
        return [""] * head.width
    header = list(head.rows[header_row - 1])
    if header[:1] == ["#"] and len(header) == head.width + 1:
        del header[0]
    elif header and header[0].startswith("# "):
        header[0] = header[0][2:]
    data = [at for at in head.used if at >= first and len(head.rows[at]) == head.width]
    longest = max(data, key=lambda at: filled_width(head.rows[at]), default=first)
    needed = filled_width(head.rows[longest]) if data else 0
    if len(header) == needed - 1:
        labels = [head.rows[at][0] for at in data]
        if len(set(labels)) == len(labels) and not (parse_rows([labels], len(labels)).kinds > Kind.WHOLE).any():
            notes.say("The header is one name short, so the first column is taken as row names.")
            header.insert(0, "")
    if len(header) < needed:
        raise too_long(longest, needed, len(header))
    return (header + [""] * head.width)[: max(head.width, filled_width(header))]


def _report_titles(above: list[Record], notes: Notes) -> None:
    titles = [row for row, _ in above if filled_width(row) and not row[0].lower().startswith("sep=")]
    if titles:
        notes.say(f"Skipped {counted(len(titles), 'row')} above the table, from {_excerpt(titles[0])}.")


def _excerpt(cells: list[str]) -> str:
    return quoted(" ".join(cells[:20]))
