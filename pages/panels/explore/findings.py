"""The headline, what was left out, and doubts that one click settles."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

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


def show(visitor: Visitor) -> int:
    """Returns about how far down the window it reaches, so that the charts can fill the rest."""
    result, remedies = visitor.result, list(_remedies(visitor))
    drivers = " ".join(headline.driver_sentences(result, visitor.view))
    with st.container(gap=None):
        st.subheader(headline.variance_sentence(result), anchor=False)
        st.markdown(plain(drivers))
        _left_out(visitor)
        for finding, action, on_click, colour in remedies:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(f":{colour}[{plain(finding)}]", width="content")
                st.button(plain(action), key=f"remedy {finding}", on_click=on_click, size="small", wrap=False)
    texts = [drivers, " ".join(headline.preparation_sentences(result)), *(remedy[0] for remedy in remedies)]
    return TOP + LINE * sum(1 + len(text) // LINE_LENGTH for text in texts)


def _remedies(visitor: Visitor) -> Iterator[tuple[str, str, Callable[[], None], str]]:
    """A finding, the label and action of the button that settles it, and its colour."""
    result = visitor.result
    for offer in result.dataset.offers:
        yield offer.text, offer.action, partial(visitor.change, options=offer.options), "orange"
    if dominant := headline.dominant_row(result):
        yield dominant.sentence, "Exclude it", partial(visitor.exclude, [dominant.row]), "orange"
    for check in serious_failures(result):
        if check.remedy:
            yield check.evidence, check.remedy.label, partial(visitor.change, recipe=check.remedy.recipe), "orange"
    if excluded := visitor.recipe.excluded_rows:
        yield f"{counted(len(excluded), 'row')} excluded from the fit.", "Undo", visitor.undo_exclusion, "gray"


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
                st.markdown(bullets(result.notices))
                st.page_link(screen("data"), label="Change any of this on the Data screen")
