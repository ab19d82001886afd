"""Tying widgets to the visitor's state, which is the only truth: a widget shows it and proposes changes to it."""

from collections.abc import Callable, Container, Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.shell.text import plain
from pages.shell.visitor import current
from pages.shell.work import Source

LISTED_COLUMNS = 300


def showing(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Keywords for a widget that shows `value` and passes a new one to `on_change`. Give the widget no default."""
    key = f"{name}-{current().generation}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def bound(choice: str) -> dict[str, Any]:
    """Keywords for a widget that stands for a field of the reading options, the recipe or the view."""
    visitor = current()
    return showing(choice, visitor.work.choice(choice), lambda value: visitor.change(**{choice: value}))


def remembered(name: str, default: Any, allowed: Container[Any] | None = None) -> dict[str, Any]:
    """Keywords for one screen's own widget: its value survives a change of screen, but not of data."""
    notes = current().notes
    value = notes.get(name, default)
    value = value if allowed is None or value in allowed else default
    return showing(name, value, lambda new: notes.update({name: new}))


def column_box(
    label: str,
    columns: Sequence[str],
    chosen: str,
    on_change: Callable[[str], object],
    exists: Callable[[str], bool],
    **look: Any,
) -> None:
    """A select box for a column. A very wide table lists its first columns, and takes any name typed."""

    def take(name: str) -> None:
        if name in columns[:LISTED_COLUMNS] or exists(name):
            on_change(name)
        else:
            st.toast(plain(f"There is no column called {name} to choose here."))

    listed = list(dict.fromkeys([*columns[:LISTED_COLUMNS], chosen]))
    st.selectbox(
        label, listed, accept_new_options=len(columns) > LISTED_COLUMNS, **showing(label, chosen, take), **look
    )


def forget_old_widgets() -> None:
    """Streamlit keeps every widget's callbacks for the whole visit, and they would keep each earlier dataset alive."""
    generation, context = current().generation, get_script_run_ctx()
    if context and st.session_state.get("generation") != generation:
        st.session_state["generation"] = generation
        context.session_state._state._new_widget_state.widget_metadata.clear()


def upload(label: str, name: str, on_file: Callable[[Source], object], **keywords: Any) -> None:
    """An uploader that hands each file over and empties itself, so that the server holds one copy of it."""
    count = st.session_state.setdefault("uploads", {}).get(name, 0)
    key = f"{name}-{count}"

    def take() -> None:
        if (file := st.session_state[key]) is None:
            return
        st.session_state["uploads"][name] = count + 1
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        on_file(Source(file.name, file.getvalue()))
        file.close()

    st.file_uploader(label, key=key, on_change=take, **keywords)
