"""The table as it was read, with the ways to read it otherwise or to add to it."""

import streamlit as st

from pages.panels.data.reading import Controls
from pages.shell.charts import filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import showing, upload
from pages.shell.work import Source
from pca_core.analysis.inventory import preview
from pca_core.dataset import Dataset
from pca_core.phrases import listed, shortened

ABOVE = 370
SHORT = 20
"""Up to this many rows are shown without scrolling."""


def show(visitor: Visitor) -> None:
    dataset = visitor.result.dataset
    controls = Controls(visitor.work.options, dataset, visitor.change)
    with st.container(gap="xsmall"):
        controls.layout()
        with st.container(horizontal=True, vertical_alignment="center"):
            controls.turning()
            if dataset.options.transpose:
                _leave_out(visitor)
            _sample_sheet(visitor)
            paste(visitor)
        _joined(visitor)
        cells(dataset)


def cells(dataset: Dataset) -> None:
    table, extent = preview(dataset)
    long = len(table) > SHORT
    with filling("cells", ABOVE) if long else st.container():
        st.dataframe(table, height="stretch" if long else "content", placeholder="", alt="The table as it was read")
    st.caption(f"{plain(dataset.name)}. {extent} Missing values are blank.")


def paste(visitor: Visitor) -> None:
    def take() -> None:
        text, st.session_state["pasted"] = st.session_state["pasted"], ""
        if text.strip():
            visitor.open(Source("Pasted cells", text.encode(errors="replace")))

    key = f"paste-{visitor.generation}"  # a new table closes it
    with (
        st.popover("Paste cells", icon=":material/content_paste:", key=key, on_change="rerun"),
        st.form("paste", border=False, width=420),
    ):
        st.text_area("Cells copied from a spreadsheet, with their headings", key="pasted", height=180)
        st.form_submit_button("Open them", on_click=take, type="primary")


def _sample_sheet(visitor: Visitor) -> None:
    with st.popover("Sample sheet", icon=":material/join_left:"), st.container(width=420):
        label = (
            "A second file with one row per sample, in any order. It is joined by name, and its columns become groups."
        )
        upload(label, "sample-sheet", lambda source: visitor.change(metadata=source))


def _leave_out(visitor: Visitor) -> None:
    dataset, chosen = visitor.result.dataset, visitor.work.options.not_samples
    popover = st.popover("Not samples", icon=":material/playlist_remove:", key="not samples", on_change="rerun")
    if popover.open:
        popover.multiselect(
            "Further columns of the file that are no samples",
            [*dict.fromkeys([*chosen, *dataset.column(dataset.columns[0])])],
            select_all=False,
            width=360,
            **showing("not_samples", list(chosen), lambda names: visitor.change(not_samples=tuple(names))),
        )


def _joined(visitor: Visitor) -> None:
    dataset, sheet = visitor.result.dataset, visitor.work.metadata
    if dataset.not_samples:
        reasons = [f"{shortened(name)} ({reason})" for name, reason in dataset.not_samples.items()]
        st.caption(plain(f"Not samples: {listed(reasons, 8)}."))
    if sheet is None:
        return
    doubts = dataset.join_notices
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(plain(f"Joined {sheet.name}{'.' if doubts else ': every sample matched.'}"), width="content")
        st.button("Remove", on_click=lambda: visitor.change(metadata=None), size="small")
    for doubt in doubts:
        st.markdown(f":orange[{plain(doubt)}]")
