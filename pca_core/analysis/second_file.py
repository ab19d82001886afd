"""Reading a second file so that its columns mean what the first file's do."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pca_core.dataset import Dataset, MissingCodes, Verdict
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.phrases import counted
from pca_core.progress import Progress, silent
from pca_core.reading import read
from pca_core.recipe import Role
from pca_core.result import Result


class Precedent(NamedTuple):
    """What the first file teaches about the second."""

    options: ReadOptions
    inputs: tuple[str, ...]
    """The columns that the model needs."""
    label: str | None
    missing_codes: MissingCodes


def precedent(result: Result) -> Precedent:
    dataset = result.dataset
    return Precedent(dataset.options, result.model.preparation.inputs, result.label, dataset.missing_codes)


def read_like(
    first: Precedent,
    source: bytes | Path,
    name: str | None = None,
    sheet: str | None = None,
    progress: Progress = silent,
) -> Dataset:
    """Read with the file's own detection, plus the first file's transposition and missing codes.

    A row or two say little about a layout. So if needed columns are not found, the first file's layout is tried too.
    """
    like = replace(first.options, sheet=sheet, encoding=None)
    own = replace(like, separator=None, decimal=None, header_row=None)
    layouts = [like, replace(like, header_row=1), replace(own, header_row=1), replace(own, transpose=False)]

    def attempt(options: ReadOptions) -> Dataset:
        return read(source, options, name=name, progress=progress)

    def found(dataset: Dataset) -> int:
        return sum(column in dataset.position for column in first.inputs)

    best, failure = None, DataError()
    try:
        best = attempt(own)
    except DataError as error:
        failure = error
    for options in dict.fromkeys(layout for layout in layouts if layout != own):
        if best is None or found(best) < len(first.inputs):
            with suppress(DataError):
                if found(other := attempt(options)) > (0 if best is None else found(best)):
                    best = other
    if best is None:
        raise failure
    return interpreted_like(first, best)


def interpreted_like(first: Precedent, dataset: Dataset) -> Dataset:
    """With the first file's missing codes and row label, which a row or two would not reveal."""
    for code, columns in first.missing_codes:
        if count := int((coded := (dataset.numbers == code) & np.isin(dataset.numeric, columns)).sum()):
            notice = f"{code:.15g} counts as missing, as in the first file: {counted(count, 'cell')}."
            numbers = np.where(coded, np.nan, dataset.numbers)
            dataset = replace(dataset, numbers=numbers, notices=(*dataset.notices, notice))
    if first.label is None or first.label not in dataset.columns:
        return dataset
    others = {name: verdict for name, verdict in dataset.verdicts.items() if verdict.role is not Role.LABEL}
    return replace(dataset, verdicts=others | {first.label: Verdict(Role.LABEL, "as in the first file")})
