"""Eigenlens: `streamlit run app.py`."""

import streamlit as st

from pages.shell.navigation import main
from pages.shell.server import apologise, lifespan

app = st.App(main, lifespan=lifespan, on_script_error=apologise)
