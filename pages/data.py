"""Data: was my file read correctly, and what goes into the analysis?"""

import streamlit as st

from pages.panels import remedies
from pages.panels.data import columns, correlations, missing, notices, refused, table, transforms
from pages.shell.tabs import open_tab
from pages.shell.visitor import current
from pca_core.analysis.inventory import shape_sentence

TABS = {
    "Table": table,
    "Columns": columns,
    "Missing values": missing,
    "Transforms": transforms,
    "Correlations": correlations,
    "Notes": notices,
}

visitor = current()
if visitor.refused:
    refused.show(visitor, visitor.refused)
else:
    with st.container(gap=None):
        st.subheader(shape_sentence(visitor.result), anchor=False)
        remedies.show(remedies.offers(visitor.result.dataset, visitor.change))
    title, tab = open_tab("data", TABS)
    with tab:
        TABS[title].show(visitor)
