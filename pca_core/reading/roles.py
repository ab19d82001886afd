"""What each column does unasked: variable, row label, group, or set aside."""

from pca_core.dataset import Floats, Verdict
from pca_core.reading.notes import Notes, named
from pca_core.reading.number_roles import numeric_verdicts
from pca_core.reading.table import Table, spread
from pca_core.reading.text_roles import are_truths, text_verdict
from pca_core.reading.verdicts import (
    CLOCK,
    CODE,
    COUNTER,
    DATES,
    IDENTIFIER,
    LABEL,
    LIKELY_CLASSES,
    MIXED,
    MOSTLY_EMPTY,
    OFF_AXIS,
    TEXT,
    TRUTHS,
    YEAR,
)
from pca_core.recipe import Role

# Taken back in this order while fewer than two variables are left.
_WEAK = (TRUTHS, LIKELY_CLASSES, OFF_AXIS, MOSTLY_EMPTY, COUNTER, CLOCK, YEAR, CODE)


def assign_roles(table: Table, low: Floats, high: Floats, notes: Notes) -> dict[str, Verdict]:
    """Every column that is not a variable, in the file's order."""
    found = numeric_verdicts(table, low, high)
    found |= {name: text_verdict(text) for name, text in table.text.items() if name not in table.numeric}
    verdicts = {name: found[name] for name in table.columns if name in found and found[name].role is not Role.VARIABLE}
    _report_doubts(found, notes)
    for weak in _WEAK:
        if len(table.columns) - len(verdicts) < 2:
            _take_back(weak, table, verdicts, notes)
    if (label := _best_label(table, verdicts)) is not None:
        verdicts[label] = LABEL
    return verdicts


def _report_doubts(verdicts: dict[str, Verdict], notes: Notes) -> None:
    for doubt in dict.fromkeys(verdict for verdict in verdicts.values() if verdict.role is Role.VARIABLE):
        columns = named([name for name, verdict in verdicts.items() if verdict == doubt])
        notes.say(f"Read as a variable, with a doubt: {columns} ({doubt.reason}). Set aside what is no measurement.")


def _take_back(weak: Verdict, table: Table, verdicts: dict[str, Verdict], notes: Notes) -> None:
    columns = [name for name, verdict in verdicts.items() if verdict == weak and not _is_id(table, name)]
    for name in columns:
        del verdicts[name]
    if columns:
        reason = "yes or true as 1, no or false as 0" if weak == TRUTHS else weak.reason
        notes.say(f"Read as a variable, for want of two others: {named(columns)} ({reason}).")


def _is_id(table: Table, name: str) -> bool:
    return name in table.text and name == table.columns[0] and not are_truths(table.text[name])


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
