"""The correlation circle, on any two kept components."""

import streamlit as st

from pages.panels.components.outside import found
from pages.panels.components.tables import ABOVE
from pages.shell.charts import chart, filling
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered
from pages.shell.window import fitted
from pca_core.analysis.basis import Basis
from pca_core.figures.circle import correlation_circle
from pca_core.figures.theme import Canvas

PANEL = Canvas(width=640, height=520)
READING = (
    "An arrow that nears the circle is a variable which these two components show well. Long arrows that point the "
    "same way are correlated, opposite ones negatively. Dashed arrows are supplementary: numeric columns that took "
    "no part in the fit. Where there is no room for a label, point at the arrow's tip."
)


def show(visitor: Visitor, basis: Basis, numbers: range) -> None:
    kept = basis.result.model.kept
    if len(kept) < 2:
        st.info("The correlation circle needs two components, and k is 1.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        across = _axis(basis, "Across", list(kept), numbers[0])
        others = [number for number in kept if number != across]
        up = _axis(basis, "Up", others, next((number for number in numbers if number != across), others[0]))
        st.caption("How to read it", help=READING, width="content")
    canvas = fitted(PANEL, 380)
    figure = correlation_circle(basis, (across, up), found(visitor, basis).correlations, canvas)
    with filling("circle", ABOVE - 20, least=canvas.height, tallest=100):
        chart(figure, "circle", "Correlations of the variables with two components")


def _axis(basis: Basis, label: str, allowed: list[int], default: int) -> int:
    chosen: int = st.selectbox(
        label,
        allowed,
        format_func=lambda number: f"{label}: {basis.titles[number - 1]}",
        label_visibility="collapsed",
        width=220,
        **remembered(f"circle {label}", default, allowed),
    )
    return chosen
