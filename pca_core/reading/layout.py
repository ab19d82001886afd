"""Where the table starts: titles above it, its header, and units below the header."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median

import numpy as np

from pca_core import limits
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.phrases import counted
from pca_core.reading import names
from pca_core.reading.cells import Cells, Kind, flattened, parse, parse_rows
from pca_core.reading.notes import Notes, numbered, quoted
from pca_core.reading.records import Record, filled_width, records, too_long
from pca_core.reading.separators import COMMENT_MARKS

NO_ROWS = "The file has a header but no rows of data. Export the table again with its rows."
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£‰]|°[CF]?|[mckµ]?[gml]|[a-zµ]{1,4}/[a-zA-Z]{1,3}[23²³]?|(?i:units?|text|[ymd]{2,4}[-/.][-/.ymd]+)"
)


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


class _Head:
    """The first records, with what each holds in the columns that are mostly numbers."""

    def __init__(self, found: list[Record], missing_words: tuple[str, ...]) -> None:
        self.rows = [record.cells for record in found]
        self.used = [at for at, row in enumerate(self.rows) if filled_width(row)]
        if not self.used:
            raise DataError("The file is empty. Choose a file with a table in it.")
        self.width = self._usual_width()
        limits.COLUMNS.check(self.width)
        self.cells = parse_rows(self.rows, self.width, missing_words)
        is_number, is_word = self.cells.kinds >= Kind.TRUTH, self.cells.kinds == Kind.WORD
        counts = is_number.sum(axis=1)
        typical = counts >= max(_usual_count(counts) / 2, 1)
        self.numeric: Positions = np.flatnonzero(is_number[typical].sum(axis=0) > is_word[typical].sum(axis=0))
        self.numbers = is_number[:, self.numeric].sum(axis=1)
        self.words = is_word[:, self.numeric].sum(axis=1)
        self.filled = (self.cells.kinds != Kind.EMPTY).sum(axis=1)
        self.steady = self._steady_start()

    def _usual_width(self) -> int:
        """The width that holds the most cells. The first row is likely a header or title, and counts least."""
        widths = [len(self.rows[at]) for at in [at for at in self.used if not self.is_comment(at)] or self.used]
        weights = Counter({widths[0]: 1})
        for width in widths[1:]:
            weights[width] += width
        usual = weights.most_common(1)[0][0]
        # A long list of settings may stand above a short table.
        wider = Counter(width for width in widths[len(widths) - widths[::-1].index(usual) :] if width > usual)
        return next((width for width, count in wider.most_common(1) if count >= 3 and usual <= 2), usual)

    def _steady_start(self) -> int:
        """The first of three rows running that are clearly data; past the end if there are no numbers."""
        is_data = ((self.numbers > _usual_count(self.numbers) / 2) & (self.numbers > self.words))[self.used]
        uncommented = is_data & [not self.is_comment(at) for at in self.used]
        is_data = uncommented if uncommented.any() else is_data
        for run in (3, 1):
            for at in np.flatnonzero(is_data):
                if is_data[at : at + run].all() and (run == 1 or at + run <= len(is_data)):
                    return self.used[at]
        return len(self.rows)

    def is_comment(self, at: int) -> bool:
        return self.rows[at][0].startswith(COMMENT_MARKS)

    def distinct(self, at: int) -> int:
        """How many different names a row would give to the first columns of numbers."""
        row = self.rows[at]
        aligned = [""] * (len(row) == self.width - 1) + row
        return len({aligned[column] for column in self.numeric[:500].tolist() if column < len(aligned)} - {""})


def _usual_count(numbers: Positions) -> float:
    """How many numbers a row of data has. The last rows count too, in case most of the others are titles."""
    some = numbers[numbers > 0].tolist()
    return float(max(median(some), median(some[-5:]))) if some else 0.0


def find_layout(block: bytes, separator: str, options: ReadOptions, notes: Notes) -> Layout:
    found = _first_records(block, separator, options.header_row or 0)
    if options.header_row and options.header_row > len(found):
        raise DataError(f"There is no row {options.header_row} near the top of the file. Choose another header row.")
    above = max((options.header_row or 0) - 1, 0)
    head = _Head([Record([], 0)] * above + found[above:], options.missing_codes)
    header_row = _detect_header(head, notes) if options.header_row is None else options.header_row
    first = _first_data_row(head, header_row, options.transpose, notes)
    header = _header_cells(head, header_row, first, notes)
    _report_titles(found[: header_row - 1 if header_row else first], notes)
    data = [at for at in head.used if at >= first]
    rows = [head.rows[at] for at in data]
    cells = head.cells.at(data) if len(header) == head.width else parse_rows(rows, len(header), options.missing_codes)
    offset = found[first - 1].end if first else 0
    return Layout(header_row, header, first, offset, rows, cells, (found[-1].end - offset) / (len(found) - first))


def _first_records(block: bytes, separator: str, header_row: int) -> list[Record]:
    """Enough to get past titles and see the data, but few where rows are very long."""
    found: list[Record] = []
    rows = cells = widest = 0
    for record in records(block, separator):
        found.append(record)
        if len(found) > header_row and filled_width(record.cells) and not record.cells[0].startswith(COMMENT_MARKS):
            widest = max(widest, len(record.cells))
            rows, cells = rows + (2 * len(record.cells) > widest), cells + len(record.cells)
        if rows >= 1000 or (cells > 10_000 and rows >= 5 and _has_digits(record.cells)):
            break
        if len(found) > header_row + 20_000 or len(found) * widest > 2e7:
            break
    return found


def _has_digits(cells: list[str]) -> bool:
    return any(cell.lstrip("-")[:1].isdigit() for cell in cells[-100:])


def _detect_header(head: _Head, notes: Notes) -> int:
    if not len(head.numeric):
        full = [at for at in head.used if head.filled[at] >= np.median(head.filled[head.used]) - (head.width > 2)]
        return 1 + next((at for at in full if not head.is_comment(at)), full[0])
    worded = _worded_header(head)
    if worded is not None and 2 * head.distinct(worded) > len(head.numeric[:500]):
        return worded + 1
    for at in (at for at in head.used if at <= head.steady and 2 * head.numbers[at] >= len(head.numeric)):
        if (worded is None and _names_something(head, at)) or _is_axis(head, at):
            if _may_be_data(head, at):
                text = f"Row {at + 1} holds numbers, but seems to name the columns."
                notes.offer(text, "Read it as data", header_row=0)
            return at + 1
    if worded is not None:
        return worded + 1
    first = _first_data_row(head, 0, False, notes) + 1
    notes.offer(
        "The file has no header, so its columns are numbered.", f"Use row {first} as the header", header_row=first
    )
    return 0


def _may_be_data(head: _Head, at: int) -> bool:
    """Whether a header of numbers is in doubt: it starts with a number, or its numbers form no clear axis."""
    values = head.cells.values[at][head.cells.kinds[at] >= Kind.WHOLE]
    is_axis = _is_monotonic(values) and (len(values) >= 8 or (values == values.round()).all())
    return bool(head.cells.kinds[at, 0] >= Kind.WHOLE or not (head.words[at] or is_axis))


def _worded_header(head: _Head) -> int | None:
    """Among the rows of words above the data, the one that tells most columns apart; group names and units repeat."""
    above = [at for at in head.used if at < head.steady]
    marks = (head.cells.kinds[: head.steady, head.numeric] == Kind.MISSING).sum(axis=1)
    short = [len(row) == head.width - 1 for row in head.rows]
    worded = [
        at for at in above if head.words[at] and 2 * (head.words[at] + marks[at] + short[at]) >= len(head.numeric)
    ]
    if head.numeric.tolist() == [0]:  # The only numbers may be an index, which has no name.
        worded += [at for at in above if not head.rows[at][0] and head.filled[at] == head.width - 1]
    # A comment can be the header only if it stands directly above the data.
    worded = [at for at in worded if not head.is_comment(at) or at == above[-1]]
    rank = {at: place for place, at in enumerate(head.used)}

    def merit(at: int) -> tuple[int, ...]:
        row = head.rows[at]
        fits = head.width - 1 <= len(row) and filled_width(row) <= head.width + 1
        blanks_above = at - rank[at]
        return fits, head.distinct(at), not head.is_comment(at), blanks_above, -at

    best = max(worded, key=merit, default=None)
    is_title = best is not None and not merit(best)[0] and (head.is_comment(best) or head.filled[best] == 1)
    return None if is_title else best


def _names_something(head: _Head, at: int) -> bool:
    """Whether a row of mostly numbers has a first cell, or a word, that no row of data would have."""
    row, below = head.rows[at], [other for other in head.used if other > at]
    values = head.cells.values[at][head.cells.kinds[at] >= Kind.WHOLE]
    if not below or len(np.unique(values)) < 0.9 * len(values) or len(row) < head.width - 1:
        return False
    kinds = head.cells.kinds
    if kinds[at, 0] == Kind.EMPTY:
        first_cells = [head.rows[other][0] for other in below]
        return len(set(first_cells) - {""}) == len(below) and not (kinds[below, 0] > Kind.WHOLE).any()
    if len(row) == head.width - 1 and kinds[at, 0] >= Kind.WHOLE and 0 not in head.numeric:
        return True
    if _has_a_heading(row[:20]) and not _has_a_heading(head.rows[below[0]][:20]):
        # 'treatment' or 'case' is a value if it comes again beside other numbers.
        words = np.flatnonzero(kinds[at, :20] == Kind.WORD).tolist()
        others = [head.rows[other] for other in below if head.rows[other] != row]
        return not any(all(other[word : word + 1] == [row[word]] for word in words) for other in others)
    return bool(head.words[at] and not head.words[below].any() and (head.words[at] > 1 or _is_monotonic(values)))


def _has_a_heading(cells: list[str]) -> bool:
    known = (names.IDENTIFIER, names.MAY_IDENTIFY, names.FEATURE, names.HEADING, names.CLASS)
    return any(names.says(cell, *known) for cell in cells if cell[:1].isalpha())


def _is_monotonic(values: Floats) -> bool:
    steps = values[1:] > values[:-1]
    return len(values) > 1 and bool(steps.all() or (values[1:] < values[:-1]).all())


def _are_years(values: Floats) -> bool:
    return bool((values == values.round()).all() and values.min() >= 1800 and values.max() <= 2100)


def _is_axis(head: _Head, at: int) -> bool:
    """Whether a row runs in order, like years or wavelengths, in a way that the rows below do not."""
    columns = head.numeric[np.isfinite(head.cells.values[at, head.numeric])]
    values = head.cells.values[at, columns]
    if not _is_monotonic(values):
        return False
    below = head.cells.values[at + 1 :, columns]
    are_years = _are_years(values)
    is_data = (head.numbers[at + 1 :] > 0) & (below != values).any(axis=1)
    if are_years and head.cells.kinds[at, 0] == Kind.WORD:  # The same heading may stand before other years.
        is_data &= np.array([row[:1] != head.rows[at][:1] for row in head.rows[at + 1 :]], bool)
    if not len(below := below[is_data]):
        return False
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    apart = ((values < low - (high - low)) | (values > high + (high - low))).mean() > 0.8
    counts_up = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    fractions = (head.cells.kinds[at + 1 :, columns] > Kind.WHOLE)[is_data].mean()
    if (are_years or counts_up) and (fractions > 0.5 or (apart and (are_years or len(below) > 4))):
        return True
    if fractions > 0.95 and len(values) >= 3 and len(below) > 4 and (head.cells.kinds[at, columns] == Kind.WHOLE).all():
        return True
    unlike_the_rest = np.mean([_is_monotonic(row[~np.isnan(row)]) for row in below[:20]]) < 0.2
    enough = 4 if counts_up and values[0] == 0 and len(below) > 9 else 8  # pandas numbers its columns from 0
    return bool((len(values) >= enough and unlike_the_rest) or (len(values) >= 3 and len(below) > 4 and apart))


def _first_data_row(head: _Head, header_row: int, transpose: bool, notes: Notes) -> int:
    below = [at for at in head.used if at >= header_row]
    if not header_row:
        whole = [at for at in below if len(head.rows[at]) >= head.width or at >= head.steady]
        return next((at for at in whole if head.numbers[at] > head.words[at] and head.filled[at] > 1), below[0])
    skipped: list[int] = []
    for at in below:
        is_rule = all(len(cell) > 2 and not cell.strip("-=:+_ ") for cell in head.rows[at] if cell)
        enough = 2 if head.filled[at] > head.words[at] else 1
        is_units = head.words[at] >= max(enough, len(head.numeric) / 3, 3 * head.numbers[at]) and at < head.steady
        is_units |= not head.numbers[at] and _are_units(head.rows[at])
        names_the_index = bool(skipped) and head.filled[at] == 1 and _has_a_heading(head.rows[at][:1])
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


def _header_cells(head: _Head, header_row: int, first: int, notes: Notes) -> list[str]:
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
        if len(set(labels)) == len(labels) and not (parse(flattened([labels], len(labels))).kinds > Kind.WHOLE).any():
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
