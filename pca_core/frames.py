"""DataFrames and arrays as datasets."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pca_core.dataset import Dataset, Verdict
from pca_core.errors import DataError
from pca_core.phrases import listed
from pca_core.recipe import Role

Table = Dataset | pd.DataFrame | ArrayLike


def as_dataset(table: Table) -> Dataset:
    """Every numeric column becomes a variable, and for want of two every Boolean one. float64 is not copied."""
    if isinstance(table, Dataset):
        return table
    if isinstance(table, pd.DataFrame):
        return _from_frame(table)
    return _from_array(table)


def _from_frame(frame: pd.DataFrame) -> Dataset:
    frame = frame.set_axis([str(name) for name in frame.columns], axis=1)
    if frame.columns.has_duplicates:
        repeated = list(frame.columns[frame.columns.duplicated()].unique())
        raise DataError(f"More than one column is called {listed(repeated)}. Give each column its own name.")
    frame = frame.infer_objects()
    is_number = np.array([dtype.kind in "fiu" for dtype in frame.dtypes], dtype=bool)
    is_truth = np.array([dtype.kind == "b" for dtype in frame.dtypes], dtype=bool) & (is_number.sum() < 2)
    truths = frame.columns[is_truth].tolist()
    is_number |= is_truth
    numbers = frame if is_number.all() else frame.loc[:, is_number]
    text = frame.loc[:, ~is_number].reset_index(drop=True)
    return Dataset(
        columns=tuple(frame.columns.tolist()),
        numbers=numbers.to_numpy(dtype=np.float64),
        numeric=tuple(numbers.columns.tolist()),
        text=text,
        verdicts=dict.fromkeys(text.columns, Verdict(Role.GROUP, "not numeric")),
        notices=(f"True and False were read as 1 and 0 in {listed(truths)}.",) if truths else (),
        index=frame.index,
    )


def _from_array(array: Any) -> Dataset:
    remedy = "Give a DataFrame, a 2-D array of real numbers, or pca_core.read(path) for a file."
    try:
        given = np.ma.asarray(array)
        if given.dtype.kind not in "biufO":
            raise TypeError(given.dtype)
        numbers = np.asarray(np.ma.filled(given.astype(np.float64, copy=False), np.nan))
    except (TypeError, ValueError) as error:
        raise DataError(f"This {type(array).__name__} is not a table of numbers. {remedy}") from error
    if numbers.ndim != 2:
        raise DataError(f"The data has {numbers.ndim} dimensions, not rows and columns. {remedy}")
    names = tuple(f"column_{at + 1}" for at in range(numbers.shape[1]))
    return Dataset(columns=names, numbers=numbers, numeric=names, text=pd.DataFrame(index=range(len(numbers))))
