"""What each column does unasked: variable, row label, group, or set aside."""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from pca_core.dataset import Floats, Mask, Verdict
from pca_core.reading import names
from pca_core.reading.table import Table, slabs, spread
from pca_core.recipe import Role

MOST_GROUPS = 50
_FEW_ROWS = 20
"""Up to here, a measurement may well be in order, or count 1, 2, 3."""
CONSTANT = Verdict(Role.ASIDE, "constant")
EMPTY = Verdict(Role.ASIDE, "empty")
MOSTLY_EMPTY = Verdict(Role.ASIDE, "more than half empty")
COUNTER = Verdict(Role.ASIDE, "a row counter")
IDENTIFIER = Verdict(Role.ASIDE, "an ID")
CODE = Verdict(Role.ASIDE, "a code, not a quantity")
DATES = Verdict(Role.ASIDE, "dates or times")
CLOCK = Verdict(Role.ASIDE, "the time of each row")
YEAR = Verdict(Role.ASIDE, "a calendar year")
OFF_AXIS = Verdict(Role.ASIDE, "not on the axis that the other headers form")
TEXT = Verdict(Role.ASIDE, "text")
MIXED = Verdict(Role.ASIDE, "numbers mixed with words or units")
CATEGORIES = Verdict(Role.GROUP, "text with few values")
CLASS_CODES = Verdict(Role.GROUP, "class codes")
LIKELY_CLASSES = Verdict(Role.GROUP, "seems to hold class codes")
TRUTHS = Verdict(Role.GROUP, "true or false")
LABEL = Verdict(Role.LABEL, "names the rows")
# Taken back in this order while fewer than two variables are left.
_WEAK = (TRUTHS, LIKELY_CLASSES, OFF_AXIS, MOSTLY_EMPTY, COUNTER, CLOCK, YEAR, CODE)

_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_DATE = re.compile(
    r"(?i)(?:\d{1,4}([-/.])\d{1,2}\1\d{1,4}|\d{4}[-/ ]?[QMW]\d\d?|\d{4}[-/][01]\d|[01]?\d/\d{4}|\d\d?:\d\d(?::[\d.]+)?"
    rf"|(?:\w+, )?(?:\d\d?(?:st|nd|rd|th|\.)?[- ]?)?{_MONTH}[- ]?\d\d?(?:st|nd|rd|th)?(?:,? ?\d{{2,4}})?)(?:[ T].*)?"
)
_QUANTITY = re.compile(r"-?\d[\d.,]*(?: ?[^\W\d][\w/]{0,5})?")
_POSITION = re.compile(r"(?:X(?=\d{3}))?(-?\d+(?:[.,]\d+)?)(?: ?(?:nm|cm-1|ppm|Hz)| \[YR\d+\])?")
_TELLING = (names.IDENTIFIER, names.MAY_IDENTIFY, names.CODE, names.CLASS, names.YEAR, names.DATE, names.DATE_PART)
_ANY_TELLING = re.compile("|".join(f"(?:{pattern.pattern})" for pattern in _TELLING))


class _Numbers(NamedTuple):
    """What a sample of the rows shows about the numeric columns, so that most need no closer look."""

    names: list[str]
    whole: Mask
    few_valued: Mask
    rising: Mask
    gappy: Mask


def assign_roles(table: Table, low: Floats, high: Floats) -> dict[str, Verdict]:
    """Every column that is not a variable, in the file's order."""
    verdicts = _numeric_verdicts(table, low, high)
    verdicts |= {name: text_verdict(text) for name, text in table.text.items() if name not in table.numeric}
    for weak in _WEAK:
        if len(table.columns) - len(verdicts) < 2:
            verdicts = {name: verdict for name, verdict in verdicts.items() if verdict != weak or _is_id(table, name)}
    verdicts = {name: verdicts[name] for name in table.columns if name in verdicts}
    if (label := _best_label(table, verdicts)) is not None:
        verdicts[label] = LABEL
    return verdicts


