"""The missing-value rules: which columns and rows stay, and which cells are filled in."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from pca_core.dataset import Floats, Mask, Positions
from pca_core.errors import DataError
from pca_core.phrases import counted, listed
from pca_core.preparing.filling import MAX_ROUNDS, Filler, learn_filler
from pca_core.preparing.spread import require_squarable
from pca_core.progress import Progress, silent

MOSTLY_EMPTY = 0.5
FEW_INCOMPLETE = 0.05


@dataclass(frozen=True, eq=False)
class Complete:
    """The fitted rows and columns, in original units, with no gap left."""

    values: Floats
    names: tuple[str, ...]
    rows: Positions
    """Where each row stands in the dataset."""
    filled: Mask
    """Per row: whether any of its cells was filled in."""
    filled_cells: int = 0
    dropped_rows: int = 0
    dropped_cells: int = 0
    """The empty cells of the dropped rows."""
    filler: Filler | None = None
    empty_columns: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    """The notices that qualify how the gaps were filled."""
    most_filled: tuple[str, float] = ("", 0.0)
    """The column with the most filled-in cells, and their share of it."""


def complete(
    values: Floats, names: tuple[str, ...], excluded: tuple[int, ...], rule: str, progress: Progress = silent
) -> Complete:
    rows = _rows_without(len(values), excluded)
    values = values[rows] if excluded else values
    with np.errstate(all="ignore"):
        no_gaps = np.isfinite(np.ones(len(values)) @ values).all()
    if no_gaps:
        return Complete(values, names, rows, np.zeros(len(rows), bool))

    notices = _infinities(values, names)
    gaps = ~np.isfinite(values)
    column_share = gaps.mean(axis=0)
    empty = column_share > MOSTLY_EMPTY if rule == "auto" else column_share == 1
    empty_columns = tuple(compress(names, empty))
    if empty.all():
        remedy = "the missing-value rule 'iterative', or another file" if rule == "auto" else "another file"
        raise DataError(f"Every variable is {'mostly ' * (rule == 'auto')}empty. Choose {remedy}.")
    if empty_columns:
        values, gaps, names = values[:, ~empty], gaps[:, ~empty], tuple(compress(names, ~empty))

    row_share = gaps.mean(axis=1)
    most_missing = _most_missing(rule, row_share)
    keep = (row_share <= most_missing) & (row_share < 1)
    dropped, dropped_cells = int((~keep).sum()), int(gaps[~keep].sum())
    if len(rows) - dropped < 2:
        raise DataError(
            f"Only {len(rows) - dropped} of {len(rows):,} rows can be used, because of missing values. "
            "Choose the missing-value rule 'iterative', or set the emptiest columns aside."
        )
    if dropped:
        why = (
            "with missing values" if most_missing == 0 else "with no values" if most_missing == 1 else "over half empty"
        )
        notices.append(f"Left out {counted(dropped, 'row')} {why} ({counted(dropped_cells, 'empty cell')}).")
        values, gaps, rows = values[keep], gaps[keep], rows[keep]

    filled, filled_cells, filler = np.asarray(gaps.any(axis=1)), int(gaps.sum()), None
    caveats: list[str] = []
    if filled_cells:
        if (unseen := np.asarray(gaps.all(axis=0))).any():
            raise DataError(f"{listed([*compress(names, unseen)])} has no value in the usable rows. Set it aside.")
        require_squarable(values, names)
        filler, converged, learnt_from = learn_filler(values, rule != "mean", most_missing, progress)
        values = filler.fill(values)
        how = "from the other columns" if filler.factors.size else "with column means"
        sample = f", by a model learnt from {learnt_from:,} random rows" if learnt_from < len(rows) else ""
        told = f"Filled in {counted(filled_cells, 'cell')} in {counted(filled.sum(), 'row')} {how}{sample}."
        (caveats if sample else notices).append(told)
        if not converged:
            caveats.append(f"Filling in did not converge in {MAX_ROUNDS:,} rounds. Compare with the rule 'drop'.")
    counts = filled_cells, dropped, dropped_cells
    shares = gaps.mean(axis=0)
    told_all, most_filled = (*notices, *caveats), (names[int(shares.argmax())], float(shares.max()))
    return Complete(values, names, rows, filled, *counts, filler, empty_columns, told_all, tuple(caveats), most_filled)


def _rows_without(count: int, excluded: tuple[int, ...]) -> Positions:
    if excluded and not 0 <= min(excluded) <= max(excluded) < count:
        raise DataError(f"An excluded row lies outside the table. Rows run from 0 to {count - 1}.")
    rows = np.delete(np.arange(count), excluded) if excluded else np.arange(count)
    if len(rows) < 2:
        remedy = "Exclude fewer rows." if excluded else "Give a table with one row per sample."
        raise DataError(f"PCA needs at least 2 rows, and there would be {len(rows)}. {remedy}")
    return rows


def _most_missing(rule: str, row_share: Floats) -> float:
    """The largest share of gaps with which a row is kept."""
    if rule != "auto":
        return 0.0 if rule == "drop" else 1.0
    remaining = row_share[row_share <= MOSTLY_EMPTY]
    return 0.0 if np.count_nonzero(remaining) <= FEW_INCOMPLETE * len(remaining) else MOSTLY_EMPTY


def _infinities(values: Floats, names: tuple[str, ...]) -> list[str]:
    counts = np.isinf(values).sum(axis=0)
    if not counts.any():
        return []
    return [f"Treated {counted(counts.sum(), 'infinite value')} in {listed([*compress(names, counts)])} as missing."]
