"""Apply: compress, project new rows, feed a model."""

import streamlit as st

from pages.panels.apply import compress, model, new_rows
from pages.shell.visitor import current
from pages.shell.widgets import remembered

JOBS = {"Compress and denoise": compress.show, "Place new rows": new_rows.show, "Feed a model": model.show}

job = st.segmented_control(
    "What to do", list(JOBS), required=True, label_visibility="collapsed", **remembered("apply job", next(iter(JOBS)))
)
JOBS[job](current())
