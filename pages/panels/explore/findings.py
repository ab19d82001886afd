"""The headline, what was left out, and doubts that one click settles."""

from collections.abc import Iterator
from functools import partial

import streamlit as st

from pages.panels import remedies
from pages.panels.remedies import Line
from pages.panels.wording import bullets
from pages.shell.navigation import screen
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pca_core.analysis import headline
from pca_core.analysis.assumptions import serious_failures
from pca_core.phrases import counted

TOP, LINE = 112, 27
"""In pixels: the navigation with the headline, and each line under it."""
LINE_LENGTH = 150
REMARK_LENGTH = 165
"""After a longer remark, the button for the notes takes a line of its own."""


def show(visitor: Visitor) -> int:
    """Returns about how far down the window it reaches, so that the charts can fill the rest."""
    result, lines = visitor.result, list(_remedies(visitor))
    drivers = " ".join(headline.driver_sentences(result, visitor.view))
    remarks = headline.remarks(result)
    with st.container(gap=None):
        st.subheader(headline.variance_sentence(result), anchor=False)
        st.markdown(plain(drivers))
        _left_out(visitor, remarks)
        remedies.show(lines)
    texts = [drivers, remarks, *(line.finding for line in lines)]
    notes_apart = len(remarks) >= REMARK_LENGTH
    return TOP + LINE * (notes_apart + sum(1 + len(text) // LINE_LENGTH for text in texts))


def _remedies(visitor: Visitor) -> Iterator[Line]:
    result = visitor.result
    yield from remedies.offers(result.dataset, visitor.change)
    if dominant := headline.dominant_row(result):
        yield Line(dominant.sentence, "Exclude it", partial(visitor.exclude, [dominant.row]))
    for check in serious_failures(result):
        if check.remedy:
            yield Line(check.evidence, check.remedy.label, partial(visitor.change, recipe=check.remedy.recipe))
    yield from remedies.exclusions(visitor)


def _left_out(visitor: Visitor, remarks: str) -> None:
    result = visitor.result
    if not (remarks or result.notices):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if remarks:
            st.caption(plain(remarks), width="content")
        if result.notices:
            with st.popover(counted(len(result.notices), "note"), type="tertiary", size="small", wrap=False):
                st.markdown(bullets(result.notices))
                st.page_link(screen("data"), label="Change any of this on the Data screen")
