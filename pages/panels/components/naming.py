"""The list of components: rotating them, what drives each, and their names."""

from functools import partial

import streamlit as st

from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import bound, remembered, showing
from pca_core.analysis.basis import Basis
from pca_core.analysis.rotation import MOST_SWEEPS, varimax
from pca_core.phrases import percent

AT_ONCE = 10
ROTATION = (
    "Turns the k components so that each variable belongs mainly to one, which makes them easier to name. Together "
    "they keep the same variance. Rotated components are called RC1, RC2… and change with k."
)


def basis(visitor: Visitor) -> Basis:
    result, view = visitor.result, visitor.view
    if not view.rotated or result.k < 2:
        return Basis(result, view)
    with working("Rotating…") as progress:
        return Basis(result, view, visitor.cached("varimax", result, lambda: varimax(result, progress)))


def show(visitor: Visitor, basis: Basis) -> range:
    """Returns the components that are on show."""
    with st.container(gap="xsmall"):
        st.toggle("Varimax rotation", help=ROTATION, disabled=visitor.result.k < 2, **bound("rotated"))
        if basis.rotation:
            st.caption("Explore stays unrotated. Export has the tables of both.")
            if not basis.rotation.converged:
                st.warning(f"The rotation had not settled after {MOST_SWEEPS:,} sweeps. Try a smaller k.")
        numbers = _on_show(basis)
    for number in numbers:
        with st.container(gap="xxsmall"):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                short = basis.names[number - 1]
                st.markdown(f"**{short}** :gray[{percent(basis.share(number), 1)}]", width=88)
                name = showing(
                    f"name {short}", basis.given_names.get(number, ""), partial(_name, visitor, basis, number)
                )
                st.text_input(f"Name of {short}", placeholder="Name it", label_visibility="collapsed", **name)
            st.caption(plain(basis.drivers(number)))
    return numbers


def _on_show(basis: Basis) -> range:
    kept = basis.result.model.kept
    starts, start = kept[::AT_ONCE], 1
    if len(starts) > 1:
        titles = {first: f"{first} to {min(first + AT_ONCE - 1, len(kept))} of {len(kept)}" for first in starts}
        start = st.selectbox("Components", starts, format_func=titles.__getitem__, **remembered("first", 1, starts))
    return kept[start - 1 :][:AT_ONCE]


def _name(visitor: Visitor, basis: Basis, number: int, name: str) -> None:
    view = basis.renamed(number, name)
    visitor.change(names=view.names, rotated_names=view.rotated_names)
