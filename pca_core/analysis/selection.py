"""Choosing rows, and what sets them apart from the rest."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pca_core.analysis.outlines import inside
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.phrases import number, shortened
from pca_core.result import Result
from pca_core.solving.moments import Moments


def rows_within(result: Result, axes: Sequence[int], x: Sequence[float], y: Sequence[float]) -> Positions:
    """Every row, drawn or not, inside a path on two components. Two corners stand for a box."""
    path: Floats = np.column_stack([x, y] if len(x) > 2 else [[x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]]])
    excluded, excluded_scores = result.excluded_scores(axes)
    return np.union1d(result.rows[inside(result.score_values(axes), path)], excluded[inside(excluded_scores, path)])


def find_rows(result: Result, text: str) -> Positions:
    """Rows with this label in any letter case, or else whose label contains it. Without labels: a row number."""
    text = text.strip().lower()
    if result.label is None:
        digits = text.removeprefix("row").strip()
        found = [int(digits) - 1] if digits.isdecimal() and 1 <= int(digits) <= len(result.dataset) else []
        return np.array(found, dtype=np.intp)
    labels = result.dataset.column(result.label).astype("str").str.lower()
    exact = labels.isin([text, f"{text}.0"])
    return np.flatnonzero(exact if exact.any() else labels.str.contains(text, regex=False))


def contrast(result: Result, rows: Positions | Sequence[int]) -> pd.DataFrame:
    """Per variable, the mean of these rows of the dataset and of the rest, in original units, largest effect first.

    The effect size is Cohen's d: the difference over the pooled standard deviation.
    """
    whole = result.decomposition.complete
    if np.asarray(rows).dtype == bool:
        raise DataError("The rows are a mask of True and False. Give their positions: numpy.flatnonzero(mask).")
    chosen = np.isin(result.rows, rows)
    if not 0 < chosen.sum() < len(chosen) or len(chosen) < 3:
        raise DataError("There is nothing to compare with. Select some of the fitted rows, but not all.")
    parts = [Moments.of(whole.values[mask], covariance=False) for mask in (chosen, ~chosen)]
    squares = sum((len(part.values) - 1) * np.nan_to_num(part.sd) ** 2 for part in parts)
    with np.errstate(all="ignore"):
        effect = (parts[0].mean - parts[1].mean) / np.sqrt(squares / (len(chosen) - 2))
    table = pd.DataFrame({"selected": parts[0].mean, "rest": parts[1].mean, "effect_size": effect}, list(whole.names))
    return table.loc[list(result.variables)].sort_values("effect_size", key=abs, ascending=False, kind="stable")


def contrast_sentence(table: pd.DataFrame) -> str:
    selected, rest, effect = table.iloc[0]
    if not abs(effect) >= 0.2:
        return "No variable sets them apart from the rest."
    direction = "higher" if effect > 0 else "lower"
    name = shortened(str(table.index[0]), 40)
    return f"They differ most in {name}, which is {direction}: {number(selected)} against {number(rest)}."
