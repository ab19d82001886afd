"""Contributions, cos² and communalities."""

import streamlit as st

from pages.panels.components.tables import ABOVE, on_show, sortable
from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered
from pages.shell.window import fitted
from pca_core.analysis.basis import Basis, communality_sentence
from pca_core.figures.theme import SCREEN
from pca_core.figures.weights import bars

MOST_VARIABLES = 25
MEANINGS = {
    "Contributions": "Percent of each component that a variable supplies",
    "cos²": "Share of a variable's variance that each component shows",
    "Communalities": "Share of a variable's variance that the k components keep",
}


def show(visitor: Visitor, basis: Basis, numbers: range) -> None:
    st.markdown(plain(communality_sentence(basis)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        about = "\n".join(f"- **{name}**: {meaning.lower()}." for name, meaning in MEANINGS.items())
        chosen = remembered("quality", "Contributions")
        quantity = str(st.segmented_control("Numbers", list(MEANINGS), required=True, help=about, **chosen))
        kind = st.segmented_control("As", ["Bars", "Table"], required=True, **remembered("quality as", "Bars"))
    table = basis.communalities.to_frame() if quantity == "Communalities" else on_show(basis.table(quantity), numbers)
    if kind == "Table":
        sortable(table, MEANINGS[quantity])
        return
    rows, even = min(len(table), MOST_VARIABLES), 100 / len(table) if quantity == "Contributions" else 0
    what = "% (dashed: an equal share)" if even else quantity
    with filling("quality", ABOVE + 35, min(1, 0.3 + rows / 16), least=100 + 16 * rows):
        chart(bars(table, what, fitted(SCREEN), rows, even), "quality", MEANINGS[quantity])
