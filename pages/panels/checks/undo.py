"""Taking back a remedy or an exclusion."""

from dataclasses import replace

import streamlit as st

from pages.shell.visitor import Visitor
from pca_core.phrases import counted
from pca_core.recipe import Recipe


def apply(visitor: Visitor, label: str, recipe: Recipe) -> None:
    """A callback that proposes `recipe`, and remembers the one before it."""
    visitor.notes["remedy"] = label, visitor.recipe, recipe
    visitor.change(recipe=recipe)


def show(visitor: Visitor) -> None:
    """Offer the way back for as long as nothing else has changed."""
    label, before, after = visitor.notes.get("remedy", ("", None, None))
    in_force = after is not None and replace(visitor.recipe, flips=after.flips) == after
    if not in_force or before.excluded_rows != after.excluded_rows:
        exclusions(visitor)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f":gray[Applied: {label.lower()}.]", width="content")
        st.button("Undo", on_click=visitor.change, kwargs={"recipe": before}, size="small")


def exclusions(visitor: Visitor) -> None:
    if excluded := visitor.recipe.excluded_rows:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            st.markdown(f":gray[{counted(len(excluded), 'row')} excluded from the fit.]", width="content")
            st.button("Undo", on_click=visitor.undo_exclusion, size="small")
