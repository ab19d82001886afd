"""Bootstrap intervals, and the components that they put in doubt."""

from functools import partial

import streamlit as st

from pages.panels import remedies
from pages.panels.wording import LOADING, bullets
from pages.shell.charts import chart, filling
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import remembered
from pca_core.analysis.stability import Doubt, Stability, doubts, stability, stability_sentence
from pca_core.figures.intervals import eigenvalue_intervals, loading_intervals

ABOVE = 330
SHOWN_DOUBTS = 4


def show(visitor: Visitor) -> None:
    result = visitor.result
    key = result.decomposition, result.recipe.flips
    with working("Running the bootstrap…") as progress:
        found = visitor.cached("stability", key, lambda: stability(result, progress))
    with st.container(gap=None):
        st.subheader(stability_sentence(result, found), anchor=False)
        _doubts(visitor, doubts(result, visitor.view))
        remedies.show(remedies.exclusions(visitor))
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(gap=None):
        with st.container(height=40, border=False, vertical_alignment="center"):
            st.markdown(
                "**Eigenvalues** :gray[· 95% intervals]",
                help="The bootstrap refits the PCA on rows drawn at random from yours, as a stand-in for new samples. "
                "A component is steady if 95% of those refits find nearly the same direction (a similarity, or cosine, "
                "of 0.8 or more), it stands apart from its neighbours, and no few rows create it.",
            )
        with filling("eigenvalue-intervals", ABOVE, least=340):
            chart(eigenvalue_intervals(result, found), "eigenvalue-intervals", "Intervals on the eigenvalues")
    with right, st.container(gap=None):
        _loadings(visitor, found)
    beyond = f" Only the first {len(found.eigenvalues)} components are checked." * (result.k > len(found.eigenvalues))
    st.caption(f"{found.method} Each is matched to your components in order and sign.{beyond}")


def _doubts(visitor: Visitor, found: list[Doubt]) -> None:
    for doubt in found[:SHOWN_DOUBTS]:
        refit = partial(visitor.change, recipe=doubt.without) if doubt.without else None
        remedies.Line(doubt.sentence, "Exclude and refit", refit).show()
    if rest := found[SHOWN_DOUBTS:]:
        with st.popover(f"{len(rest)} more", type="tertiary", size="small"):
            st.markdown(bullets(doubt.sentence for doubt in rest))


def _loadings(visitor: Visitor, found: Stability) -> None:
    result, view = visitor.result, visitor.view
    numbers = result.model.kept[: len(found.eigenvalues)]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(
            "**Loadings** :gray[· 95% intervals]",
            help=f"{LOADING} Where its interval crosses zero, not even its sign is sure.",
            width="content",
        )
        chosen = remembered("interval component", 1, numbers)
        component = st.selectbox(
            "Component", numbers, format_func=view.title, label_visibility="collapsed", width=160, **chosen
        )
    with filling("loading-intervals", ABOVE, least=340):
        chart(loading_intervals(result, found, component, view), "loading-intervals", "Intervals on the loadings")