def _is_id(table: Table, name: str) -> bool:
    return name in table.text and name == table.columns[0] and not _are_truths(table.text[name])


def _are_truths(text: pl.Series) -> bool:
    return str(text.drop_nulls().first()).lower() in ("true", "false")


def text_verdict(text: pl.Series) -> Verdict:
    present = text.drop_nulls()
    if not len(present):
        return EMPTY
    sample = present.gather(spread(len(present), 200))
    distinct = sample.n_unique()
    if distinct <= MOST_GROUPS and len(present) > len(sample):
        distinct = present.n_unique()
    if distinct == 1 and len(present) == len(text) > 1:
        return CONSTANT
    if are_dates(sample):
        return DATES
    if distinct <= min(MOST_GROUPS, 0.75 * len(text)) and distinct < len(present):
        return CATEGORIES
    return (
        MIXED if sum(bool(_QUANTITY.fullmatch(cell)) for cell in sample.head(20)) > min(len(sample), 20) / 2 else TEXT
    )


def are_dates(text: pl.Series) -> bool:
    cells = text.head(20).drop_nulls().to_list()
    return sum(bool(_DATE.fullmatch(cell[:60])) for cell in cells) > 0.8 * len(cells)


def _best_label(table: Table, verdicts: dict[str, Verdict]) -> str | None:
    """Names before IDs before dates, and a column with a few repeats only for want of a unique one."""
    order = (TEXT, IDENTIFIER, CODE, DATES, COUNTER, MIXED)
    candidates = [name for name, verdict in verdicts.items() if verdict in order and name in table.text]
    candidates = [name for name in candidates if verdicts[name] != MIXED or name == table.columns[0]]
    candidates += [name for name, verdict in verdicts.items() if verdict == IDENTIFIER and name not in table.text]
    best, most = None, 0.9
    for name in sorted(candidates[:20], key=lambda name: order.index(verdicts[name])):
        text = table.as_text(name)
        sample = text.gather(spread(len(text), 200))
        if sample.n_unique() < 0.85 * len(sample) or (sample.str.len_chars().to_numpy() > 100).mean() > 0.5:
            continue
        share = 1.0 if verdicts[name] == COUNTER else text.drop_nulls().n_unique() / len(text)
        if share == 1:
            return name
        if share > most:
            best, most = name, share
    return best


def _numeric_verdicts(table: Table, low: Floats, high: Floats) -> dict[str, Verdict]:
    places = np.fromiter(table.numeric.values(), np.intp, len(table.numeric))
    seen = _look(list(table.numeric), table.numbers[spread(len(table.numbers))][:, places])
    low, high = low[places], high[places]
    verdicts: dict[str, Verdict] = {}
    varying = low < high if len(table.numbers) > 1 else ~np.isnan(low)
    for at in np.flatnonzero(varying & (seen.whole | seen.rising)).tolist():
        name = seen.names[at]
        worth_a_look = seen.rising[at] or name in table.text or low[at] >= 1800 or at in (0, len(places) - 1)
        if (worth_a_look or _ANY_TELLING.fullmatch(names.words(name))) and (verdict := _judge(table, seen, at)):
            verdicts[name] = verdict
    gappy = np.flatnonzero(seen.gappy & varying)
    if len(gappy):
        gaps = sum(np.isnan(slab[:, places[gappy]]).sum(axis=0) for slab in slabs(table.numbers))
        verdicts |= {seen.names[at]: MOSTLY_EMPTY for at in gappy[2 * gaps > len(table.numbers)]}
    verdicts |= {seen.names[at]: EMPTY if np.isnan(low[at]) else CONSTANT for at in np.flatnonzero(~varying).tolist()}
    if table.options.transpose:
        verdicts = dict.fromkeys(_annotation_rows(seen), LIKELY_CLASSES) | verdicts
    return dict.fromkeys(off_axis([name for name in seen.names if name not in verdicts]), OFF_AXIS) | verdicts


