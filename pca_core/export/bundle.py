"""Every file of an analysis together, as a folder or as a zip archive."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import pandas as pd

from pca_core.errors import DataError
from pca_core.export.report import report
from pca_core.export.script import script
from pca_core.export.spreadsheet import write_csv
from pca_core.export.tables import Sheet, sheets
from pca_core.export.workbook import workbook_bytes
from pca_core.progress import Progress, silent
from pca_core.result import Result
from pca_core.view import View

PART_CELLS = 2_000_000
_SOMETIMES = "excluded_scores.csv"
"""Not every analysis has this file, and one left by an earlier run would mislead."""

Writer = Callable[[IO[bytes]], object]


def files(result: Result, view: View, saved: Callable[[], bytes], progress: Progress = silent) -> dict[str, Writer]:
    """What writes each file, by name. `saved` makes `analysis.json`."""
    tables = {f"{name}.csv": sheet for name, sheet in sheets(result, view).items()}
    return {name: partial(_write_table, name, sheet, progress) for name, sheet in tables.items()} | {
        "results.xlsx": lambda sink: sink.write(workbook_bytes(result, view, progress)),
        "report.html": lambda sink: sink.write(report(result, view).encode()),
        "analysis.json": lambda sink: sink.write(saved()),
        "reproduce.py": lambda sink: sink.write(script(result).encode()),
    }


def in_memory(write: Writer) -> bytes:
    sink = io.BytesIO()
    write(sink)
    return sink.getvalue()


def write_zip(writers: dict[str, Writer], sink: IO[bytes]) -> None:
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, write in writers.items():
            with archive.open(name, "w", force_zip64=True) as member:
                write(member)


def write_folder(
    writers: dict[str, Writer], folder: Path, progress: Progress = silent, inputs: Sequence[Path] = ()
) -> None:
    """No file takes its place until all are complete, so a failure leaves the folder as it was. `inputs` are spared."""
    made: list[Path] = []
    try:
        _require_room([folder / name for name in [*writers, _SOMETIMES]], inputs)
        made = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".unfinished-", dir=folder) as staging:
            for name, write in writers.items():
                progress(f"Writing {name}", 0.0)
                with Path(staging, name).open("wb") as sink:
                    write(sink)
            if _SOMETIMES not in writers:
                (folder / _SOMETIMES).unlink(missing_ok=True)
            for name in writers:
                Path(staging, name).replace(folder / name)
    except OSError as error:
        raise DataError(f"Cannot write to {folder} ({error.strerror or error}). Choose another folder.") from error
    finally:
        for path in made:
            with suppress(OSError):  # not empty, after a success
                path.rmdir()


def _require_room(targets: list[Path], inputs: Sequence[Path]) -> None:
    for target in filter(Path.exists, targets):
        if target.is_dir():
            raise DataError(f"{target} is a folder. Move it, or write somewhere else.")
        if any(map(target.samefile, inputs)):
            raise DataError(f"The results would replace {target}, which is being read. Write to another folder.")


def _write_table(name: str, sheet: Sheet, progress: Progress, sink: IO[bytes]) -> None:
    def parts() -> Iterator[pd.DataFrame]:
        rows, columns = sheet.shape
        step = max(PART_CELLS // columns, 256)
        for start in range(0, rows, step):
            progress(f"Writing {name}", start / rows)
            yield sheet.make(slice(start, start + step))

    write_csv(parts(), sink)
