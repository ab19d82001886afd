"""The list of screens."""

from pathlib import Path

import streamlit as st

PAGES = Path(__file__).resolve().parents[1]
SCREENS = {
    "explore": "What does my data look like?",
    "data": "Was my file read correctly, and what goes into the analysis?",
    "components": "What does each component mean?",
    "checks": "Can I trust this picture?",
    "learn": "How does PCA get there, on my own numbers?",
    "apply": "Compress, project new rows, feed a model",
    "export": "Take it away",
    "present": "Show it to a room",
}


def screen(name: str) -> Path:
    """What `st.page_link` and `st.switch_page` take."""
    return PAGES / f"{name}.py"


def main() -> None:
    from pages.shell.frame import show  # heavy, and loaded in the background as the server starts

    st.set_page_config("Eigenlens", PAGES / "shell" / "icon.svg", "wide", initial_sidebar_state=290)
    pages = [
        st.Page(screen(name), title=name.title(), url_path=name, default=name == "explore", help=question)
        for name, question in SCREENS.items()
    ]
    page = st.navigation(pages, position="top")
    show(page.run, page.title.lower())
