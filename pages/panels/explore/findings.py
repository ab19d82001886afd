"""The headline, what was left out, and doubts that one click settles."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.shell.navigation import screen
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pca_core.analysis import headline
from pca_core.analysis.assumptions import serious_failures
from pca_core.phrases import counted


def show(visitor: Visitor) -> None:
    result = visitor.result
    with st.container(gap=None):
        st.subheader(headline.variance_sentence(result), anchor=False)
        st.markdown(plain(" ".join(headline.driver_sentences(result, visitor.view))))
        _left_out(visitor)
        for offer in result.dataset.offers:
            _remedy(offer.text, offer.action, partial(visitor.change, options=offer.options))
        if dominant := headline.dominant_row(result):
            _remedy(dominant.sentence, "Exclude it", partial(visitor.exclude, [dominant.row]))
        for check in serious_failures(result):
            if check.remedy:
                _remedy(check.evidence, check.remedy.label, partial(visitor.change, recipe=check.remedy.recipe))
        if excluded := visitor.recipe.excluded_rows:
            _remedy(f"{counted(len(excluded), 'row')} excluded from the fit.", "Undo", visitor.undo_exclusion, "gray")


def _left_out(visitor: Visitor) -> None:
    result = visitor.result
    sentences = headline.preparation_sentences(result)
    if not (sentences or result.notices):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if sentences:
            st.caption(plain(" ".join(sentences)), width="content")
        if result.notices:
            with st.popover(counted(len(result.notices), "note"), type="tertiary", size="small", wrap=False):
                st.markdown("\n".join(f"- {plain(notice)}" for notice in result.notices))
                st.page_link(screen("data"), label="Change any of this on the Data screen")


def _remedy(finding: str, action: str, on_click: Callable[[], None], colour: str = "orange") -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f":{colour}[{plain(finding)}]", width="content")
        st.button(plain(action), key=f"remedy {finding}", on_click=on_click, size="small", wrap=False)
