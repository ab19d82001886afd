"""Data: was my file read correctly, and what goes into the analysis?"""

import streamlit as st

from pages.panels.data import columns, correlations, missing, notices, refused, table, transforms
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
        notices.offers(visitor.result.dataset, visitor.change)
    # The key has no generation in it, so the tab stays open when the file is read anew.
    for tab, panel in zip(st.tabs(list(TABS), key="data-tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                panel.show(visitor)
