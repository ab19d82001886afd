"""Which row, if any, names the columns."""

import numpy as np

from pca_core.dataset import Floats, Positions
from pca_core.reading import names
from pca_core.reading.axis import is_monotonic
from pca_core.reading.cells import Kind
from pca_core.reading.head import Head
from pca_core.reading.notes import Notes
from pca_core.reading.records import filled_width


def detect_header(head: Head, notes: Notes) -> int:
    """Counted from 1; 0 for none."""
    if (at := _above_numbers(head, notes) if len(head.numeric) else _above_text(head)) is not None:
        return at + 1
    first = head.first_of_numbers() + 1
    text = "The file has no header, so its columns are numbered."
    notes.offer(text, f"Use row {first} as the header", header_row=first)
    return 0


def _above_text(head: Head) -> int | None:
    """The first full row, unless it holds answers: words that repeat along it, and again below it."""
    full = [at for at in head.used if head.filled[at] >= np.median(head.filled[head.used]) - (head.width > 2)]
    at = next((at for at in full if not head.is_comment(at)), full[0])
    row = head.rows[at]
    below = {cell for other in head.rows[at + 1 :] if other != row for cell in other}
    return None if len(set(row)) < len(row) and below.issuperset(row) else at


def _above_numbers(head: Head, notes: Notes) -> int | None:
    worded = _worded_header(head)
    if worded is not None and 2 * head.distinct(worded) > len(head.numeric[:500]):
        return worded
    for at in (at for at in head.used if at <= head.steady and 2 * head.numbers[at] >= len(head.numeric)):
        if (worded is None and _names_something(head, at)) or _is_axis(head, at):
            if _may_be_data(head, at):
                text = f"Row {at + 1} holds numbers, but seems to name the columns."
                notes.offer(text, "Read it as data", header_row=0)
            return at
    return worded


def _may_be_data(head: Head, at: int) -> bool:
    """Whether a header of numbers is in doubt: it starts with a number, or its numbers form no clear axis."""
    values = head.numbers_in(at)
    is_axis = is_monotonic(values) and (len(values) >= 8 or (values == values.round()).all())
    return bool(head.cells.kinds[at, 0] >= Kind.WHOLE or not (head.words[at] or is_axis))


def _worded_header(head: Head) -> int | None:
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


def _names_something(head: Head, at: int) -> bool:
    """Whether a row of mostly numbers has a first cell, or a word, that no row of data would have."""
    row, below = head.rows[at], [other for other in head.used if other > at]
    values = head.numbers_in(at)
    if not below or len(np.unique(values)) < 0.9 * len(values) or len(row) < head.width - 1:
        return False
    kinds = head.cells.kinds
    if kinds[at, 0] == Kind.EMPTY:
        first_cells = [head.rows[other][0] for other in below]
        return len(set(first_cells) - {""}) == len(below) and not (kinds[below, 0] > Kind.WHOLE).any()
    if len(row) == head.width - 1 and kinds[at, 0] >= Kind.WHOLE and 0 not in head.numeric:
        return True
    if names.has_a_heading(row[:20]) and not names.has_a_heading(head.rows[below[0]][:20]):
        # 'treatment' or 'case' is a value if it comes again beside other numbers.
        words = np.flatnonzero(kinds[at, :20] == Kind.WORD).tolist()
        others = [head.rows[other] for other in below if head.rows[other] != row]
        return not any(all(other[word : word + 1] == [row[word]] for word in words) for other in others)
    return bool(head.words[at] and not head.words[below].any() and (head.words[at] > 1 or is_monotonic(values)))


def _are_years(values: Floats) -> bool:
    return bool((values == values.round()).all() and values.min() >= 1800 and values.max() <= 2100)


def _is_axis(head: Head, at: int) -> bool:
    """Whether a row runs in order, like years or wavelengths, in a way that the rows below do not."""
    columns = head.numeric[np.isfinite(head.cells.values[at, head.numeric])]
    values = head.cells.values[at, columns]
    if not is_monotonic(values):
        return False
    below = head.cells.values[at + 1 :, columns]
    is_data = (head.numbers[at + 1 :] > 0) & (below != values).any(axis=1)
    if _are_years(values) and head.cells.kinds[at, 0] == Kind.WORD:  # The same heading may stand before other years.
        is_data &= np.array([row[:1] != head.rows[at][:1] for row in head.rows[at + 1 :]], bool)
    return bool(is_data.any()) and _stands_out(head, at, columns, at + 1 + np.flatnonzero(is_data))


def _stands_out(head: Head, at: int, columns: Positions, data: Positions) -> bool:
    """Whether a row in order differs from the rows of data, in size, in being whole or in that order."""
    values, below = head.cells.values[at, columns], head.cells.values[data][:, columns]
    are_years = _are_years(values)
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    apart = ((values < low - (high - low)) | (values > high + (high - low))).mean() > 0.8
    counts_up = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    fractions = (head.cells.kinds[data][:, columns] > Kind.WHOLE).mean()
    if (are_years or counts_up) and (fractions > 0.5 or (apart and (are_years or len(below) > 4))):
        return True
    if fractions > 0.95 and len(values) >= 3 and len(below) > 4 and (head.cells.kinds[at, columns] == Kind.WHOLE).all():
        return True
    unlike_the_rest = np.mean([is_monotonic(row[~np.isnan(row)]) for row in below[:20]]) < 0.2
    enough = 4 if counts_up and values[0] == 0 and len(below) > 9 else 8  # pandas numbers its columns from 0
    return bool((len(values) >= enough and unlike_the_rest) or (len(values) >= 3 and len(below) > 4 and apart))
