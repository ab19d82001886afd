"""The scree plot and the loadings."""

import streamlit as st

from pages.panels.wording import LOADING
from pages.shell.charts import chart, filling, k_chart
from pages.shell.visitor import Visitor
from pages.shell.window import fitted
from pca_core import figures

HEADINGS = 60
PANEL = figures.Canvas(width=400, height=280)


def show(visitor: Visitor, above: int) -> None:
    result, view = visitor.result, visitor.view
    with st.container(gap=None):
        st.markdown(
            "**Scree plot** :gray[· click a bar to set k]",
            help="Each bar is the share of the data's variance that one component carries. The line adds them up.",
        )
        with filling("scree", above + HEADINGS, 0.4, least=180):
            k_chart(figures.scree(result, view, fitted(PANEL)), "scree", "Variance per component")
        st.markdown(
            "**Loadings** :gray[· what each component is made of]",
            help=f"{LOADING} Blue variables rise with the component and orange ones fall. "
            "Under standardize it is their correlation.",
        )
        with filling("loadings", above + HEADINGS, 0.6, least=270):
            chart(
                figures.loadings(result, view, fitted(PANEL)),
                "loadings",
                "Loadings of the leading variables",
                toolbar=False,
            )
