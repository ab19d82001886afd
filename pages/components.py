"""Components: what does each component mean?"""

import streamlit as st

from pages.panels.components import circle, contributions, loadings, naming, outside, software
from pages.shell.tabs import open_tab
from pages.shell.text import plain
from pages.shell.visitor import current

TABS = {
    "Loadings": loadings,
    "Circle": circle,
    "Contributions": contributions,
    "Other columns": outside,
    "Other software": software,
}

visitor = current()
basis = naming.basis(visitor)
st.subheader(plain(f"{basis.titles[0]} {basis.drivers(1)}"), anchor=False)
left, right = st.container(key="components").columns([3, 7], gap="medium")
with left:
    numbers = naming.show(visitor, basis)
with right:
    title, tab = open_tab("components", TABS)
    with tab, st.container(gap="xsmall"):
        TABS[title].show(visitor, basis, numbers)
