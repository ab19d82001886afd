"""What rows are called, in tables and in sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pca_core.dataset import Dataset, Positions, Verdict
from pca_core.phrases import as_written
from pca_core.recipe import Role


def label_column(verdicts: Mapping[str, Verdict]) -> str | None:
    return next((name for name, verdict in verdicts.items() if verdict.role is Role.LABEL), None)


def given_labels(dataset: Dataset, label: str | None) -> "pd.Index[Any] | None":
    """The label column, or else the index of the DataFrame that the table was made from."""
    return dataset.index if label is None else pd.Index(dataset.column(label))


def row_index(dataset: Dataset, label: str | None, first: int = 0) -> "pd.Index[Any]":
    """The rows' labels or, for want of any, their numbers: from 0 in Python, and from 1 on screens and in files."""
    labels = given_labels(dataset, label)
    return pd.RangeIndex(first, first + len(dataset)) if labels is None else labels


def row_names(labels: "pd.Index[Any] | None", rows: Positions | Sequence[int], noun: str = "row") -> list[str]:
    """Each of these rows' label or, where it has none, 'row 1', 'row 2'..."""
    chosen = [None] * len(rows) if labels is None else labels[np.asarray(rows, dtype=np.intp)]
    return [
        f"{noun} {row + 1}" if pd.isna(label) is True else as_written(label)
        for row, label in zip(rows, chosen, strict=True)
    ]
