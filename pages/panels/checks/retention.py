"""How many components to keep."""

import streamlit as st

from pages.shell.charts import chart, filling
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pca_core.analysis.retention import Retention, retention
from pca_core.figures.retention import thresholds

ABOVE = 390


def show(visitor: Visitor) -> None:
    result = visitor.result
    with working("Running parallel analysis…") as progress:
        found = visitor.cached("retention", result.decomposition, lambda: retention(result, progress))
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(found.headline, anchor=False, width="content")
            if result.k == found.k:
                st.badge(f"k is {found.k}", icon=":material/check:", color="green")
            else:
                st.button(f"Use k = {found.k}", type="primary", on_click=visitor.change, kwargs={"k": found.k})
            if found.alternative not in (None, result.k):
                st.button(f"Use k = {found.alternative}", on_click=visitor.change, kwargs={"k": found.alternative})
        st.markdown(found.reason)
    _rules(found)
    with st.container(gap=None):
        with filling("thresholds", ABOVE, least=280):
            chart(thresholds(found), "thresholds", "Each component's variance against what each rule asks of it")
        st.caption(found.parallel.method)


def _rules(found: Retention) -> None:
    for column, rule in zip(st.columns(len(found.rules), gap="xsmall"), found.rules, strict=True):
        with column.container(border=True, gap=None, height="stretch"):
            st.markdown(rule.name, help=rule.meaning)
            badge = " :blue-badge[recommended]" if rule is found.recommended else ""
            st.markdown(f"**{rule.k}** {rule.remark}{badge}")