def _look(columns: list[str], sample: Floats) -> _Numbers:
    gaps = np.isnan(sample)
    whole = ((sample == sample.round()) | gaps).all(axis=0)
    few_valued = whole & (np.fmax.reduce(sample) - np.fmin.reduce(sample) <= 12)
    rising = (sample[1:] > sample[:-1]).all(axis=0) & (len(sample) > 1)
    return _Numbers(columns, whole, few_valued, np.asarray(rising), gaps.mean(axis=0) > 0.15)


def _judge(table: Table, seen: _Numbers, at: int) -> Verdict | None:
    name = seen.names[at]
    is_first = name == table.columns[0]
    says = "" if name in table.unnamed else name
    values = table.values(name)
    if seen.rising[at] and len(values) > 4 and _is_clock(says, values, seen.whole[at]):
        return CLOCK
    if not seen.whole[at]:
        return None
    if name in table.text and _are_truths(table.text[name]):
        return TRUTHS
    present = values[np.isfinite(values)]
    if not len(present) or (present != present.round()).any():
        return None
    is_titled = bool(says) or (is_first and name in table.text)
    by_name = _by_name(says, present, is_first) if is_titled else None
    counts_rows = seen.rising[at] and len(present) == len(values) and bool((np.diff(present) == 1).all())
    if counts_rows and by_name != YEAR and (by_name or _may_count_rows(says, values, is_first, seen.names)):
        return COUNTER
    if by_name:
        return by_name
    if name in table.text and _are_padded(table.text[name]):
        return IDENTIFIER if _distinct(present) == len(values) else CODE
    if _are_day_numbers(present):
        return DATES
    if is_first and len(values) > 9 and (_are_serials(present) or (not says and _dwarfs_the_rest(table, present))):
        return IDENTIFIER
    return LIKELY_CLASSES if _looks_like_classes(table, seen, at, present) else None


def _is_clock(name: str, values: Floats, whole: bool) -> bool:
    """A rising 'time' that is short or whole must tick like a clock; otherwise it may be results, sorted."""
    elapsed = names.says(name, names.ELAPSED)
    if not whole and (len(values) > _FEW_ROWS if elapsed else names.says(name, names.DATE)):
        return True
    if not elapsed:
        return False
    steps = np.diff(values)
    return bool(values[0] == 0 or values[0] > 1e8 or (np.abs(steps / np.median(steps) - 1) < 0.1).mean() > 0.8)


def _may_count_rows(name: str, values: Floats, is_first: bool, columns: list[str]) -> bool:
    """For numbers that rise by one, under a name that tells nothing."""
    from_start = values[0] in (0, 1)
    if len(values) > _FEW_ROWS or not name:
        return len(values) > 4 and (is_first or from_start)
    is_coordinate = (name == "x" and "y" in columns) or (name == "X" and "Y" in columns)
    return len(values) > 4 and is_first and from_start and not is_coordinate and not _has_siblings(name, columns)


def _has_siblings(name: str, columns: list[str]) -> bool:
    """As x1 has in x2."""
    return name.endswith("1") and f"{name[:-1]}2" in columns


def _distinct(values: Floats) -> int:
    return pl.Series(values).n_unique()


