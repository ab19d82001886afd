"""Headers among the rows: the table's own again, as where files were joined, or that of a second table."""

import numpy as np
import polars as pl

from pca_core.dataset import Floats, Mask, Positions
from pca_core.reading.cells import Cells, Kind, parse
from pca_core.reading.records import RowError

_SECOND_TABLE = (
    "seems to be the header of a second table. Save each table as a file or sheet of its own, "
    "or delete the row if the same table goes on below it."
)


class Headings:
    """`written` holds a block's cells, `places` where each row's are, and `cells` those of the numeric columns."""

    def __init__(self, header: list[str], numeric: Positions, transpose: bool) -> None:
        self.numeric, self.transpose = numeric, transpose
        self.header = _bare(pl.Series(header, dtype=pl.String))
        # Without a column of text, a row that equals a header of numbers may well be data.
        self.last_name = np.nan
        if 0 < len(numeric) < len(header) and header[numeric[-1]][:1].isdigit():
            self.last_name = parse(self.header.gather(numeric[-1:])).values[0]

    def may_repeat(self, numbers: Floats) -> Mask:
        """The rows that end like a header of numbers."""
        return np.asarray((numbers[:, -1:] == self.last_name).any(axis=1))

    def repeated(self, written: pl.Series, places: Positions, cells: Cells) -> list[int]:
        worded = 2 * (cells.kinds == Kind.WORD).sum(axis=1) > len(self.numeric)
        if not len(rows := np.flatnonzero(worded | self.may_repeat(cells.values))):
            return []
        text = _bare(written.gather(places[rows].ravel()))
        same = (text == self.header.gather(np.arange(len(text)) % len(self.header))).to_numpy()
        return [int(row) for row in rows[same.reshape(len(rows), -1).all(axis=1)]]

    def refuse_another(self, written: pl.Series, places: Positions, cells: Cells, kept: Mask) -> None:
        """Raise at a row below rows of numbers that names columns anew."""
        has_numbers: Mask = (cells.kinds >= Kind.TRUTH).any(axis=1) & kept
        if len(data := np.flatnonzero(has_numbers)) < 2:
            return
        is_word = cells.kinds == Kind.WORD
        words = is_word.sum(axis=1)
        after_gap = np.roll(~kept | (~has_numbers & (words < 2)), 1)
        below = kept & (np.arange(len(kept)) > data[0])
        like_the_header = ~has_numbers | ~np.isnan(self.last_name)
        found = self._starting_alike(written, places, np.flatnonzero(below & after_gap & like_the_header))
        for row in np.flatnonzero((below & ~has_numbers & (words > 1))[: data[-1]]).tolist():
            names = _bare(written.gather(places[row, self.numeric[is_word[row]]]))
            across = words[row] == len(self.numeric) and (words[row] > 2 or names.is_in(self.header.to_list()).all())
            # With samples in columns, a row of words annotates them.
            if names.n_unique() == len(names) and (after_gap[row] or (across and not self.transpose)):
                found.append(row)
                break
        if found:
            raise RowError(min(found), _SECOND_TABLE)

    def _starting_alike(self, written: pl.Series, places: Positions, rows: Positions) -> list[int]:
        """The rows that start with the header's first name."""
        if not self.header[0] or self.numeric[0] == 0:
            return []
        return [int(row) for row in rows[(_bare(written.gather(places[rows, 0])) == self.header[0]).to_numpy()]]


def _bare(cells: pl.Series) -> pl.Series:
    return cells.fill_null("").str.strip_chars(" \t\ufeff").str.to_lowercase()
