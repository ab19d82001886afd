"""A saved analysis meets a second file: placing its rows, or giving it the same recipe."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis.new_rows import Placed, place
from pca_core.analysis.second_file import Precedent, interpreted_like, read_like
from pca_core.dataset import Dataset
from pca_core.errors import DataError
from pca_core.export.saved import SavedAnalysis, digest
from pca_core.export.tables import row_labels
from pca_core.model import component_names
from pca_core.options import ReadOptions
from pca_core.preparing.columns import applicable_roles
from pca_core.progress import Progress, silent
from pca_core.reading import read
from pca_core.recipe import Recipe
from pca_core.view import NO_COLUMN, View

DEFAULT_ALPHA = 0.01
_LAYOUT = "sheet", "encoding", "separator", "decimal", "header_row"


def options_for_other_data(saved: ReadOptions, own: ReadOptions) -> ReadOptions:
    """The saved choices that say what a table means, with the other file's `own` for how it is laid out."""
    return replace(saved, **{name: getattr(own, name) for name in _LAYOUT})


def choices_for_other_data(saved: SavedAnalysis, dataset: Dataset) -> tuple[Recipe, View]:
    """The saved recipe and view, less all that points at the first file's rows, components or absent columns."""
    columns = set(dataset.columns)
    colour = saved.view.colour if saved.view.colour in {*columns, NO_COLUMN} else None
    shape = saved.view.shape if saved.view.shape in columns else NO_COLUMN
    return (
        replace(saved.recipe, roles=applicable_roles(dataset, saved.recipe), excluded_rows=(), flips=()),
        replace(saved.view, colour=colour, shape=shape, names=(), rotated_names=(), groups=()),
    )


def place_file(saved: SavedAnalysis, content: bytes | Path, progress: Progress = silent, **reading: Any) -> Placed:
    """`reading` holds keywords of `read`. The file that the analysis was made from is read exactly as it was then."""
    first = Precedent(saved.options, saved.model.preparation.inputs, saved.origin.label, saved.origin.missing_codes)
    same_file = digest(content) == saved.origin.sha256
    if same_file or reading:
        options = saved.options if same_file else options_for_other_data(saved.options, ReadOptions())
        dataset = interpreted_like(first, read(content, options, progress=progress, **reading))
    else:
        dataset = read_like(first, content, progress=progress)
    progress("Projecting", 0.0)
    placed = place(saved.model, dataset)
    if not placed.usable.any():
        raise DataError(" ".join(placed.problems))
    return placed


def placed_table(placed: Placed, saved: SavedAnalysis, alpha: float | None = None) -> pd.DataFrame:
    """Each row's scores, or NaN if it cannot be prepared. With `alpha`, also T², Q and which limits they exceed."""
    scores = pd.DataFrame(placed.scores, columns=component_names(saved.model.kept), copy=False)
    table = scores if alpha is None else placed.table(saved.limits_at(alpha))
    return table.set_axis(row_labels(placed.dataset, placed.label, np.arange(len(table)), table.columns))
