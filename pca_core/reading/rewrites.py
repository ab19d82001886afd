"""What makes numbers of a whole column of text: one unit throughout, yes and no, or full-width digits."""

import re

import polars as pl

from pca_core.reading import names
from pca_core.reading.cells import Rewrite, tidied
from pca_core.reading.table import spread

UNIT = (
    r"[nµμumck]?(?:[gmlLs]|mol)|[nµμum]M|[kMG]?(?:Hz|Pa)|[kMGT]B|k?cal|h|min|lbs?|ft|°[CF]|\w{1,4}/[a-zA-Z]{1,3}[23²³]?"
)
"""Those that are units even without a space before them, where 2B is a code."""
_SUFFIX = r"^[^\p{L}]*?[0-9](?:[eE][-+]?[0-9]+)?(\s*[\p{L}°]\S{0,11}|/(?:5|10|20|100))$"
_NUMBER_AND_MORE = r"\W*(?:[０-９]|[0-9][^:A-Za-z]*(?:[^\W\d]|/\d+$))"
_NO_UNIT = re.compile(rf"(?i){names.MONTH}|[ap]\.?m\.?")
_YES = "true|t|yes|y|ja|oui|s[iíì]|sim|wahr|vrai|verdadero"
_NO = "false|f|no|n|nein|nee|nej|non|não|falsch|faux|falso"
ANSWER = f"(?i)^(?:{_YES}|{_NO})$"
_ANSWERS = ((f"(?i)^(?:{_YES})$", "true"), (f"(?i)^(?:{_NO})$", "false"))
FULL_WIDTH = tuple(zip("０１２３４５６７８９．，－", "0123456789.,-", strict=True))


def has_full_width(cells: pl.Series) -> bool:
    return cells.str.contains("[０-９]").any()


def column_rewrites(text: dict[int, pl.Series], header: list[str], transpose: bool) -> dict[int, tuple[Rewrite, ...]]:
    """For those of a table's text columns that need any. Answers are numbers only where they are the main content."""
    columns = {
        at: cells
        for at, cells in text.items()
        if not (names.says(header[at], names.IDENTIFIER, names.CODE, names.CLASS) or (transpose and at == 0))
    }
    found = {
        at: FULL_WIDTH if has_full_width(cells) else _without_unit(tidied(cells).drop_nulls())
        for at, cells in columns.items()
        if _may_hold(cells, _NUMBER_AND_MORE)
    }
    enough = max(2, len(header) - len(text))
    if len(hopeful := [at for at, cells in columns.items() if _may_hold(cells, ANSWER)]) >= enough:
        answers = [at for at in hopeful if tidied(columns[at]).str.contains(ANSWER).all()]
        found |= dict.fromkeys(answers if len(answers) >= enough else [], _ANSWERS)
    return found


def _may_hold(text: pl.Series, pattern: str) -> bool:
    """A look at a few cells, which spares most columns a search."""
    present, matches = text.drop_nulls(), re.compile(pattern).match
    return any(matches(cell.strip()) for cell in present.gather(spread(len(present))))


def _without_unit(cells: pl.Series) -> tuple[Rewrite, ...]:
    """Nothing unless most cells have a unit and all of those the same: kg beside g must not be read as one."""
    suffixes = cells.str.extract(_SUFFIX).drop_nulls()
    units = sorted(suffixes.str.strip_chars().unique())
    singulars = {unit.removesuffix("s") if len(unit) > 2 else unit for unit in units}
    if 2 * len(suffixes) <= len(cells) or len(singulars) > 1 or _NO_UNIT.fullmatch(units[0]):
        return ()
    stands_apart = suffixes.str.contains(r"^[\s/]").any()
    if not (stands_apart or re.fullmatch(UNIT, units[0]) or cells.str.contains("^-?[0-9]+[.,][0-9]").any()):
        return ()
    return ((rf"([0-9])\s*(?:{'|'.join(map(re.escape, units))})$", r"\1"),)
