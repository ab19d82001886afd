"""Mounting the shell's scripts in the browser, and taking their reports."""

from pathlib import Path

import streamlit as st

from pages.shell import window
from pages.shell.visitor import Visitor
from pca_core.figures.theme import TEMPLATE, component_title

_SCRIPT = "\n".join(path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("scripts/*.js")))
_KEY = "watcher"


def watch(visitor: Visitor, slides: bool) -> None:
    """Records the window's size, and the projection's 3D camera, which Streamlit resets whenever a figure changes."""
    result, view = visitor.result, visitor.view
    titles = [component_title(result, view, axis) for axis in view.shown(3, result.model.rank)] if slides else None
    size = {"known": window.window(), "phone": window.PHONE, "slides": slides}
    st.components.v2.component("eigenlens_shell", js=_SCRIPT)(
        key=_KEY,
        data={"template": TEMPLATE, "window": size, "titles": titles},
        on_camera_change=lambda: visitor.change(camera=tuple(map(float, st.session_state[_KEY]["camera"] or ()))),
        on_window_change=lambda: window.resized(st.session_state[_KEY]["window"]),
    )
