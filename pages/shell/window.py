"""The size of the visitor's browser window, for what must be laid out before it is sent."""

from collections.abc import Sequence

import streamlit as st

from pca_core.figures.theme import Canvas

LAPTOP = (1366, 768)
PHONE = 640
"""Up to this width Streamlit stacks its columns."""
PHONE_FONT = 11
PADDING = 32


def window() -> tuple[int, int]:
    """Width and height in pixels. Outside Learn and Present the browser reports them only on a phone."""
    size: tuple[int, int] = st.session_state.get("window", LAPTOP)
    return size


def resized(size: Sequence[float] | None) -> None:
    if size:
        st.session_state["window"] = tuple(min(max(int(side), 320), 8000) for side in size)


def on_phone() -> bool:
    return window()[0] <= PHONE


def fitted(canvas: Canvas, phone_height: int | None = None) -> Canvas:
    """`canvas`, or on a phone one as wide as the window."""
    return Canvas(window()[0] - PADDING, phone_height or canvas.height, PHONE_FONT) if on_phone() else canvas
