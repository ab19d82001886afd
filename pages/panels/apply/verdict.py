"""What the cross-validation found."""

import streamlit as st

from pages.panels.wording import SETS_K
from pages.shell.charts import chart, filling, k_chart
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered
from pca_core.analysis.predictions import ALL_VARIABLES, Predictions
from pca_core.figures.against_k import score_curve
from pca_core.figures.confusion import confusion_matrix, predicted_against_true

ABOVE = 380
FEATURES = ("k components", "All variables")


def show(visitor: Visitor, predictions: Predictions, shuffled: bool) -> None:
    k = predictions.nearest(visitor.result.k)
    notices = [f"{predictions.learner}, {predictions.folds} folds, {len(predictions.target.rows):,} rows."]
    notices += ["The target is shuffled."] * shuffled
    notices += [f"k = {k} is the nearest to {visitor.result.k} that was tried."] * (k != visitor.result.k)
    with st.container(gap=None):
        st.subheader(plain(predictions.headline(k)), anchor=False)
        st.markdown(plain(" ".join(predictions.sentences(k))))
        st.caption(plain(" ".join([*notices, *predictions.notices])))
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap=None):
        st.markdown(
            f"**Cross-validated score** {SETS_K}",
            help="The rows are split into folds. Each fold is predicted by a preparation, a PCA and a model that were "
            "fitted on the others. The band is one standard error. Guessing gives the commonest class, or the mean.",
        )
        with filling("score", ABOVE):
            k_chart(score_curve(predictions, k), "score", "The cross-validated score against k")
    with right:
        k = _predictions(predictions, k)
    if predictions.target.classes:
        _report(predictions, k)


def _predictions(predictions: Predictions, k: int) -> int:
    """Draws the predictions of the model that the visitor chooses, and returns its k."""
    classify = bool(predictions.target.classes)
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center"):
            about = "Every row, as predicted while it was held out. Right answers lie on the diagonal."
            st.markdown("**Confusion matrix**" if classify else "**Predictions**", help=about)
            chosen = remembered("features", FEATURES[0])
            if (
                st.segmented_control("From", FEATURES, required=True, label_visibility="collapsed", **chosen)
                != FEATURES[0]
            ):
                k = ALL_VARIABLES
        with filling("predictions", ABOVE + 12, least=308):
            figure = confusion_matrix(predictions, k) if classify else predicted_against_true(predictions, k)
            chart(figure, "predictions", "Held-out predictions against the true values")
    return k


def _report(predictions: Predictions, k: int) -> None:
    number = st.column_config.NumberColumn
    st.markdown(f"**Each class** :gray[· {'all variables' if k == ALL_VARIABLES else f'k = {k}'}]")
    st.dataframe(
        predictions.report(k).rename_axis("Class"),
        column_config={
            "precision": number("Precision", format="%.3f", help="Of the rows called this class, the share that are"),
            "recall": number("Recall", format="%.3f", help="Of the rows of this class, the share that were found"),
            "f1": number("F1", format="%.3f", help="The harmonic mean of precision and recall"),
            "rows": number("Rows"),
        },
    )
