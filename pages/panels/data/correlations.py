"""The correlation heatmap."""

import streamlit as st

from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered
from pages.shell.window import fitted
from pca_core.analysis.correlation import clustered, correlation_matrix, correlation_sentence
from pca_core.figures.inventory import correlation_map
from pca_core.figures.theme import SCREEN

ABOVE = 240


def show(visitor: Visitor) -> None:
    result = visitor.result
    matrix, which = visitor.cached("correlations", result, lambda: correlation_matrix(result))
    with st.container(gap="xsmall"):
        st.markdown(f"**{plain(correlation_sentence(matrix))}**")
        with st.container(horizontal=True, vertical_alignment="center"):
            about = (
                "Over the fitted rows, after filling in and transforms. PCA gains most where correlations are strong."
            )
            st.caption(f"Pearson's r for {which}", help=about, width="stretch")
            together = st.toggle("Put related variables together", **remembered("clustered", False))
        with filling("correlations", ABOVE, least=400, tallest=110):
            chart(
                correlation_map(clustered(matrix) if together else matrix, fitted(SCREEN)),
                "correlations",
                "Correlation heatmap",
            )
