"""A new file that could not be analysed, and other ways to read it."""

from contextlib import suppress
from typing import Any

import streamlit as st

from pages.panels import remedies
from pages.panels.data import missing, table
from pages.panels.data.reading import Controls
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.work import Work
from pca_core.dataset import Dataset
from pca_core.errors import DataError
from pca_core.reading import read


def show(visitor: Visitor, work: Work) -> None:
    def retry(**choices: Any) -> None:
        visitor.restore(work.changed(**choices))

    dataset = visitor.cached("refused", work.reading, lambda: _as_far_as_it_reads(work))
    st.subheader(plain(f"Try another way to read {work.source.name}"), anchor=False)
    controls = Controls(work.options, dataset, retry)
    controls.layout()
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.turning()
        with st.popover("Missing values"), st.container(width=420):
            missing.rule(work.recipe.missing, retry)
            controls.missing_codes()
        table.paste(visitor)
        st.button(plain(f"Back to {visitor.work.source.name}"), on_click=visitor.restore, args=(visitor.work,))
    if dataset is not None:
        remedies.show(remedies.offers(dataset, retry))
        table.cells(dataset)


def _as_far_as_it_reads(work: Work) -> Dataset | None:
    """The table, if only the analysis failed. The visitor has been told the error either way."""
    with suppress(DataError), working("Reading…") as progress:
        return read(work.source.content, work.options, name=work.source.name, progress=progress)
    return None
