"""All that was set aside, filled in or doubted."""

import streamlit as st

from pages.panels.wording import bullets
from pages.shell.visitor import Visitor


def show(visitor: Visitor) -> None:
    if notices := visitor.result.notices:
        st.markdown(bullets(notices))
    else:
        st.markdown("Nothing was skipped, set aside, filled in or doubted.")
