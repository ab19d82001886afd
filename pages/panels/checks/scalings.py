"""The projection under every scaling."""

import streamlit as st

from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.window import fitted
from pca_core.analysis.sensitivity import sensitivity
from pca_core.figures.scalings import scalings
from pca_core.figures.theme import SCREEN

ABOVE = 240


def show(visitor: Visitor) -> None:
    result = visitor.result
    key = result.decomposition, result.recipe.flips
    with working("Fitting under each scaling…") as progress:
        found = visitor.cached("sensitivity", key, lambda: sensitivity(result, progress))
    with st.container(gap=None):
        st.subheader(found.headline, anchor=False)
        st.markdown(
            "PC1 and PC2 under each scaling, turned and mirrored to match yours. Trust most what shows in all of them.",
            help="Agreement is the share of your picture that the other one reproduces after the best rotation, "
            "mirroring and resizing (the squared Procrustes correlation). From 90% the picture counts as the same.",
        )
        if found.notes:
            st.caption(plain(" ".join(found.notes)))
    with filling("scalings", ABOVE, least=420):
        chart(
            scalings(result, found, visitor.view, fitted(SCREEN, 600)), "scalings", "The projection under each scaling"
        )
