"""The stages of reading, in order."""

import gzip
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pandas as pd
import polars as pl

from pca_core.dataset import Dataset, Verdict
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.progress import Progress, silent
from pca_core.recipe import Role

Source = str | Path | bytes | IO[bytes]


def read(
    source: Source,
    options: ReadOptions | None = None,
    *,
    metadata: Source | None = None,
    name: str | None = None,
    progress: Progress = silent,
    **option_keywords: Any,
) -> Dataset:
    """Read a table from a path, bytes or a binary file."""
    options = replace(options or ReadOptions(), **option_keywords)
    try:
        if isinstance(source, str | Path):
            name, source = name or Path(source).name, Path(source).read_bytes()
        raw = source if isinstance(source, bytes) else source.read()
        raw = gzip.decompress(raw) if raw.startswith(b"\x1f\x8b") else raw
        frame = pl.read_csv(raw, infer_schema_length=None, null_values=["NA"])
    except (OSError, pl.exceptions.PolarsError) as error:
        raise DataError(f"The file cannot be read ({error}). Choose a CSV file.") from error
    text = pd.DataFrame(
        {c.name: c.cast(pl.String).to_list() for c in frame if not c.dtype.is_numeric()}, index=range(len(frame))
    )
    verdicts = {str(c): Verdict(Role.GROUP if text[c].nunique() <= 30 else Role.ASIDE, "text") for c in text}
    for column in [c for c in verdicts if text[c].is_unique][:1]:
        verdicts[column] = Verdict(Role.LABEL, "names the rows")
    numeric = [c for c in frame.columns if c not in verdicts]
    for column in numeric:
        if frame[column].n_unique() == 1:
            verdicts[column] = Verdict(Role.ASIDE, "constant")
        elif column.lower() in ("class", "target", "label", "digit"):
            verdicts[column] = Verdict(Role.GROUP, "class codes")
    numeric.sort(key=verdicts.__contains__)
    numbers = frame.select(pl.col(numeric).cast(pl.Float64)).to_numpy()
    return Dataset(tuple(frame.columns), numbers, tuple(numeric), text, verdicts, options=options, name=name or "data")
