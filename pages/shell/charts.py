"""Showing figures."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shell.visitor import current
from pca_core.figures.theme import CONFIG

_TOOLS = ["toImage", "zoomIn2d", "zoomOut2d", "autoScale2d", "orbitRotation", "resetCameraDefault3d"]

Gesture = Literal["points", "box", "lasso"]


def chart(
    figure: go.Figure,
    name: str,
    about: str,
    height: int | Literal["stretch"] = "stretch",
    on_select: Callable[[Any], object] | None = None,
    gestures: Sequence[Gesture] = ("points",),
    toolbar: bool | Literal["hover"] = "hover",
) -> None:
    """`about` is for screen readers. `on_select` gets the selection's `points`, `box` and `lasso`.

    Give a height in pixels, or put the chart in a `filling` container.
    """
    key = f"chart-{name}-{current().generation}"
    selected: Any = (lambda: on_select(st.session_state[key]["selection"])) if on_select else "ignore"
    st.plotly_chart(
        figure,
        key=key,
        height=height,
        alt=about,
        config=CONFIG | {"displayModeBar": toolbar, "modeBarButtonsToRemove": _TOOLS},
        on_select=selected,
        selection_mode=gestures,
    )


def k_chart(figure: go.Figure, name: str, about: str) -> None:
    """A chart against k, on which a click sets k."""

    def set_k(selection: Any) -> None:
        if selection["points"]:
            current().change(k=round(selection["points"][0]["x"]))

    chart(figure, name, about, on_select=set_k, toolbar=False)


def filling(name: str, above: int, share: float = 1.0, least: int = 320, tallest: int = 999) -> DeltaGenerator:
    """A container for one chart, as tall as `share` of the window that is left below `above` pixels.

    `tallest` is in percent of the window's width, for phones.
    """
    height = f"max({least}px, min((100vh - {above}px) * {share}, {tallest}vw))"
    st.html(f"<style>.st-key-fill-{name} {{height: {height} !important; flex: none; overflow: visible}}</style>")
    return st.container(key=f"fill-{name}", height=least, border=False)
