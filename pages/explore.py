"""Explore: what does my data look like?"""

import streamlit as st

from pages.panels.explore import findings, overview, picture, selected
from pages.shell.visitor import current

visitor = current()
above = findings.show(visitor)
left, right = st.columns([3, 2], gap="medium")
with left:
    picture.show(visitor, above)
with right:
    if len(visitor.selection):
        selected.show(visitor)
    else:
        overview.show(visitor, above)
