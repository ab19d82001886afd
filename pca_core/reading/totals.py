"""Totals that are still among the samples. They are pointed out and left in, since they may be samples."""

import numpy as np

from pca_core.dataset import Floats
from pca_core.phrases import counted
from pca_core.reading.notes import Notes, quoted
from pca_core.reading.table import Table, slabs

_TOTAL = r"(?i)^(?:(?:grand|sub)[ -]?)?totals?:?$"
_REMEDY = "Exclude rows that sum up others."


def report_totals(table: Table, high: Floats, notes: Notes) -> None:
    if totals := _named_totals(table):
        notes.say(f"Kept {counted(len(totals), 'row')} named {quoted(totals[0])}. {_REMEDY}")
    elif _ends_with_sums(table.numbers, high):
        notes.say(f"Kept the last row, which is the sum of those above it. {_REMEDY}")


def _named_totals(table: Table) -> list[str]:
    if (labels := table.text.get(table.columns[0])) is None or len(labels) >= 100_000:
        return []
    totals = labels.filter(labels.str.contains(_TOTAL))
    return totals.to_list() if len(totals) < len(labels) / 4 else []


def _ends_with_sums(numbers: Floats, high: Floats) -> bool:
    last = numbers[-1]
    topped, enough = np.flatnonzero((last == high) & (last > 0)), max(2, np.isfinite(last).sum() / 2)
    if len(numbers) < 5 or len(topped) < enough:
        return False
    sums = sum(np.nansum(slab[:, topped], axis=0) for slab in slabs(numbers[:-1]))
    return bool(np.isclose(sums, last[topped], rtol=1e-3, atol=0).sum() >= enough)
