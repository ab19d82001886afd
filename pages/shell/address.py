"""What Learn and Present add to a sample's address, beside the recipe and view that `link` puts there."""

import streamlit as st

from pages.shell.visitor import Visitor


def arrived_with(name: str) -> str | None:
    """The link's value, the first time that a visit asks for it."""
    asked = st.session_state.setdefault("asked of the link", set())
    value = None if name in asked else st.query_params.get(name)
    asked.add(name)
    return value


def publish(visitor: Visitor, **values: str | None) -> None:
    """Set these parameters, or remove those that are `None`. With a file of the visitor's own, remove them all."""
    held = st.query_params.to_dict()
    wanted = {name: value for name, value in held.items() if name not in values}
    wanted |= {name: value for name, value in values.items() if visitor.work.public and value is not None}
    if wanted != held:
        st.query_params.from_dict(wanted)
