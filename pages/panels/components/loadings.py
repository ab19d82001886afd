"""The variables' weights, as a heatmap, bars, lines or a table; and cropping an axis."""

import streamlit as st

from pages.panels.components.tables import ABOVE, on_show, sortable
from pages.shell.charts import chart, filling
from pages.shell.visitor import Visitor
from pages.shell.widgets import bound, remembered, showing
from pages.shell.window import fitted
from pca_core.analysis.axis import ordered_axis
from pca_core.analysis.basis import Basis
from pca_core.analysis.roles import Band, band, cropped
from pca_core.errors import DataError
from pca_core.figures import weights
from pca_core.figures.theme import Canvas

PANEL = Canvas(width=600, height=500)
MOST_VARIABLES = 30
"""Of a long table. One of up to twice as many, such as a questionnaire, is shown whole."""
THRESHOLDS = (0.0, 0.2, 0.3, 0.4, 0.5)
MEANINGS = (
    "- **Eigenvectors**: the weights that give the scores; each component has length 1.\n"
    "- **Loadings**: eigenvectors × √eigenvalue, so that larger components weigh more.\n"
    "- **Correlations**: of each variable with each component. Under standardize they equal the loadings."
)


def show(visitor: Visitor, basis: Basis, numbers: range) -> None:
    result = visitor.result
    positions = visitor.cached("positions", result.decomposition, lambda: ordered_axis(result.variables))
    kinds = [*(["Lines"] if positions is not None else []), "Heatmap", "Bars", "Table"]
    quantities = [*([] if basis.rotation else ["Eigenvectors"]), "Loadings", "Correlations"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        quantity = st.segmented_control(
            "Numbers", quantities, required=True, help=MEANINGS, **remembered("quantity", "Loadings", quantities)
        )
        kind = st.segmented_control("As", kinds, required=True, **remembered("weights as", kinds[0], kinds))
        if kind != "Lines":
            _hiding(basis)
    what = f"Varimax-rotated {str(quantity).lower()}" if basis.rotation else str(quantity)
    table = on_show((basis.table if kind == "Lines" else basis.salient)(str(quantity)), numbers)
    if kind == "Table":
        sortable(table, what)
    elif kind == "Lines" and positions is not None:
        if whole := visitor.cached("band", result, lambda: band(result)):
            _crop(visitor, whole)
        with filling("weights", ABOVE + 50, least=max(300, 60 * len(numbers))):
            chart(weights.lines(table, positions, what, fitted(PANEL)), "weights", f"{what} along the axis")
    else:
        rows = len(table) if len(table) <= 2 * MOST_VARIABLES else MOST_VARIABLES
        figure = (weights.bars if kind == "Bars" else weights.cells)(table, what, fitted(PANEL), rows)
        with filling("weights", ABOVE, min(1, 0.3 + rows / 16), least=100 + 16 * rows):
            chart(figure, "weights", f"{what} of the leading variables")


def _hiding(basis: Basis) -> None:
    st.selectbox(
        "Hide small",
        sorted({*THRESHOLDS, basis.view.hide_below}),
        format_func=lambda limit: f"Below {limit:g}" if limit else "Show all",
        help="Leaves a cell blank where the variable's correlation with the component is smaller than this.",
        filter_mode=None,
        width=120,
        **bound("hide_below"),
    )


def _crop(visitor: Visitor, whole: Band) -> None:
    def crop(low: float, high: float) -> None:
        try:
            visitor.change(roles=cropped(visitor.result, whole, low, high).roles)
        except DataError as error:
            st.toast(str(error))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        about = "Sets the variables outside this range aside and refits: useful where the ends of a spectrum are noise."
        for words, label, value, change in (
            ("Crop from", "Crop from", whole.low, lambda low: crop(low, whole.high)),
            ("to", "Crop up to", whole.high, lambda high: crop(whole.low, high)),
        ):
            st.markdown(words, width="content")
            st.number_input(
                label, format="%g", label_visibility="collapsed", width=100, **showing(label, value, change)
            )
        outside = whole.outside(whole.low, whole.high)
        st.caption(f"{len(outside):,} of {len(whole.names):,} variables cropped", help=about, width="content")
        if outside:
            st.button("Use all", on_click=crop, args=whole.ends, size="small")
