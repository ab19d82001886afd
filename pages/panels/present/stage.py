"""The chrome-free stage: type sized for a room, and a quiet bar of controls along the bottom."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from pages.panels.present.deck import Deck
from pages.shell import address, sidebar
from pages.shell.navigation import screen
from pages.shell.visitor import Visitor
from pages.shell.window import on_phone, window
from pca_core.result import Result

HERE = Path(__file__).parent
_ORBIT = (HERE / "orbit.js").read_text(encoding="utf-8")
LINES = (68, 38)
"""How many rem the stage is wide and high, at least."""
TEACHING = "teaching"
"""In the session's state: whether the stage shows Learn's steps in place of the story."""


def rem() -> float:
    """The size of the stage's type, in pixels."""
    return max(13.0, min(side / lines for side, lines in zip(window(), LINES, strict=True)))


def bar_height() -> int:
    """In pixels. On a phone the bar has two lines."""
    return round(rem() * (5.6 if on_phone() else 3.2))


def clear() -> None:
    st.html(HERE / "stage.css")
    st.html(f"<style>html {{font-size: {rem():.1f}px !important; --stage-zoom: {rem() / 15:.2f}}}</style>")


def teach(on: bool) -> None:
    st.session_state[TEACHING] = on


def teaching(visitor: Visitor) -> bool:
    """Whether the stage shows Learn's steps, which a sample's address holds too."""
    if address.arrived_with("deck") == "learn":
        teach(True)
    on = bool(st.session_state.get(TEACHING))
    address.publish(visitor, deck="learn" if on else None)
    return on


@contextmanager
def bar(deck: Deck, way_out: str) -> Iterator[None]:
    """The way out, then the caller's controls, then the way through the deck."""
    with st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.page_link(screen(way_out), label="Exit", icon=":material/close:")
        yield
        st.space("stretch")
        deck.back_button()
        st.markdown(f"{deck.at + 1} / {deck.count}", width="content")
        deck.next_button()


def questions(result: Result, controls: Callable[[], None]) -> None:
    """Scaling and k, one click away."""
    with st.popover(f"Scaling: {result.recipe.scaling} · k = {result.k}", key="questions"):
        controls()


def own_controls(visitor: Visitor) -> None:
    sidebar.scaling_control(visitor)
    sidebar.k_control(visitor)


def orbit() -> None:
    """Turn the scene's 3D chart, with a button to stop it."""
    turner = st.components.v2.component("eigenlens_orbit", html="<button></button>", js=_ORBIT, isolate_styles=False)
    turner(key="orbit", width="content")
