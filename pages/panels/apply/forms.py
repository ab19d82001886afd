"""Which row to look at, in which form, and with how much noise."""

from typing import NamedTuple

import streamlit as st

from pages.panels.wording import row_options
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered
from pca_core.analysis.axis import ordered_axis
from pca_core.analysis.images import Frame, image_frame
from pca_core.dataset import Floats

PICTURES, CURVES, VALUES = "Pictures", "Curves", "Values"
LISTED_ROWS = 1000
MOST_NOISE = 50


class Form(NamedTuple):
    name: str
    frame: Frame | None
    axis: Floats | None
    row: int
    noise: float


def form_controls(visitor: Visitor) -> Form:
    result = visitor.result
    frame = visitor.cached("image frame", None, lambda: image_frame(result.dataset))
    axis = visitor.cached("apply axis", result.variables, lambda: ordered_axis(result.variables))
    names = [PICTURES] * (frame is not None) + [CURVES] * (axis is not None) + [VALUES]
    name, noise = VALUES, 0
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        row = _row(visitor)
        if len(names) > 1:
            name = st.segmented_control("Show as", names, required=True, **remembered("form", names[0], names))
        if name != VALUES and result.model.preparation.reversible:
            about = "Random noise for PCA to remove. Its standard deviation is this share of the range of the values."
            noise = st.slider("Add noise", 0, MOST_NOISE, format="%d%%", help=about, **remembered("noise", 0))
    return Form(name, frame, axis, row, noise / 100)


def _row(visitor: Visitor) -> int:
    """Any row of the dataset, by its label if the table is short enough to list."""
    result, count = visitor.result, len(visitor.result.dataset)
    first = int(visitor.selection[0] if len(visitor.selection) else result.rows[0])
    if result.label is None or count > LISTED_ROWS:
        return int(st.number_input("Row", 1, count, width=130, **remembered("row number", first + 1))) - 1
    names = row_options(result, range(count))
    row: int = st.selectbox("Row", range(count), format_func=names.__getitem__, width=180, **remembered("row", first))
    return row
