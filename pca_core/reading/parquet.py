"""A Parquet file as a Table. Its columns keep the types that the file gives them."""

import io

import numpy as np
import polars as pl

from pca_core import limits
from pca_core.dataset import Provenance
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.progress import Progress
from pca_core.reading import names
from pca_core.reading.cells import tidied
from pca_core.reading.layout import NO_ROWS
from pca_core.reading.notes import Notes, named
from pca_core.reading.source import Source
from pca_core.reading.table import Table


def read_parquet(source: Source, options: ReadOptions, notes: Notes, progress: Progress) -> Table:
    try:
        return _table(pl.scan_parquet(io.BytesIO(source.whole())), options, notes, progress)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise DataError("The Parquet file is damaged or cut short. Export it again, or as CSV.") from error


def _table(scan: pl.LazyFrame, options: ReadOptions, notes: Notes, progress: Progress) -> Table:
    schema, height = scan.collect_schema(), scan.select(pl.len()).collect().item()
    limits.check_shape(height, len(schema))
    limits.check_memory(8 * height * len(schema))
    if not height:
        raise DataError(NO_ROWS)
    columns = names.unique_names(schema, "column", notes)
    types = schema.dtypes()
    nested = {at for at, dtype in enumerate(types) if dtype.is_nested() or dtype in (pl.Binary, pl.Duration)}
    if nested:
        notes.say(f"Skipped {named([columns[at] for at in sorted(nested)])}: the values are neither numbers nor text.")
    numeric = [at for at, dtype in enumerate(types) if dtype.is_numeric() or dtype == pl.Boolean]
    numbers = np.empty((height, len(numeric)), order="F")
    step = max(20_000_000 // height, 1)
    for start in range(0, len(numeric), step):
        progress("Reading", start / len(numeric))
        frame = scan.select(pl.nth(numeric[start : start + step]).cast(pl.Float64)).collect()
        numbers[:, start : start + step] = frame.to_numpy()
    written = [at for at, dtype in enumerate(types) if at not in nested and _is_text(columns[at], dtype)]
    text = scan.select(pl.nth(written).cast(pl.String)).collect().get_columns() if written else []
    return Table(
        columns=[name for at, name in enumerate(columns) if at not in nested],
        numbers=numbers,
        numeric={columns[column]: at for at, column in enumerate(numeric)},
        text={columns[at]: tidied(cells, options.missing_codes) for at, cells in zip(written, text, strict=True)},
        options=options,
        provenance=Provenance("parquet", width=len(schema), rows=range(height), columns=tuple(numeric)),
    )


def _is_text(name: str, dtype: pl.DataType) -> bool:
    return not dtype.is_numeric() or (dtype.is_integer() and names.says(name, names.IDENTIFIER))
