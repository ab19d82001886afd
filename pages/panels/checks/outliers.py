"""T² against Q, the variables behind a chosen row, and excluding rows."""

from typing import Any

import streamlit as st

from pages.panels import remedies
from pages.panels.wording import row_options
from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered, showing
from pages.shell.window import fitted
from pca_core.analysis.culprits import DISTANCES, Screening, culprit_sentence, culprits
from pca_core.figures.culprits import culprit_bars
from pca_core.figures.distances import distances
from pca_core.figures.theme import SCREEN
from pca_core.phrases import counted

ALPHAS = {0.05: "95%", 0.01: "99%", 0.001: "99.9%"}
LISTED = 50
ABOVE = 290


def show(visitor: Visitor) -> None:
    result, alpha = visitor.result, visitor.notes.get("outlier alpha", 0.01)
    fit = result.decomposition, result.k
    found = visitor.cached("screening", (fit, alpha), lambda: Screening.of(result, alpha))
    # A choice lasts only as long as its fit, in which positions mean the same rows.
    choice: dict[str, Any] = visitor.cached("chosen outlier", fit, dict)
    at = choice.get("at", int(found.farthest(1)[0]))

    def choose(position: int) -> None:
        choice.clear()
        choice["at"] = position

    def click(selection: Any) -> None:
        if points := [point for point in selection["points"] if "customdata" in point]:
            choose(int(points[0]["customdata"]) - 1)

    _finding(visitor, found)
    left, right = st.columns([3, 2], gap="medium")
    with left, st.container(gap="xsmall"):
        _controls(visitor, found)
        with filling("distances", ABOVE, least=360):
            figure = distances(
                found.t2, found.q, lambda some: result.row_names(result.rows[some]), found.limits, fitted(SCREEN), at
            )
            chart(figure, "distances", "Each row's T² against its Q, with their limits", on_select=click)
    with right, st.container(gap="xsmall"):
        listed = [*dict.fromkeys([*found.farthest(LISTED).tolist(), at])]
        names = dict(zip(listed, row_options(result, result.rows[listed]), strict=True))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            row = showing("outlier", at, choose)
            st.selectbox("Row to explain", listed, format_func=names.__getitem__, label_visibility="collapsed", **row)
            st.button("Exclude and refit", on_click=visitor.exclude, args=(result.rows[[at]],))
        _explanation(visitor, found, at, choice)


def _finding(visitor: Visitor, found: Screening) -> None:
    kept = counted(visitor.result.k, "kept component")
    q = "High **Q**: it breaks that pattern. Click a point to see why."
    if found.limits.q is None:
        q = "They leave nothing over, so there is no **Q**: lower k to get one."
    with st.container(gap=None):
        st.subheader(found.headline, anchor=False)
        st.markdown(
            f"High **T²**: a row is extreme along the {kept}. {q}",
            help="Hotelling's T² adds up a row's squared scores, each divided by its component's variance. Q is the "
            "squared distance between the row and what the kept components rebuild of it. A far row is not always a "
            "wrong one: exclude it for a reason, and expect new rows to cross the limits after every refit.",
        )


def _controls(visitor: Visitor, found: Screening) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            "Limits",
            list(ALPHAS),
            format_func=lambda alpha: f"{ALPHAS[alpha]} limits",
            label_visibility="collapsed",
            filter_mode=None,
            width=140,
            **remembered("outlier alpha", 0.01),
        )
        if len(found.beyond) > 1:
            rows = visitor.result.rows[found.beyond]
            label = "Exclude both" if len(rows) == 2 else f"Exclude all {len(rows):,}"
            st.button(label, on_click=visitor.exclude, args=(rows,))
        remedies.show(remedies.exclusions(visitor))


def _explanation(visitor: Visitor, found: Screening, at: int, choice: dict[str, Any]) -> None:
    table, distance = culprits(visitor.result, visitor.result.rows[at]), choice.get("distance", found.worse(at))
    st.markdown(plain(f"{found.sentence(at)} {culprit_sentence(table, distance)}"))
    if found.limits.q is not None:
        st.segmented_control(
            "Distance",
            list(DISTANCES),
            format_func=lambda key: f"Behind its {DISTANCES[key]}",
            required=True,
            label_visibility="collapsed",
            **showing("distance", distance, lambda key: choice.update(distance=key)),
        )
    with filling("culprits", ABOVE + 120, least=240):
        chart(culprit_bars(table, distance), "culprits", "The variables behind the row's distance", toolbar=False)
