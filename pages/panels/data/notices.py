"""All that was set aside, filled in or doubted, and the doubts that one click settles."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.panels.wording import bullets
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pca_core.dataset import Dataset

Change = Callable[..., None]
"""Proposes new values for fields of the work, as `Visitor.change` does."""


def show(visitor: Visitor) -> None:
    if notices := visitor.result.notices:
        st.markdown(bullets(notices))
    else:
        st.markdown("Nothing was skipped, set aside, filled in or doubted.")


def offers(dataset: Dataset, change: Change) -> None:
    for at, offer in enumerate(dataset.offers):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f":orange[{plain(offer.text)}]", width="content")
            accept = partial(change, options=offer.options)
            st.button(plain(offer.action), key=f"offer {at}", on_click=accept, size="small")
