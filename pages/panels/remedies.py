"""A finding on one line, with the button that settles it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import streamlit as st

from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pca_core.dataset import Dataset
from pca_core.phrases import counted

Change = Callable[..., None]
"""Proposes new values for fields of the work, as `Visitor.change` does."""


class Line(NamedTuple):
    """Its text is literal."""

    finding: str
    action: str = ""
    on_click: Callable[[], None] | None = None
    colour: str = "orange"

    def show(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            st.markdown(f":{self.colour}[{plain(self.finding)}]", width="content")
            if self.on_click:
                key = f"remedy {self.finding}"
                st.button(plain(self.action), key=key, on_click=self.on_click, size="small", wrap=False)


def offers(dataset: Dataset, change: Change) -> Iterator[Line]:
    """The reader's doubts."""
    for offer in dataset.offers:
        yield Line(offer.text, offer.action, partial(change, options=offer.options))


def exclusions(visitor: Visitor) -> Iterator[Line]:
    if excluded := visitor.recipe.excluded_rows:
        yield Line(f"{counted(len(excluded), 'row')} excluded from the fit.", "Undo", visitor.undo_exclusion, "gray")


def show(lines: Iterable[Line]) -> None:
    for line in lines:
        line.show()
