"""Saving the analysis, opening a saved one, and placing new rows on one whose data is not here."""

from functools import partial

import streamlit as st

from pages.panels.export.buttons import download, writers
from pages.panels.wording import DISTANCE_TITLES, same_columns
from pages.shell import reopening
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import upload
from pages.shell.work import Source
from pca_core.errors import DataError
from pca_core.export.other_data import DEFAULT_ALPHA, place_file, placed_table
from pca_core.export.saved import SavedAnalysis
from pca_core.export.spreadsheet import write_csv
from pca_core.phrases import shortened

NEW_ROWS = "rows for the saved analysis"
SHOWN_ROWS = 1000


def show(visitor: Visitor) -> None:
    if held := reopening.waiting():
        _project(visitor, held.saved)
    else:
        with st.container(gap=None):
            st.subheader("Come back to this analysis later", anchor=False)
            st.markdown("The server keeps nothing after your visit, so save what you want to keep.")
    left, right = st.columns(2, gap="medium", border=True)
    with left:
        st.markdown("**Save this analysis**")
        st.caption(
            "Your choices, names, scenes and the fitted model, in one file. It holds no rows of your data: "
            "keep the data file beside it."
        )
        download("Save analysis", "analysis.json", writers(visitor)["analysis.json"], type="primary")
    with right:
        upload("Open a saved analysis", "saved analysis", partial(reopening.open_analysis, visitor))
        st.caption(
            "With its data, opened before or after, it restores everything. Alone, it projects new rows. "
            "With other data, it offers the same recipe. The sidebar's uploader takes it too."
        )


def _project(visitor: Visitor, saved: SavedAnalysis) -> None:
    inputs = saved.model.preparation.inputs
    with st.container(gap=None):
        st.subheader(f"Place new rows on the saved analysis of {plain(shortened(saved.origin.name, 40))}", anchor=False)
        st.markdown(f"Give a file with {same_columns(inputs)}.")
    upload("New rows", NEW_ROWS, lambda source: visitor.notes.update({NEW_ROWS: source}), width=520)
    if source := visitor.notes.get(NEW_ROWS):
        try:
            _scores(visitor, saved, source)
        except DataError as error:
            st.error(plain(str(error)))


def _scores(visitor: Visitor, saved: SavedAnalysis, source: Source) -> None:
    with working("Placing the new rows…") as progress:
        placed = visitor.cached(NEW_ROWS, (saved, source), lambda: place_file(saved, source.content, progress))
    table = placed_table(placed, saved, DEFAULT_ALPHA)
    with st.container(horizontal=True, vertical_alignment="center"):
        about = (
            "A large T² means an extreme row of the familiar kind. A large Q means a pattern that the components "
            f"do not have. At most {DEFAULT_ALPHA:.0%} of ordinary rows cross a limit."
        )
        st.markdown(f"**{placed.headline(saved.limits_at(DEFAULT_ALPHA))}**", help=about, width="content")
        download("Scores, T² and Q", "new_rows.csv", partial(write_csv, [table]))
    for notice in [*placed.problems, *placed.dataset.notices]:
        st.caption(plain(notice))
    shown = table.head(SHOWN_ROWS).drop(columns="placed").rename(columns=DISTANCE_TITLES).rename_axis("Row")
    st.dataframe(shown, height=240, placeholder="")
    if len(table) > SHOWN_ROWS:
        st.caption(f"The first {SHOWN_ROWS:,} of {len(table):,} rows. The download has them all.")
