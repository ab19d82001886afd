"""PCA's assumptions, one to a line."""

import streamlit as st

from pages.panels.checks import undo
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pca_core.analysis.assumptions import Check, Standing, assumptions, assumptions_sentence

BADGES = {
    Standing.PASS: ":green-badge[:material/check: Holds]",
    Standing.CAUTION: ":orange-badge[:material/warning: Take care]",
    Standing.FAIL: ":red-badge[:material/close: Fails]",
    Standing.NOT_APPLICABLE: ":gray-badge[Does not apply]",
}
WHY = {
    "Few missing values": "PCA needs a full table, so a row with gaps is either left out or filled in.",
    "Comparable scales": "PCA follows variance, so a variable in small units, with large numbers, can take it over.",
    "Enough rows": "With few rows, the components partly reflect which rows happened to be collected.",
    "No dominating outliers": "Distances are squared, so a few far rows can pull a component towards themselves.",
    "Enough correlation": "PCA can only merge variables that move together. **KMO** runs from 0 to 1 and says how much "
    "of their correlation is shared widely; below 0.5 is too little, and 0.6 or more is preferred. "
    "**Bartlett's test** asks whether there is any correlation at all; a small p says that there is.",
    "Roughly linear relations": "Components are straight lines. A curve takes extra ones, and shows as an arch.",
}


def show(visitor: Visitor) -> None:
    with working("Checking the assumptions…"):
        checks = visitor.cached("assumptions", visitor.result, lambda: assumptions(visitor.result))
    st.subheader(assumptions_sentence(checks), anchor=False)
    with st.container(gap="xsmall"):
        for check in checks:
            _line(visitor, check)
    undo.show(visitor)


def _line(visitor: Visitor, check: Check) -> None:
    what, evidence = st.container(border=True).columns([1, 2], vertical_alignment="center")
    with what, st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(BADGES[check.verdict], width=100)
        st.markdown(f"**{check.title}**", help=WHY[check.title], width="content")
    with evidence, st.container(horizontal=True, vertical_alignment="center"):
        st.container().markdown(plain(check.evidence))
        if check.remedy:
            label, recipe = check.remedy
            st.button(label, key=f"remedy {check.title}", on_click=undo.apply, args=(visitor, label, recipe))
