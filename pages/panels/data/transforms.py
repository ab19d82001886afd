"""The transforms in their order, their settings, and the data before and after each."""

import math
from dataclasses import replace
from typing import Any

import streamlit as st

from pages.shell.charts import chart, filling
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered, showing
from pca_core.analysis.transforming import comparison, with_transform
from pca_core.errors import DataError
from pca_core.figures.transforming import before_and_after
from pca_core.recipe import TRANSFORMS, Transform

ABOVE = 290
VIEWED = "viewed transform"
PURPOSES = {
    "cpm": "Scales every row to a total of one million, so that sequencing depth drops out.",
    "log": "Tames skewed values, such as counts or concentrations. The offset is added first, for zeros.",
    "snv": "Centres and scales every spectrum on its own, which removes offsets from scatter.",
    "savgol": "Smooths each spectrum with a moving polynomial, or takes its derivative to remove a baseline.",
    "top": "Keeps the variables with the largest variance at this step, such as the top 500 genes.",
}
BASES = {2.0: "2", math.e: "e", 10.0: "10"}


def show(visitor: Visitor) -> None:
    chosen = visitor.recipe.transforms
    st.markdown(f"**Before scaling: {', then '.join(map(str, chosen)) or 'no transform'}.**")
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        for at in range(len(chosen)):
            _step(visitor, at)
        for kind in (kind for kind in TRANSFORMS if all(transform.kind != kind for transform in chosen)):
            with st.container(gap=None):
                st.button(TRANSFORMS[kind], icon=":material/add:", on_click=_add, args=(visitor, kind), size="small")
                st.caption(PURPOSES[kind])
    with right, st.container(gap="xsmall"):
        if chosen:
            _comparison(visitor)
        else:
            st.info("Most tables need none. Add one to see the data before and after it.")


def _add(visitor: Visitor, kind: str) -> None:
    transforms = with_transform(visitor.result, kind)
    visitor.notes[VIEWED] = [transform.kind for transform in transforms].index(kind)
    visitor.change(transforms=transforms)


def _step(visitor: Visitor, at: int) -> None:
    chosen = visitor.recipe.transforms
    earlier, transform, later = chosen[:at], chosen[at], chosen[at + 1 :]

    def setting(field: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            visitor.notes[VIEWED] = at
            try:
                visitor.change(transforms=(*earlier, replace(transform, **{field: value}), *later))
            except DataError as error:
                visitor.error = f"{error} Nothing was changed."

        return showing(f"{field} {at}", getattr(transform, field), change)

    with st.container(border=True, gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{at + 1}\\. {TRANSFORMS[transform.kind]}**", help=PURPOSES[transform.kind], width="stretch")
            if earlier:
                _reorder(visitor, "Earlier", at, (*earlier[:-1], transform, earlier[-1], *later))
            _reorder(visitor, "Remove", at, (*earlier, *later))
        match transform.kind:
            case "log":
                base, offset = st.columns(2)
                bases = {transform.base: f"{transform.base:g}"} | BASES
                base.selectbox("Base", sorted(bases), format_func=bases.__getitem__, **setting("base"))
                offset.number_input("Offset", step=1.0, format="%g", **setting("offset"))
            case "top":
                st.number_input("How many", 1, step=100, **setting("count"))
            case "savgol":
                window, order, derivative = st.columns(3)
                window.number_input("Window", 1, step=2, help="An odd number of variables.", **setting("window"))
                order.number_input("Order", 0, help="The degree of the polynomial.", **setting("order"))
                derivative.number_input("Derivative", 0, help="0 only smooths.", **setting("derivative"))


def _reorder(visitor: Visitor, label: str, at: int, transforms: tuple[Transform, ...]) -> None:
    st.button(label, f"{label} {at}", on_click=lambda: visitor.change(transforms=transforms), size="small")


def _comparison(visitor: Visitor) -> None:
    result, steps, at = visitor.result, range(len(visitor.recipe.transforms)), 0
    if len(steps) > 1:
        at = (
            st.segmented_control(
                "Step to look at",
                steps,
                format_func=lambda step: f"Step {step + 1}",
                required=True,
                label_visibility="collapsed",
                **remembered(VIEWED, steps[-1], steps),
            )
            or 0
        )
    key = result.decomposition.complete, result.recipe.transforms, result.label, at
    figure = visitor.cached("before and after", key, lambda: before_and_after(comparison(result, at)))
    with filling("transform", ABOVE, least=420):
        chart(figure, "transform", "The data before and after the transform")
