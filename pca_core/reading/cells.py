"""The ways in which people write a number, or the lack of one, in a cell."""

import re
from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pca_core.dataset import Floats, Mask, Positions


class Kind(IntEnum):
    """What a cell holds. From `WHOLE` on it is a number."""

    EMPTY = 0
    MISSING = 1
    WORD = 2
    TRUTH = 3
    WHOLE = 4
    POINT = 5
    """Can only be read with a decimal point: 0.5, 1,234,567."""
    COMMA = 6
    POINT_OR_THOUSANDS = 7
    """1.234"""
    COMMA_OR_THOUSANDS = 8


class Change(IntEnum):
    """What had to be taken off a cell to leave a number."""

    NONE = 0
    THOUSANDS = 1
    SIGNS = 2
    UNIT = 3
    BOUND = 4
    LABEL = 5


Rewrite = tuple[str, str]
"""A pattern and its replacement, as `re.sub` takes them."""
_MISSING_TEXT = ("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", "-", ".", "..")
"""Missing even in a column of text, where 'None' or 'Na' may be a value."""
_MISSING = (
    r"(?i)^(?:[-–—−.?*_/]+|:(?: ?[a-z]{1,3})?|n[./]? ?[ad]\.?|-?nan|nat|null|none|nil|missing|unknown|<na>|\\n|\(null\)"
    r"|…|\.[a-z]|k\.a\.|#(?:n/a|na|nv|div/0!|value!|ref!|num!|name\?|null!|wert!|valeur!))$"
)


def _spelling(mark: str, other: str) -> str:
    groups = [f"(?:{gap}[0-9]{{3}})+" for gap in (other, "[ \xa0\u202f\u2009]", "['’]")]
    if other == ",":
        groups.append("(?:,[0-9]{2})+,[0-9]{3}")  # lakhs and crores
    plain = f"(?:[0-9]+(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:[eE][-+]?[0-9]+)?"
    return f"^[-+]?(?:{plain}|[1-9][0-9]{{0,2}}(?:{'|'.join(groups)})(?:{mark}[0-9]+)?|(?i:inf|infinity))$"


# These patterns mean the same to Polars and to Python's `re`, which the generated script uses.
SPELLINGS = ((".", _spelling("[.]", ",")), (",", _spelling(",", "[.]")))
_CURRENCY = r"(?:(?:US|[RCA])?\$|[€£¥₹₩₽₺₪]|USD |EUR |GBP |CHF )"
_BOUND = r"^[<>≤≥]=?\s*|\+$"
_LABELLED = r"^([0-9]{1,2})(?:(?: [-–] | ?= ?)[^\W\d].*| \([^\W\d].+\))$"
_SIGNS = (
    (_LABELLED, r"\1"),
    ("[−–‒‐]", "-"),
    (r"^['=]\"?|['\"]$|[\u200b\u200e\u200f\ufeff]", ""),
    (_BOUND, ""),
    (rf"^([-+(]?)\s*{_CURRENCY}\s*", r"\1"),
    (rf"\s*(?:[%‰°]|{_CURRENCY}|USD|EUR|GBP|CHF|zł|kr|Kč|\*+| [bdefprsu]{{1,3}}| [cinz])(\)?)$", r"\1"),
    (r"^\((.+)\)$", r"-\1"),
    (r"([0-9])([.,])--?$", r"\1\g<2>00"),  # a round price
    (r"^([0-9.,]+)-$", r"-\1"),
    (r"^([-+])\s+", r"\1"),
    (r"^(-?[0-9]*\.[0-9]+)[dD]([-+][0-9]+)$", r"\1e\2"),
)
REWRITES = (*_SIGNS, ("(?i)^true$", "1"), ("(?i)^false$", "0"))
_MAY_BE_NUMBER = r"^(?:[^A-Za-z]|US|[RCA]\$|EUR|GBP|CHF)"


class Cells(NamedTuple):
    """Parsed cells. One that can be read two ways has the value that its mark gives as a decimal mark."""

    values: Floats
    kinds: NDArray[np.uint8]
    changes: NDArray[np.uint8]

    def reshaped(self, rows: int, columns: int) -> "Cells":
        shape = rows, columns
        return Cells(self.values.reshape(shape), self.kinds.reshape(shape), self.changes.reshape(shape))

    def at(self, rows: Mask | list[int]) -> "Cells":
        return Cells(self.values[rows], self.kinds[rows], self.changes[rows])

    def put(self, places: Positions, other: "Cells") -> None:
        self.values[places], self.kinds[places], self.changes[places] = other


