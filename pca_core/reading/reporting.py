"""Notices about the rows that a text table skipped and the numbers that it respelled."""

import numpy as np

from pca_core.dataset import Mask
from pca_core.phrases import counted
from pca_core.reading.block import Rows
from pca_core.reading.cells import Change, Kind
from pca_core.reading.footer import Footer
from pca_core.reading.notes import Notes, named, numbered, quoted
from pca_core.reading.plan import Plan

_CHANGES = {
    Change.THOUSANDS: "Thousands separators were removed",
    Change.SIGNS: "Signs around numbers were removed",
    Change.UNIT: "Units were removed",
    Change.BOUND: "Limits were taken as values",
    Change.LABEL: "Labels after numbers were removed",
}


def report_rows(rows: Rows, first: int, footer: Footer, notes: Notes) -> None:
    if rows.short:
        where = numbered([first + at for at in rows.short])
        notes.say(f"There are too few cells in {where}. The last columns count as missing there.")
    if rows.remarks:
        where = numbered([first + at for at in rows.remarks])
        notes.say(f"Skipped a comment or repeated heading in {where}. What follows was read as the same table.")
    if footer.notes:
        notes.say(f"Skipped {counted(len(footer.notes), 'row')} below the table, from {quoted(footer.notes[0])}.")
    if footer.summaries:
        text = f"Skipped the summary at the foot of the table: {named(footer.summaries)}."
        notes.offer(text, "Read it as data", keep_summary_rows=True)


def report_numbers(plan: Plan, rows: Rows, names: list[str], separator: str, notes: Notes) -> None:
    def columns(mask: Mask) -> str:
        return named([names[at] for at in np.flatnonzero(mask)])

    kinds, changes = (counts * plan.numeric for counts in rows.tally)
    in_doubt = _report_two_way_numbers(plan, kinds.sum(axis=1) > 0, separator, notes)
    for change, (written, value) in sorted(rows.examples.items()):
        if not (in_doubt and change is Change.THOUSANDS):
            notes.say(f"{_CHANGES[change]} in {columns(changes[change] > 0)}: {quoted(written)} is {value:.15g}.")
    if (mixed := np.where(plan.comma, kinds[Kind.POINT], kinds[Kind.COMMA]) > 0).any():
        notes.say(f"Both decimal points and decimal commas occur in {columns(mixed)}. Each was read as a decimal mark.")
    if (truths := (kinds[Kind.TRUTH] > 0) & ~plan.identifying).any():
        notes.say(f"TRUE and FALSE, or yes and no, were read as 1 and 0 in {columns(truths)}.")


def _report_two_way_numbers(plan: Plan, seen: Mask, separator: str, notes: Notes) -> bool:
    """Offer the other reading of numbers such as 1,234 when nothing in the file settles it."""
    if notes.requested.decimal or seen[Kind.POINT] or seen[Kind.COMMA]:
        return False
    # Between commas, an unquoted 1.234 is as plain as a number gets.
    if not (seen[Kind.COMMA_OR_THOUSANDS] or (seen[Kind.POINT_OR_THOUSANDS] and separator != ",")):
        return False
    mark, word = (",", "comma") if seen[Kind.COMMA_OR_THOUSANDS] else (".", "point")
    readings = [f"a decimal {word}", "a thousands separator"]
    taken, other = readings if mark == plan.decimal else readings[::-1]
    text = f"Numbers like 1{mark}234 can be read two ways. The {word} was taken as {taken}."
    notes.offer(text, f"Read it as {other}", decimal="." if plan.decimal == "," else ",")
    return True
