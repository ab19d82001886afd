"""The projection's further choices, in one popover."""

from functools import partial
from typing import Any, Literal

import streamlit as st

from pages.panels.present.pinning import pin_button
from pages.shell.text import plain
from pages.shell.visitor import NO_ROWS, Visitor
from pages.shell.widgets import bound, column_box, showing
from pca_core.analysis.grouping import colour_columns, has_column
from pca_core.analysis.selection import find_rows
from pca_core.view import LABELS, NO_COLUMN, OUTLINES


def show(visitor: Visitor) -> None:
    popover = st.popover("More", icon=":material/tune:", key="more", on_change="rerun")
    if not popover.open:
        return
    result, view = visitor.result, visitor.view
    with popover, st.container(width=520):
        if view.chart != "Matrix":
            _axes(visitor)
        left, right = st.columns(2)
        with left:
            column_choice(visitor, "shape", view.shape if has_column(result, view, view.shape) else NO_COLUMN)
            st.selectbox("Labels", list(LABELS), format_func=LABELS.__getitem__, **bound("labels"))
            about = "One unit is as long on every axis, so distances and angles are true."
            st.toggle("Equal units", help=about, **bound("equal_axes"))
        with right:
            about, flat = "Groups under 10 rows get a hull: an honest ellipse would be enormous.", view.chart == "2D"
            outline: dict[str, Any] = bound("outline") | {"help": about, "disabled": not flat}
            st.selectbox("Group outlines (2D)", list(OUTLINES), format_func=OUTLINES.__getitem__, **outline)
            hint = "its label, or part of it" if result.label else "its number"
            st.text_input("Find a row", placeholder=hint, **showing("find", "", partial(_find, visitor)))
            st.toggle("Group centres", **bound("centroids"))
        pin_button(visitor)


def column_choice(visitor: Visitor, role: str, chosen: str, label: Literal["visible", "collapsed"] = "visible") -> None:
    """A column for `role`, 'colour' or 'shape'."""
    result, view = visitor.result, visitor.view
    column_box(
        role.title(),
        [NO_COLUMN, *colour_columns(result, view)],
        chosen,
        lambda name: visitor.change(**{role: name}),
        partial(has_column, result, view),
        format_func=lambda name: f"{role.title()}: {name or 'none'}" if label == "collapsed" else name or "None",
        label_visibility=label,
    )


def _axes(visitor: Visitor) -> None:
    view, rank = visitor.view, visitor.result.model.rank
    axes = view.shown(3, rank)

    def choose(at: int, component: int) -> None:
        swapped = [axes[at] if axis == component else axis for axis in axes]
        visitor.change(axes=(*swapped[:at], component, *swapped[at + 1 :]))

    def turn(component: int, _: bool) -> None:
        visitor.change(flips=visitor.recipe.flipped(component).flips)

    shown = axes[: 3 if view.chart == "3D" else 2]
    for at, (column, axis) in enumerate(zip(st.columns(len(shown)), shown, strict=True)):
        chosen = showing(f"axis {at}", axis, partial(choose, at))
        flip = showing(f"flip {at}", axis in visitor.recipe.flips, partial(turn, axis))
        with column, st.container(gap="xsmall"):
            st.selectbox(f"{'XYZ'[at]} axis", range(1, rank + 1), format_func=view.title, **chosen)
            st.toggle(f"Flip PC{axis}", help="A component's direction is arbitrary; flipping mirrors it.", **flip)


def _find(visitor: Visitor, text: str) -> None:
    visitor.selection = find_rows(visitor.result, text) if text.strip() else NO_ROWS
    if text.strip() and not len(visitor.selection):
        st.toast(plain(f"No row matches {text}."))
