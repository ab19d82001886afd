"""New rows on a finished analysis: where they fall, and whether they are like the fitted ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.analysis.outliers import Limits, new_row_limits, require_alpha
from pca_core.blocks import blocks
from pca_core.dataset import Dataset, Floats, Mask, Positions
from pca_core.frames import Table
from pca_core.model import Model, component_names
from pca_core.phrases import counted, listed, percent
from pca_core.preparing.labels import label_column, row_index, row_names
from pca_core.result import Result


@dataclass(frozen=True, eq=False)
class Placed:
    """Arrays have one entry per new row, and NaN where it cannot be prepared."""

    dataset: Dataset
    model: Model
    values: Floats
    """The model's inputs, as read."""
    scores: Floats
    t2: Floats
    q: Floats

    @cached_property
    def usable(self) -> Mask:
        return np.asarray(np.isfinite(self.scores).all(axis=1))

    @cached_property
    def label(self) -> str | None:
        return label_column(self.dataset.verdicts)

    @cached_property
    def index(self) -> pd.Index:
        """The row labels, or numbers from 1."""
        index = row_index(self.dataset, self.label, first=1)
        return index.rename(index.name or "row") if isinstance(index, pd.RangeIndex) else index

    def names(self, rows: Positions) -> list[str]:
        """What to call these rows on a screen."""
        return row_names(None if isinstance(self.index, pd.RangeIndex) else self.index, rows, "new row")

    def table(self, limits: Limits) -> pd.DataFrame:
        """Scores, T², Q, whether each is beyond its limit, and whether the row could be `placed` at all."""
        scores = pd.DataFrame(self.scores, columns=component_names(self.model.kept))
        table = pd.concat([scores, limits.beyond(self.t2, self.q)], axis=1)
        return table.assign(placed=self.usable).set_axis(self.index)

    def farthest_first(self, limits: Limits) -> Positions:
        return np.argsort(-limits.excess(self.t2, self.q), kind="stable")

    def flagged(self, limits: Limits) -> Mask:
        return limits.excess(self.t2, self.q) > 1

    def headline(self, limits: Limits) -> str:
        placed, flagged = int(self.usable.sum()), int(self.flagged(limits).sum())
        if not placed:
            return "No new row can be placed"
        if placed == 1:
            return f"The new row {'is unlike the fitted rows' if flagged else 'lies within the limits'}"
        if not flagged:
            return f"All {placed:,} new rows lie within the limits"
        verb = "lies" if flagged == 1 else "lie"
        return f"{flagged:,} of {placed:,} new rows ({percent(flagged / placed, 1)}) {verb} beyond the limits"

    @cached_property
    def problems(self) -> list[str]:
        """How many rows could not be placed or had cells filled in, and why."""
        preparation, gaps = self.model.preparation, ~np.isfinite(self.values)
        share = gaps.mean(axis=1)
        most = preparation.filler.most_missing if preparation.filler else 0.0
        too_empty = (share > most) | (share == 1)
        problems = []
        if too_empty.any():
            columns = listed([preparation.inputs[at] for at in np.flatnonzero(gaps[too_empty].any(axis=0))])
            why = "too many to fill in" if preparation.filler else "and this analysis fills none in"
            problems.append(
                f"Could not place {self._some(too_empty)}: values are missing in {columns}, {why}. Complete them."
            )
        if (undefined := ~self.usable & ~too_empty).any():
            steps = listed([str(step.transform) for step in preparation.steps]) or "the scaling"
            problems.append(f"Could not place {self._some(undefined)}: values lie outside what {steps} can take.")
        if (filled := self.usable & (share > 0)).any():
            cells = counted(int(gaps[filled].sum()), "cell")
            problems.append(f"Filled in {cells} in {self._some(filled)}, as for the fitted rows.")
        return problems

    def _some(self, chosen: Mask) -> str:
        rows = np.flatnonzero(chosen)
        return f"{counted(len(rows), 'row')} ({', '.join(self.names(rows[:3]))}{'…' * (len(rows) > 3)})"


def place(model: Model, new_rows: Table) -> Placed:
    """Prepare and project rows as the fitted ones were. Columns match by name; the model does not change."""
    dataset = model.named(new_rows)
    values, axes = model.inputs_of(dataset), model.axes(model.kept)
    scores, q = np.empty((len(values), model.k)), np.empty(len(values))
    for block in blocks(len(values), values.shape[1], at_least=256):
        prepared = model.preparation.apply(values[block])
        scores[block], q[block] = prepared @ axes, model.q(prepared)
    return Placed(dataset, model, values, scores, model.t2(scores), q)


def flagging_limits(result: Result, alpha: float = 0.01) -> Limits:
    """Limits that an ordinary new row crosses with a chance of at most `alpha` in all: T² and Q get half each."""
    require_alpha(alpha)
    return flagging_limits_at(result, [alpha])[alpha]


def flagging_limits_at(result: Result, alphas: Sequence[float]) -> dict[float, Limits]:
    each = [alpha if result.full_rank else alpha / 2 for alpha in alphas]
    return dict(zip(alphas, new_row_limits(result, each), strict=True))


def heavy_tail_caution(result: Result, limits: Limits, alpha: float) -> str | None:
    """The T² limit assumes normal scores. The fitted rows show where that promises too few false alarms."""
    n, beyond = len(result.rows), int((limits.excess(np.asarray(result.t2), np.asarray(result.q)) > 1).sum())
    if beyond <= n * alpha + 2 * np.sqrt(n * alpha):
        return None
    return (
        f"{percent(beyond / n, 1)} of the fitted rows lie beyond these limits themselves, "
        "so expect about that share of ordinary new rows to do so."
    )


def ignored_columns(placed: Placed) -> Sequence[str]:
    """Numeric columns of the new rows that the model does not take."""
    taken = set(placed.model.preparation.inputs)
    return [name for name in placed.dataset.numeric if name not in taken and name != placed.label]
