"""Where values are missing, what counts as missing, and what is done about it."""

import streamlit as st

from pages.panels.data.reading import Controls
from pages.panels.remedies import Change
from pages.shell.charts import chart
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import showing
from pages.shell.window import fitted
from pca_core.analysis.inventory import gaps_sentence, missing_shares
from pca_core.figures.inventory import MOST_BARS, gaps
from pca_core.figures.theme import SCREEN
from pca_core.recipe import MISSING_RULES


def show(visitor: Visitor) -> None:
    result = visitor.result
    shares = visitor.cached("missing shares", None, lambda: missing_shares(result.dataset))
    done = " ".join(result.decomposition.complete.notices)
    st.markdown(f"**{plain(gaps_sentence(shares))}** {plain(done)}")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        rule(visitor.recipe.missing, visitor.change)
        Controls(visitor.work.options, result.dataset, visitor.change).missing_codes()
    if len(shares):
        with right:
            chart(
                gaps(shares, fitted(SCREEN)),
                "gaps",
                "Share missing by column",
                80 + 20 * min(len(shares), MOST_BARS),
                toolbar=False,
            )


def rule(present: str, change: Change) -> None:
    st.radio(
        "Rule for missing values",
        list(MISSING_RULES),
        captions=list(MISSING_RULES.values()),
        help="Before anything else, auto sets aside columns and then rows that are more than half empty.",
        **showing("missing", present, lambda chosen: change(missing=chosen)),
    )
