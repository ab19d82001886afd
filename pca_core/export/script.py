"""`reproduce.py`: the same scores from the original file, without Eigenlens and without detecting anything."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from pca_core.dataset import Dataset, Floats, Provenance
from pca_core.errors import DataError
from pca_core.export.spreadsheet import FORMULA, NUMBER
from pca_core.export.tables import row_labels
from pca_core.export.templating import render
from pca_core.model import component_names
from pca_core.phrases import listed, shortened
from pca_core.preparing.filling import Filler
from pca_core.result import Result
from pca_core.version import RELEASE

WIDTH = 116
_SEPARATORS = {" ": r"\s+", "  ": r"\s{2,}|\t"}


def script(result: Result) -> str:
    """Users' text enters only through `repr`, so it stays a literal."""
    dataset, preparation = result.dataset, result.model.preparation
    if (file := dataset.provenance) is None:
        raise DataError("This table did not come from a file, so no script can read it. Use pca_core.read(path).")
    transformed = preparation.inputs
    for step in preparation.steps:
        transformed = step.names(transformed)
    return render(
        "reproduce.py",
        version=RELEASE,
        file=file,
        name=dataset.name,
        separator=_SEPARATORS.get(file.separator or "", file.separator),
        cell_by_cell=file.format == "workbook" or bool(file.rewrites or file.spellings),
        rows=len(dataset),
        **_columns(result, file),
        **_labels(result, file),
        excluded=result.recipe.excluded_rows,
        filler=preparation.filler,
        fill=_fill(preparation.filler) if preparation.filler else {},
        steps=preparation.steps,
        scaling=result.recipe.scaling,
        constant=np.setdiff1d(np.arange(len(transformed)), preparation.varying).tolist(),
        k=result.k,
        flips=[at for at in result.recipe.flips if at in result.model.kept],
        formula=FORMULA,
        number=NUMBER,
        positions=_positions,
        literal=_literal,
    )


def _columns(result: Result, file: Provenance) -> dict[str, Any]:
    """Where the variables stand in the file. Those from a sample sheet are written out, since it is not read."""
    dataset, inputs = result.dataset, result.model.preparation.inputs
    place = dict(zip(dataset.numeric, file.order, strict=False))
    own = {name: at for at, name in enumerate(name for name in inputs if name in place)}
    codes = [(code, [own[name] for name in names if name in own]) for code, names in dataset.missing_codes]
    return {
        "columns": file.columns if file.transpose else [file.columns[place[name]] for name in own],
        "variables": [place[name] for name in own],
        "names": listed([repr(shortened(name, 20)) for name in own], 4),
        "codes": [(code, columns) for code, columns in codes if columns],
        "from_sheet": [_array(dataset.values(name)) for name in inputs if name not in own],
    }


def _labels(result: Result, file: Provenance) -> dict[str, Any]:
    """The labels' column in the file or, where they are no column of it, the labels themselves."""
    dataset, label = result.dataset, result.label
    column = None if label is None or file.transpose else _place_in_file(dataset, file, label)
    rows = np.arange(len(dataset) if label is not None and column is None else 0)
    labels = row_labels(dataset, label, rows, component_names(result.model.kept))
    return {"label_column": column, "labels": labels.astype("str").fillna("").tolist(), "heading": labels.name}


def _place_in_file(dataset: Dataset, file: Provenance, name: str) -> int | None:
    """Reading skips empty columns. A text column's place is certain if as many were skipped before it as after."""
    place = {numeric: file.columns[at] for numeric, at in zip(dataset.numeric, file.order, strict=False)}
    at = dataset.columns.index(name)
    skipped = [(index, place[column] - index) for index, column in enumerate(dataset.columns) if column in place]
    before = next((count for index, count in reversed(skipped) if index <= at), 0)
    after = next((count for index, count in skipped if index >= at), file.width - len(dataset.columns))
    return at + before if before == after and at + before < file.width else None


def _fill(filler: Filler) -> dict[str, str]:
    if not filler.factors.size:
        return {"MEAN": _array(filler.mean)}
    floor = _literal(["0" if low == 0 else "-np.inf" for low in filler.floor])
    return {
        "MEAN": _array(filler.mean),
        "SCALE": _array(filler.scale),
        "FLOOR": f"np.array({floor})",
        "NOISE": repr(float(filler.noise)),
        "FACTORS": f"{_array(filler.factors.ravel())}.reshape{filler.factors.shape}",
    }


def _array(values: Floats) -> str:
    return f"np.array({_literal(repr(value) if np.isfinite(value) else 'np.nan' for value in values.tolist())})"


def _positions(positions: Sequence[int]) -> str:
    """'np.r_[0, 2:500]'."""
    runs = np.split(np.asarray(positions, dtype=np.intp), np.flatnonzero(np.diff(positions) != 1) + 1)
    items = [item for run in runs for item in ([f"{run[0]}:{run[-1] + 1}"] if len(run) > 3 else map(str, run))]
    return f"np.r_{_literal(items)}" if any(":" in item for item in items) else _literal(items)


def _literal(items: Iterable[str]) -> str:
    """A list of these expressions, in lines that never break inside one."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > WIDTH - 6:
            lines.append("")
        lines[-1] += f"{item}, "
    if len(lines) == 1 and len(lines[0]) < WIDTH - 30:
        return f"[{lines[0][:-2]}]"
    return "[\n" + textwrap.indent("\n".join(map(str.rstrip, lines)), "    ") + "\n]"
