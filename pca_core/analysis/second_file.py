"""Reading a second file so that its columns mean what the first file's do."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from pca_core.dataset import Dataset, Verdict
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.phrases import counted
from pca_core.preparing.columns import label_column
from pca_core.progress import Progress, silent
from pca_core.reading import read
from pca_core.recipe import Role


def read_like(
    first: Dataset,
    source: bytes | Path,
    needed: tuple[str, ...],
    name: str | None = None,
    sheet: str | None = None,
    progress: Progress = silent,
) -> Dataset:
    """Read with the file's own detection, plus the first file's transposition and missing codes.

    A row or two say little about a layout. So if `needed` columns are not found, the first file's layout is tried too.
    """
    like = replace(first.options, sheet=sheet, encoding=None)
    own = replace(like, separator=None, decimal=None, header_row=None)
    layouts = [like, replace(like, header_row=1), replace(own, header_row=1), replace(own, transpose=False)]

    def attempt(options: ReadOptions) -> Dataset:
        return read(source, options, name=name, progress=progress)

    def found(dataset: Dataset) -> int:
        return sum(column in dataset.position for column in needed)

    best, failure = None, None
    try:
        best = attempt(own)
    except DataError as error:
        failure = error
    for options in dict.fromkeys(layout for layout in layouts if layout != own):
        if best is None or found(best) < len(needed):
            with suppress(DataError):
                if found(other := attempt(options)) > (0 if best is None else found(best)):
                    best = other
    if best is None:
        raise DataError(str(failure))
    return labelled_by(_without_codes(best, first), label_column(dict(first.verdicts)))


def labelled_by(dataset: Dataset, label: str | None) -> Dataset:
    """With this column as the row label, if it is there. A row or two would not show which column names them."""
    if label is None or label not in dataset.columns:
        return dataset
    others = {name: verdict for name, verdict in dataset.verdicts.items() if verdict.role is not Role.LABEL}
    return replace(dataset, verdicts=others | {label: Verdict(Role.LABEL, "as in the first file")})


def _without_codes(dataset: Dataset, first: Dataset) -> Dataset:
    """Codes that were detected in the first file are missing here too, in the columns where they were there."""
    if first.provenance is None or not first.provenance.missing_codes:
        return dataset
    numbers, notices = np.array(dataset.numbers), []
    names = dict(zip(first.provenance.order, first.numeric, strict=False))
    for code, columns in first.provenance.missing_codes:
        places = [dataset.position[names[at]] for at in columns if names.get(at) in dataset.position]
        coded = (numbers == code) & np.isin(np.arange(numbers.shape[1]), places)
        numbers[coded] = np.nan
        if coded.any():
            notices.append(f"{code:.15g} counts as missing, as in the first file: {counted(int(coded.sum()), 'cell')}.")
    return replace(dataset, numbers=numbers, notices=(*dataset.notices, *notices))
