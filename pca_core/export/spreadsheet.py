"""CSV that a spreadsheet opens as it was written."""

import codecs
import io
from collections.abc import Iterable
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

FORMULA = r"^(\s*[=@]|\s*[-+].|[\t\r])"
NUMBER = r"^ *[-+](\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?%? *$"


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """The table with its index, at full precision. Text that would run as a formula gets a leading apostrophe."""
    sink = io.BytesIO()
    write_csv([frame], sink)
    return sink.getvalue()


def write_csv(parts: Iterable[pd.DataFrame], sink: IO[bytes], mark_encoding: bool = True) -> None:
    """Consecutive parts of one table. Excel takes a file for UTF-8 only if it starts with the byte order mark."""
    if mark_encoding:
        sink.write(codecs.BOM_UTF8)
    for at, frame in enumerate(parts):
        names = pa.array([str(name) for name in [frame.index.name or "", *frame.columns]])
        table = pa.table([_cells(frame.index), *_columns(frame)], names=_inert(names).to_pylist())
        pyarrow.csv.write_csv(table, sink, pyarrow.csv.WriteOptions(include_header=at == 0))


def _columns(frame: pd.DataFrame) -> list[Any]:
    """Floats leave pandas as one block: on a wide table, a Series per column would cost more than the writing."""
    is_float = (frame.dtypes == "float64").to_numpy()
    floats = iter(frame.loc[:, is_float].to_numpy().T)
    return [
        pa.array(next(floats), from_pandas=True) if plain else _cells(frame.iloc[:, at])
        for at, plain in enumerate(is_float)
    ]


def _cells(values: "pd.Series[Any] | pd.Index[Any]") -> Any:
    if values.dtype.kind in "fiub":
        return pa.array(values, from_pandas=True)
    flat = values.to_flat_index() if isinstance(values, pd.MultiIndex) else values
    return _inert(pa.array(flat.astype("str"), pa.large_string(), from_pandas=True))


def _inert(text: Any) -> Any:
    runs = pc.and_not(pc.match_substring_regex(text, FORMULA), pc.match_substring_regex(text, NUMBER))
    return pc.if_else(runs, pc.utf8_replace_slice(text, 0, 0, "'"), text)
