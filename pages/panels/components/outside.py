"""Which group or extra column goes with which component."""

import pandas as pd
import streamlit as st

from pages.panels.components.tables import on_show
from pages.shell.charts import chart
from pages.shell.navigation import screen
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.window import fitted
from pca_core.analysis.association import MOST_COLUMNS, Associations, Link, associations, links
from pca_core.analysis.basis import Basis
from pca_core.figures.theme import SCREEN
from pca_core.figures.weights import association_map

MOST_ROWS = 12
MOST_LINKS = 3


def found(visitor: Visitor, basis: Basis) -> Associations:
    return visitor.cached(
        "associations", (basis.result, basis.rotation, basis.view.groups), lambda: associations(basis)
    )


def show(visitor: Visitor, basis: Basis, numbers: range) -> None:
    tables = found(visitor, basis)
    if tables.p_values.empty:
        st.info("No group or extra column lies outside the PCA, so there is nothing to compare the components with.")
        st.page_link(screen("data"), label="Add a sample sheet, or make a column a group", icon=":material/tune:")
        return
    strong = links(tables, basis)
    for link in strong[:MOST_LINKS]:
        _finding(visitor, basis, link)
    st.caption(
        "If such a column records a batch, a day or an instrument, that component shows the procedure, not the samples."
        if strong
        else "No column outside the PCA goes clearly with a component."
    )
    about = "Eta squared: the share of a component's variance that lies between the groups, from 0 to 1."
    about += " Rows without a group, or alone in theirs, are left out."
    _map(tables.eta_squared.set_axis(basis.titles, axis=1), numbers, "Groups", "η²", about)
    about = "Pearson's correlation of the column with the component's scores, from −1 to 1."
    _map(tables.correlations.set_axis(basis.titles, axis=1), numbers, "Numbers", "Correlation", about)
    if tables.unexamined:
        st.caption(f"{MOST_COLUMNS} columns were examined, groups first; {tables.unexamined:,} more were not.")


def _finding(visitor: Visitor, basis: Basis, link: Link) -> None:
    axes = (1, 2, 3) if basis.rotation or link.component <= 2 else (1, link.component, 2)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(link.sentence)}**", width="content")
        if st.button("Colour by it", key=f"colour by {link.column}", size="small"):
            visitor.change(colour=link.column, axes=axes)
            st.switch_page(screen("explore"))


def _map(table: pd.DataFrame, numbers: range, title: str, what: str, about: str) -> None:
    if len(table):
        st.markdown(f"**{title}**", help=about)
        figure = association_map(on_show(table, numbers), what, fitted(SCREEN), MOST_ROWS)
        chart(figure, title.lower(), about, height=80 + 30 * min(len(table), MOST_ROWS), toolbar=False)
