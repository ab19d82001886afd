"""A screen's tabs. Only the open one is drawn, and it stays open through other screens and other data."""

from collections.abc import Collection

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def open_tab(screen: str, titles: Collection[str]) -> tuple[str, DeltaGenerator]:
    """Draw the tabs, and return the open one's title and container."""
    key, listed = f"tabs of {screen}", list(titles)
    title = st.session_state.get(f"open tab of {screen}", listed[0])
    if st.session_state.get(key) != title:  # set needlessly, it would undo a click that is still on its way
        st.session_state[key] = title
    tabs = st.tabs(listed, key=key, on_change=lambda: choose_tab(screen, st.session_state[key]))
    return title, tabs[listed.index(title)]


def choose_tab(screen: str, title: str) -> None:
    st.session_state[f"open tab of {screen}"] = title