def _by_name(name: str, values: Floats, is_first: bool) -> Verdict | None:
    """The verdict on whole numbers whose name tells what they are, if they bear it out."""
    if names.says(name, names.QUANTITY) and not names.says(name, names.IDENTIFIER):
        return None
    low, high = values.min(), values.max()
    if names.says(name, names.YEAR) and low >= 1000 and high <= 2200:
        return YEAR
    is_date = names.says(name, names.DATE) and low > (1e8 if names.says(name, names.ELAPSED) else 1e4)
    if is_date or (names.says(name, names.DATE_PART) and low >= 0 and high <= 99):
        return YEAR if names.says(name, names.YEAR) else DATES
    if names.says(name, names.IDENTIFIER, names.CODE, names.CLASS):
        distinct = _distinct(values)
        if distinct <= min(MOST_GROUPS, 0.75 * len(values)):
            return CLASS_CODES
        if not names.says(name, names.CLASS):
            return IDENTIFIER if names.says(name, names.IDENTIFIER) else CODE
    if names.says(name, names.MAY_IDENTIFY):
        in_order = bool((values[1:] >= values[:-1]).all())
        if len(values) <= _FEW_ROWS and names.says(name, names.MAY_MEASURE):
            return IDENTIFIER if in_order and (is_first or low in (0, 1)) else None
        share = _distinct(values) / len(values)
        if (share == 1 and (is_first or in_order)) or (share >= 0.5 and is_first and in_order):
            return IDENTIFIER
        if names.words(name) in ("subject", "subj", "patient", "participant", "individual", "sample", "animal", "plot"):
            return CLASS_CODES if _distinct(values) <= MOST_GROUPS else IDENTIFIER
    return None


def _are_padded(text: pl.Series) -> bool:
    """Codes such as 007 or 02134. Two digits are more often a padded quantity."""
    return bool(text.str.contains("^0[0-9]{2}").any())


def _are_day_numbers(values: Floats) -> bool:
    """Dates written as 20010601."""
    if len(values) < 3 or values.min() < 19000101 or values.max() > 21001231:
        return False
    months, days = values // 100 % 100, values % 100
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())


def _are_serials(values: Floats) -> bool:
    """Long numbers, all different, that rise within a narrow band."""
    return bool(values[0] >= 1e5 and values[-1] < 1.05 * values[0] and (values[1:] > values[:-1]).all())


def _dwarfs_the_rest(table: Table, values: Floats) -> bool:
    """Long numbers, nearly all different, in the first column of a table of much smaller ones."""
    sample = table.numbers[spread(len(table.numbers))]
    largest = np.fmax.reduce(np.abs(sample[:, 1:]), axis=None, initial=0)
    return bool(np.median(sample[:, 0]) / 50 > max(2000, largest) and _distinct(values) > 0.85 * len(values))


def _looks_like_classes(table: Table, seen: _Numbers, at: int, values: Floats) -> bool:
    """A few codes at the edge of a table of measurements, which have no name or by which the rows are sorted."""
    if at not in (0, len(seen.names) - 1) or not seen.few_valued[at] or seen.few_valued.mean() > 0.34:
        return False
    name, distinct = seen.names[at], _distinct(values)
    if len(values) < max(12, 4 * distinct) or values.min() not in (-1, 0, 1):
        return False
    runs = 1 + np.count_nonzero(values[1:] != values[:-1])
    return runs == distinct or name in table.unnamed or (name.lower() == "y" and not {"x", "X"} & set(seen.names))


def _annotation_rows(seen: _Numbers) -> list[str]:
    """With samples in columns: the rows of small codes that stand above rows of measurements."""
    leading = int(np.argmin(np.append(seen.few_valued, False)))
    measured = ~seen.whole[leading:]
    return seen.names[:leading] if len(measured) > max(leading, 4) and measured.mean() > 0.9 else []


def axis_positions(columns: list[str]) -> dict[str, float]:
    """The names that are places on an axis, such as wavelengths or years; none unless most names are, in order."""
    if len(columns) < 3 or not _POSITION.fullmatch(columns[len(columns) // 2]):
        return {}
    places = {name: float(match[1].replace(",", ".")) for name in columns if (match := _POSITION.fullmatch(name))}
    steps = np.diff(list(places.values()))
    return places if len(places) >= 0.75 * len(columns) and ((steps > 0).all() or (steps < 0).all()) else {}


def off_axis(columns: list[str]) -> list[str]:
    places = axis_positions(columns)
    return [name for name in columns if name not in places] if len(places) >= 8 else []
