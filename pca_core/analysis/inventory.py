"""What a table holds: a preview, and each column's role, gaps and distribution."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.blocks import blocks
from pca_core.dataset import Dataset, Positions, Verdict
from pca_core.phrases import counted, listed, number, percent, shortened
from pca_core.recipe import Role
from pca_core.result import Result

PREVIEW_ROWS = (480, 20)
PREVIEW_COLUMNS = (50, 10)
"""How many to show from the start and from the end, where totals and a sample sheet's columns are."""
BINS = 16


class Profile(NamedTuple):
    missing: float
    """The share of the rows."""
    counts: Positions
    """Of numbers, a histogram; of text, the commonest values."""
    summary: str


def shape_sentence(result: Result) -> str:
    dataset = result.dataset
    return (
        f"Read {counted(len(dataset), 'row')} × {counted(len(dataset.columns), 'column')}; "
        f"{counted(len(result.rows), 'row')} × {counted(len(result.variables), 'variable')} go into the PCA"
    )


def preview(dataset: Dataset) -> tuple[pd.DataFrame, str]:
    """The corners of the table, with rows counted from 1, and a sentence that says how much that is."""
    rows, row_words = _ends(len(dataset), *PREVIEW_ROWS, "row")
    places, column_words = _ends(len(dataset.columns), *PREVIEW_COLUMNS, "column")
    table = pd.DataFrame({dataset.columns[at]: dataset.column(dataset.columns[at]).iloc[rows] for at in places})
    return table.set_axis(pd.Index(rows + 1)), f"Showing {row_words}, and {column_words}."


def _ends(count: int, first: int, last: int, noun: str) -> tuple[Positions, str]:
    if count <= first + last:
        return np.arange(count), f"{'all' if count > 1 else 'its'} {counted(count, noun)}"
    return np.r_[:first, count - last : count], f"the first {first} and last {last} of {counted(count, noun)}"


def roles(result: Result) -> dict[str, Verdict]:
    """Every column in the file's order, variables too."""
    dataset, used = result.dataset, set(result.variables)
    usual, chosen = Verdict(Role.VARIABLE, "numbers"), Verdict(Role.VARIABLE, "by choice")
    passed_over = Verdict(Role.VARIABLE, "not among the most variable")
    return {
        name: result.verdicts.get(name)
        or (passed_over if name not in used else chosen if name in dataset.verdicts else usual)
        for name in dataset.columns
    }


def roles_sentence(verdicts: dict[str, Verdict]) -> str:
    counts = Counter(verdict.role for verdict in verdicts.values())
    parts = [
        f"{counts[role]:,} set aside" if role is Role.ASIDE else counted(counts[role], role)
        for role in Role
        if counts[role]
    ]
    return f"{listed(parts, len(Role))}."


def profile(dataset: Dataset, name: str) -> Profile:
    """Over all rows as read."""
    if name not in dataset.position:
        counts = dataset.text[name].value_counts(sort=False).to_numpy(np.intp)
        commonest = np.sort(counts)[::-1][:BINS].astype(np.intp)
        return Profile(1 - counts.sum() / len(dataset), commonest, counted(len(counts), "different value"))
    values = np.ascontiguousarray(dataset.values(name))
    values = values[np.isfinite(values)]
    if not len(values):
        return Profile(1.0, np.zeros(0, np.intp), "empty")
    low, high = float(values.min()), float(values.max())
    places = (values / 2 - low / 2) / (high / 2 - low / 2 or 1)  # halved, so that no range overflows
    counts = np.bincount(np.minimum((places * BINS).astype(np.intp), BINS - 1), minlength=BINS)
    summary = f"{number(low)} to {number(high)}" if low < high else f"always {number(low)}"
    return Profile(1 - len(values) / len(dataset), counts, summary)


def missing_shares(dataset: Dataset) -> "pd.Series[float]":
    """The numeric columns that have gaps, emptiest first."""
    known = np.zeros(len(dataset.numeric), np.intp)
    for block in blocks(len(dataset), len(known), at_least=1024):
        known += np.isfinite(dataset.numbers[block]).sum(axis=0)
    shares = pd.Series(1 - known / len(dataset), list(dataset.numeric))
    return shares[shares > 0].sort_values(ascending=False, kind="stable")


def gaps_sentence(shares: "pd.Series[float]") -> str:
    if shares.empty:
        return "No number is missing."
    where = f"{len(shares):,} columns, most of all in " if len(shares) > 1 else ""
    return f"Numbers are missing in {where}{shortened(str(shares.index[0]), 40)} ({percent(shares.iloc[0], 1)})."
