"""Checks: can I trust this picture?"""

import streamlit as st

from pages.panels.checks import assumptions, outliers, retention, scalings, stability
from pages.shell.visitor import current
from pages.shell.widgets import remembered

PANELS = {
    "Assumptions": assumptions,
    "How many components": retention,
    "Outliers": outliers,
    "Stability": stability,
    "Other scalings": scalings,
}

chosen = st.segmented_control(
    "Check", list(PANELS), required=True, label_visibility="collapsed", **remembered("check", "Assumptions", PANELS)
)
with st.container(key=f"check {chosen}"):
    PANELS[chosen or "Assumptions"].show(current())
