"""Export: take it away."""

import streamlit as st

from pages.panels.export import downloads, pictures, saving
from pages.shell.visitor import current
from pages.shell.widgets import remembered

PARTS = {"Report and tables": downloads.show, "Charts": pictures.show, "Save and reopen": saving.show}

visitor = current()
part = st.segmented_control(
    "Part", list(PARTS), required=True, label_visibility="collapsed", **remembered("export part", next(iter(PARTS)))
)
PARTS[part](visitor)