def parse(cells: pl.Series, missing_words: Collection[str] = (), rewrites: Collection[Rewrite] = ()) -> Cells:
    """Plain numbers take one cast; only the other cells meet the patterns."""
    values = cells.cast(pl.Float64, strict=False).to_numpy(writable=True)
    kinds = np.full(len(cells), Kind.WHOLE, np.uint8)
    has_point = _holds(cells, ".", literal=True)
    kinds[has_point] = Kind.POINT
    # Only values in thousandths need the pattern.
    if len(some := np.flatnonzero(has_point & (values.clip(-1e3, 1e3).round(3) == values))):
        kinds[some[_holds(cells.gather(some), r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}$")]] = Kind.POINT_OR_THOUSANDS
    parsed = Cells(values, kinds, np.zeros_like(kinds))
    if len(odd := np.flatnonzero(np.isnan(values))):
        parsed.put(odd, _parse_odd(cells.gather(odd).fill_null("").str.strip_chars(), missing_words, rewrites))
    return parsed


def _holds(cells: pl.Series, pattern: str, literal: bool = False) -> Mask:
    return cells.str.contains(pattern, literal=literal).fill_null(False).to_numpy()


def _parse_odd(written: pl.Series, missing_words: Collection[str], rewrites: Collection[Rewrite]) -> Cells:
    cells = _rewritten(written, rewrites)
    kinds = np.full(len(cells), Kind.WORD, np.uint8)
    parsed = Cells(np.full(len(cells), np.nan), kinds, np.zeros_like(kinds))
    kinds[_holds(cells, _MISSING)] = Kind.MISSING
    if missing_words:
        kinds[written.is_in(list(missing_words)).to_numpy()] = Kind.MISSING
    kinds[(cells == "").to_numpy()] = Kind.EMPTY
    if (truths := _holds(cells, "(?i)^(?:true|false)$") & (kinds == Kind.WORD)).any():
        kinds[truths], parsed.values[truths] = Kind.TRUTH, _holds(cells, "^[tT]")[truths]
    if len(hopeful := np.flatnonzero((kinds == Kind.WORD) & _holds(cells, _MAY_BE_NUMBER + "|(?i)^inf"))):
        parsed.put(hopeful, _parse_spelled(cells.gather(hopeful)))
        if len(signed := hopeful[kinds[hopeful] == Kind.WORD]):
            parsed.put(signed, _parse_signed(cells.gather(signed)))
    if rewrites:
        had_unit = (kinds >= Kind.WHOLE) & (cells.str.len_chars() < written.str.len_chars()).to_numpy()
        parsed.changes[had_unit] = np.maximum(parsed.changes[had_unit], Change.UNIT)
    return parsed


def _parse_spelled(cells: pl.Series) -> Cells:
    by_point, by_comma = (_holds(cells, pattern) for _, pattern in SPELLINGS)
    has_point, has_comma = _holds(cells, ".", literal=True), _holds(cells, ",", literal=True)
    both = by_point & by_comma
    kinds = np.select(
        [both & has_point, both & has_comma, both, by_point, by_comma],
        [Kind.POINT_OR_THOUSANDS, Kind.COMMA_OR_THOUSANDS, Kind.WHOLE, Kind.POINT, Kind.COMMA],
        Kind.WORD,
    ).astype(np.uint8)
    values = np.full(len(cells), np.nan)
    changes = np.zeros_like(kinds)
    comma = np.isin(kinds, (Kind.COMMA, Kind.COMMA_OR_THOUSANDS))
    for chosen, other in ((comma, "."), (~comma & (kinds != Kind.WORD), ",")):
        if chosen.any():
            written = cells.filter(chosen)
            bare = written.str.replace_many([other, *" \xa0\u202f\u2009'’"], [""])
            changes[chosen] = (bare != written).to_numpy() * Change.THOUSANDS
            values[chosen] = bare.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False).to_numpy()
    return Cells(values, kinds, changes)


def _rewritten(cells: pl.Series, rewrites: Collection[Rewrite]) -> pl.Series:
    for pattern, replacement in rewrites:
        if cells.str.contains(pattern).any():
            cells = cells.str.replace_all(pattern, re.sub(r"\\(?:g<)?(\d)>?", r"${\1}", replacement))
    return cells


def _parse_signed(cells: pl.Series) -> Cells:
    parsed = _parse_spelled(_rewritten(cells, _SIGNS))
    changes = np.select([_holds(cells, _LABELLED), _holds(cells, _BOUND)], [Change.LABEL, Change.BOUND], Change.SIGNS)
    parsed.changes[:] = changes * (parsed.kinds != Kind.WORD)
    return parsed


def parse_rows(
    rows: list[list[str]], width: int, missing_words: Collection[str] = (), rewrites: Collection[Rewrite] = ()
) -> Cells:
    return parse(flattened(rows, width), missing_words, rewrites).reshaped(len(rows), width)


def flattened(rows: list[list[str]], width: int) -> pl.Series:
    """Rows, cut or padded to this width, one after the other."""
    flat: list[str] = []
    for row in rows:
        flat += row if len(row) == width else (row + [""] * width)[:width]
    return pl.Series(flat, dtype=pl.String)


def tidied(text: pl.Series, missing_words: Collection[str] = ()) -> pl.Series:
    """A column of text without padding, with one spelling for each accent and with null for missing."""
    text = text.str.strip_chars()
    if text.str.contains(r"[^\x00-\x7f]").any():
        text = text.str.normalize("NFC")
    if not (missing := text.is_in(["", *_MISSING_TEXT, *missing_words]).fill_null(False)).any():
        return text
    others = text.filter(~missing).drop_nulls().head(1000)
    if "NA" not in missing_words and others.str.contains("^[A-Z]{2}$").sum() > 0.8 * len(others):
        missing &= text.ne_missing("NA")  # Namibia, or North America
    return text.set(missing, None)


def written(values: Floats) -> pl.Series:
    """Numbers as text, whole ones without a decimal mark."""
    return pl.Series(values, nan_to_null=True).cast(pl.String).str.strip_suffix(".0")
