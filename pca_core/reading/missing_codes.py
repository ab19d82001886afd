"""Numbers that stand for a missing value, such as -999."""

from typing import NamedTuple

import numpy as np
import polars as pl

from pca_core.dataset import Floats, Mask, Positions
from pca_core.phrases import counted, listed
from pca_core.reading.cells import parse
from pca_core.reading.notes import Notes, named
from pca_core.reading.table import Table, extremes, slabs

# Surveys use neighbouring codes side by side, for 'refused' and 'does not know'.
_FAMILIES: tuple[tuple[float, ...], ...] = (
    *((sign * nines, sign * (nines - 1), sign * (nines - 2)) for nines in (99, 999, 9999, 99999) for sign in (-1, 1)),
    *((code,) for code in (-200, -888, -8888, -32768, -999999, 999999, -99.9, -99.99, -999.9, -999.99, -999.25)),
    *((code,) for code in (-9999.9, -9999.99, 999.9, 999.99, 9999.9, -9.99, -9, -1, 9)),
)
_OFTEN_REAL = (-1, 9)

Applied = list[tuple[float, tuple[int, ...]]]


class _Suspect(NamedTuple):
    """A family of codes in the columns whose extreme value it is."""

    codes: tuple[float, ...]
    columns: Positions
    counts: Positions
    """Codes x columns."""
    far: Mask
    """Where it lies far outside the other values."""
    impossible: Mask
    """Where it is the only negative value."""
    within_reach: Mask
    """Where the other values come over half way to it, as marks of 70 do to 99."""


def apply_missing_codes(table: Table, notes: Notes) -> tuple[Applied, Floats, Floats]:
    """Blank the codes in place. Returns what was done, and each column's extremes afterwards."""
    applied = _blank_requested(table, notes)
    low, high = extremes(table.numbers)
    if not table.options.detect_missing_codes:
        return applied, low, high
    names = {at: name for name, at in table.numeric.items() if name not in table.text}
    present = set(low.tolist()) | set(high.tolist())
    for codes in (codes for codes in _FAMILIES if not present.isdisjoint(codes)):
        suspect = _examine(table.numbers, codes, low if codes[0] < 0 else high, names)
        if suspect is None:
            continue
        sure = suspect.far & ~suspect.within_reach & (suspect.counts.sum(axis=0) > 1)
        if sure.sum() > 1 and codes[0] not in _OFTEN_REAL:
            applied += _blank_found(table, suspect, names, notes)
            low, high = extremes(table.numbers)
        else:
            _offer(suspect, names, notes)
    return applied, low, high


def _blank_requested(table: Table, notes: Notes) -> Applied:
    if not table.options.missing_codes:
        return []
    values = parse(pl.Series(table.options.missing_codes)).values
    everywhere = np.arange(table.numbers.shape[1])
    applied: Applied = []
    for code in np.unique(values[~np.isnan(values)]).tolist():
        if (counts := _blank(table.numbers, code, everywhere)).any():
            applied.append((code, tuple(np.flatnonzero(counts).tolist())))
            notes.say(f"{code:.15g} counts as missing, as asked: {counted(int(counts.sum()), 'cell')}.")
    return applied


def _blank(numbers: Floats, code: float, columns: Positions) -> Positions:
    chosen = np.isin(np.arange(numbers.shape[1]), columns)
    counts = np.zeros(numbers.shape[1], np.intp)
    for slab in slabs(numbers):
        found = (slab == code) & chosen
        slab[found] = np.nan
        counts += found.sum(axis=0)
    return counts


def _examine(numbers: Floats, codes: tuple[float, ...], ends: Floats, names: dict[int, str]) -> _Suspect | None:
    at_code = np.isin(ends, codes)
    columns = np.array([at for at in np.flatnonzero(at_code).tolist() if at in names], np.intp)
    # Among thousands of counts, some column ends at 99 by chance; then others end at 93 or 104.
    nearby = np.count_nonzero((np.abs(ends - codes[0]) < 0.25 * abs(codes[0])) & ~at_code)
    if not len(columns) or (nearby > 3 and nearby > len(columns) / 2):
        return None
    counts = np.zeros((len(codes), len(columns)), np.intp)
    low, high = np.full((2, len(columns)), np.nan)
    for slab in slabs(numbers):
        others = slab[:, columns]
        for tally, code in zip(counts, codes, strict=True):
            found = others == code
            tally += found.sum(axis=0)
            others[found] = np.nan
        low, high = np.fmin(low, np.fmin.reduce(others)), np.fmax(high, np.fmax.reduce(others))
    span, gap = high - low, low - codes[0] if codes[0] < 0 else codes[0] - high
    impossible = (codes[0] < 0) & (low >= 0) & (span > 0)
    if codes[0] in _OFTEN_REAL:
        far = (counts[0] > 2) & ((impossible & (span > 10)) | ((gap >= 3) & (span >= 2) & (low >= 0)))
    else:
        far = (span > 0) & ((gap > 2 * span) | (impossible & (codes[0] <= -99)))
    far &= len(numbers) - counts.sum(axis=0) >= 3
    within_reach = (low if codes[0] < 0 else high) / codes[0] > 0.5
    return _Suspect(codes, columns, counts, far, impossible, within_reach) if (far & (counts[0] > 0)).any() else None


def _blank_found(table: Table, suspect: _Suspect, names: dict[int, str], notes: Notes) -> Applied:
    chosen = suspect.far | suspect.impossible
    columns, counts = suspect.columns[chosen], suspect.counts[:, chosen].sum(axis=1)
    codes = [float(code) for code, count in zip(suspect.codes, counts, strict=True) if count]
    for code in codes:
        _blank(table.numbers, code, columns)
    spelled = listed([f"{code:.15g}" for code in codes])
    notes.offer(
        f"Treated {spelled} as missing, being far outside the other values: "
        f"{counted(int(counts.sum()), 'cell')} in {named([names[at] for at in columns])}.",
        f"Keep {spelled} as data",
        detect_missing_codes=False,
    )
    return [(code, tuple(columns.tolist())) for code in codes]


def _offer(suspect: _Suspect, names: dict[int, str], notes: Notes) -> None:
    code, chosen = f"{suspect.codes[0]:.15g}", suspect.far & (suspect.counts[0] > 0)
    notes.offer(
        f"{code} stands apart from the other values and may mean missing: "
        f"{counted(int(suspect.counts[0, chosen].sum()), 'cell')} in "
        f"{named([names[at] for at in suspect.columns[chosen]])}.",
        f"Treat {code} as missing",
        missing_codes=(*notes.requested.missing_codes, code),
    )
