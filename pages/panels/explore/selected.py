"""What sets the selected rows apart, and what can be done with them."""

from functools import partial

import streamlit as st

from pages.shell.text import plain
from pages.shell.visitor import NO_ROWS, Visitor
from pages.shell.widgets import showing
from pca_core.analysis.selection import contrast, contrast_sentence
from pca_core.dataset import Positions
from pca_core.errors import DataError
from pca_core.phrases import counted, shortened
from pca_core.result import Result
from pca_core.view import NAMED_GROUPS

SHOWN_VARIABLES = 200


def show(visitor: Visitor) -> None:
    result, rows = visitor.result, visitor.selection
    title = shortened(result.row_names(rows)[0]) if len(rows) == 1 else counted(len(rows), "row")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Selected: {plain(title)}**", width="stretch")
        st.button("Clear", icon=":material/close:", on_click=setattr, args=(visitor, "selection", NO_ROWS))
    try:
        _contrast(visitor)
    except DataError as error:
        st.info(plain(str(error)))
    with st.container(horizontal=True):
        st.button("Exclude and refit", on_click=visitor.exclude, args=(rows,))
        st.download_button("Download", partial(_csv, result, rows), "selected-rows.csv", "text/csv", on_click="ignore")

    def name(text: str) -> None:
        if text.strip():
            groups = dict(visitor.view.groups)
            groups[text.strip()] = tuple(sorted({*groups.pop(text.strip(), ()), *rows.tolist()}))
            visitor.change(groups=tuple(groups.items()), colour=NAMED_GROUPS)
            visitor.selection = NO_ROWS

    st.text_input("Name them as a group", placeholder="a name, then Enter", max_chars=60, **showing("group", "", name))


def _csv(result: Result, rows: Positions) -> bytes:
    from pca_core.export.spreadsheet import csv_bytes
    from pca_core.export.tables import rows_table

    return csv_bytes(rows_table(result, rows))


def _contrast(visitor: Visitor) -> None:
    result, rows = visitor.result, visitor.selection
    table = visitor.cached("contrast", (result.decomposition, rows.tobytes()), lambda: contrast(result, rows))
    st.markdown(plain(contrast_sentence(table)))
    number = st.column_config.NumberColumn
    st.dataframe(
        table.head(SHOWN_VARIABLES).rename_axis("Variable"),
        height=280 if len(table) > 7 else "content",
        column_config={
            "selected": number("Selected", format="%.4g", help="Their mean, in original units"),
            "rest": number("Rest", format="%.4g", help="The mean of all other fitted rows"),
            "effect_size": number("Effect", format="%+.1f", help="The difference in standard deviations (Cohen's d)"),
        },
    )
    if len(table) > SHOWN_VARIABLES:
        st.caption(f"The {SHOWN_VARIABLES} largest effects of {len(table):,}.")
