"""Keeping the current view as a scene."""

import streamlit as st

from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pca_core.analysis.story import view_title
from pca_core.view import Scene


def pin_button(visitor: Visitor) -> None:
    about = "Adds the Explore screen's picture, with its scaling and every other choice, to the Present screen."
    st.button("Pin as a scene", icon=":material/push_pin:", help=about, on_click=_pin, args=(visitor,))


def _pin(visitor: Visitor) -> None:
    scenes = visitor.work.scenes
    if any((scene.recipe, scene.view) == (visitor.recipe, visitor.view) for scene in scenes):
        st.toast("This view is pinned already.")
        return
    title = view_title(visitor.result, visitor.view)
    visitor.change(scenes=(*scenes, Scene(title, visitor.recipe, visitor.view)))
    st.toast(plain(f"Pinned for Present: {title}"))
