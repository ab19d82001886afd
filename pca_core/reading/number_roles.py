"""Which numeric columns are no measurements, judged on a sample of rows before any closer look."""

import re
from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats, Mask, Verdict
from pca_core.reading import names
from pca_core.reading.axis import off_axis
from pca_core.reading.column import Column
from pca_core.reading.lookalikes import judge
from pca_core.reading.table import Table, slabs, spread
from pca_core.reading.verdicts import (
    CONSTANT,
    EMPTY,
    LIKELY_CLASSES,
    MOSTLY_EMPTY,
    OFF_AXIS,
)
from pca_core.recipe import Role

_TELLING = (names.IDENTIFIER, names.MAY_IDENTIFY, names.CODE, names.CLASS, names.YEAR, names.DATE, names.DATE_PART)
_ANY_TELLING = re.compile("|".join(f"(?:{pattern.pattern})" for pattern in _TELLING))
_WIDE = 50
"""Among more columns than this, some look like counters or codes by chance."""


class _Sample(NamedTuple):
    """What a few rows show about each numeric column."""

    names: list[str]
    whole: Mask
    few_valued: Mask
    rising: Mask
    gappy: Mask


def numeric_verdicts(table: Table, low: Floats, high: Floats) -> dict[str, Verdict]:
    """Doubts are among them, with the role of a variable."""
    places = np.fromiter(table.numeric.values(), np.intp, len(table.numeric))
    seen = _look(list(table.numeric), table.numbers[spread(len(table.numbers))][:, places])
    low, high = low[places], high[places]
    varying = low < high if len(table.numbers) > 1 else ~np.isnan(low)
    verdicts = _lookalikes(table, seen, varying, low, high)
    if len(gappy := np.flatnonzero(seen.gappy & varying)):
        gaps = sum(np.isnan(slab[:, places[gappy]]).sum(axis=0) for slab in slabs(table.numbers))
        verdicts |= {seen.names[at]: MOSTLY_EMPTY for at in gappy[2 * gaps > len(table.numbers)]}
    verdicts |= {seen.names[at]: EMPTY if np.isnan(low[at]) else CONSTANT for at in np.flatnonzero(~varying).tolist()}
    if table.options.transpose:
        verdicts |= {name: LIKELY_CLASSES for name in _annotation_rows(seen) if _stays(verdicts, name)}
    return verdicts | dict.fromkeys(off_axis([name for name in seen.names if _stays(verdicts, name)]), OFF_AXIS)


def _stays(verdicts: dict[str, Verdict], name: str) -> bool:
    return name not in verdicts or verdicts[name].role is Role.VARIABLE


def _look(columns: list[str], sample: Floats) -> _Sample:
    gaps = np.isnan(sample)
    whole = ((sample == sample.round()) | gaps).all(axis=0)
    few_valued = whole & (np.fmax.reduce(sample) - np.fmin.reduce(sample) <= 12)
    rising = (sample[1:] > sample[:-1]).all(axis=0) & (len(sample) > 1)
    return _Sample(columns, whole, few_valued, np.asarray(rising), gaps.mean(axis=0) > 0.15)


def _lookalikes(table: Table, seen: _Sample, varying: Mask, low: Floats, high: Floats) -> dict[str, Verdict]:
    verdicts: dict[str, Verdict] = {}
    width, among_measurements = len(seen.names), 3 * seen.few_valued.sum() <= len(seen.names)
    odd = seen.rising | (low >= 1800) | (high - low == len(table.numbers) - 1)
    first = 0
    for at in np.flatnonzero(varying & (seen.whole | seen.rising)).tolist():
        name = seen.names[at]
        while not (varying[first] and _stays(verdicts, seen.names[first])):
            first += 1
        at_edge = at in (first, width - 1)
        if odd[at] or at_edge or name in table.text or _ANY_TELLING.fullmatch(names.words(name)):
            column = Column(table, name, seen.rising[at], seen.whole[at], at == first, at_edge, among_measurements)
            if (verdict := judge(column)) and (verdict.role is not Role.VARIABLE or at_edge or width <= _WIDE):
                verdicts[name] = verdict
    return verdicts


def _annotation_rows(seen: _Sample) -> list[str]:
    """With samples in columns: the rows of small codes that stand above rows of measurements."""
    leading = int(np.argmin(np.append(seen.few_valued, False)))
    measured = ~seen.whole[leading:]
    return seen.names[:leading] if len(measured) > max(leading, 4) and measured.mean() > 0.9 else []
