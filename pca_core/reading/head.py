"""The first records of a file, and which of their columns hold numbers."""

from collections import Counter
from statistics import median

import numpy as np

from pca_core import limits
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.reading.cells import Kind, parse_rows
from pca_core.reading.records import Record, filled_width, records
from pca_core.reading.separators import COMMENT_MARKS


class Head:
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

    def numbers_in(self, at: int) -> Floats:
        values: Floats = self.cells.values[at][self.cells.kinds[at] >= Kind.WHOLE]
        return values

    def first_of_numbers(self) -> int:
        """Where the data start in a file without a header."""
        whole = (at for at in self.used if len(self.rows[at]) >= self.width or at >= self.steady)
        return next((at for at in whole if self.numbers[at] > self.words[at] and self.filled[at] > 1), self.used[0])

    def distinct(self, at: int) -> int:
        """How many different names a row would give to the first columns of numbers."""
        row = self.rows[at]
        aligned = [""] * (len(row) == self.width - 1) + row
        return len({aligned[column] for column in self.numeric[:500].tolist() if column < len(aligned)} - {""})


def _usual_count(numbers: Positions) -> float:
    """How many numbers a row of data has. The last rows count too, in case most of the others are titles."""
    some = numbers[numbers > 0].tolist()
    return float(max(median(some), median(some[-5:]))) if some else 0.0


def first_records(block: bytes, separator: str, header_row: int) -> list[Record]:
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
