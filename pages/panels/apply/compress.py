"""Compression and denoising: what k components cost and lose."""

import streamlit as st

from pages.panels.apply import one_row
from pages.panels.apply.forms import CURVES, PICTURES, Form, form_controls
from pages.panels.wording import SETS_K
from pages.shell.charts import chart, filling, k_chart
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.window import fitted
from pca_core.analysis.compression import compression_sentence, variable_errors
from pca_core.analysis.denoising import Denoising
from pca_core.analysis.resampling import sample_phrase
from pca_core.analysis.trials import most_tried
from pca_core.errors import DataError
from pca_core.export.spreadsheet import csv_bytes
from pca_core.figures.against_k import compression_curve, denoising_curve
from pca_core.figures.pictures import error_picture
from pca_core.figures.rebuilding import curves, error_bars
from pca_core.figures.theme import SCREEN
from pca_core.phrases import number

ABOVE = 290


def show(visitor: Visitor) -> None:
    result, headline = visitor.result, st.container(gap=None)
    left, right = st.columns([2, 3], gap="medium")
    with right:
        form = form_controls(visitor)
        denoising = _denoising(visitor, form)
        one_row.show(visitor, form, denoising)
    with headline:
        st.subheader(denoising.sentence(result.k) if denoising else compression_sentence(result), anchor=False)
        st.caption(_noise_note(visitor, denoising) if denoising else _size_note(visitor, form))
    with left, st.container(gap=None):
        if denoising:
            _noise_curve(visitor, denoising)
        else:
            _size_curve(visitor)
            _errors(visitor, form)


def _denoising(visitor: Visitor, form: Form) -> Denoising | None:
    if not form.noise:
        return None
    result = visitor.result
    columns = form.frame.columns if form.frame and form.name == PICTURES else result.model.preparation.inputs
    key = result.decomposition, columns, form.noise, most_tried(result)
    try:
        with working("Fitting a PCA to the noisy rows…"):
            return visitor.cached("denoising", key, lambda: Denoising(result, columns, form.noise))
    except DataError as error:
        st.info(plain(str(error)))
        return None


def _size_note(visitor: Visitor, form: Form) -> str:
    note = "A compressed table keeps each row's k scores and the k components, and rebuilds every value from them."
    if not visitor.result.model.preparation.reversible:
        return f"{note} A derivative cannot be undone, so values are in its units."
    if form.name == PICTURES and visitor.recipe.scaling == "standardize":
        return f"{note} Pictures come back better with Scaling set to center."
    return note


def _noise_note(visitor: Visitor, denoising: Denoising) -> str:
    rows = sample_phrase("noisy rows", len(denoising.rows), len(visitor.result.rows)) or "the noisy rows"
    return (
        f"Noise with standard deviation {number(denoising.sd)} was added, and a new PCA fitted to {rows}. "
        f"Of the k tried, {denoising.errors.idxmin()} removes the most. The other screens keep the clean data."
    )


def _size_curve(visitor: Visitor) -> None:
    st.markdown(
        f"**Error and size** {SETS_K}",
        help="The error is the squared reconstruction error after scaling, as a share of the total variance. "
        "The size counts the numbers stored (scores, components, means and scales) against those in the table.",
    )
    with filling("compression", ABOVE, 0.5, least=220):
        k_chart(compression_curve(visitor.result), "compression", "Error and stored size against k")


def _noise_curve(visitor: Visitor, denoising: Denoising) -> None:
    st.markdown(
        f"**Distance from the clean rows** {SETS_K}",
        help="The root mean square error (RMSE), in original units. Too few components lose the signal; "
        "too many bring the noise back.",
    )
    with filling("denoising", ABOVE):
        k_chart(denoising_curve(denoising, visitor.result.k), "denoising", "Error against k")


def _errors(visitor: Visitor, form: Form) -> None:
    result = visitor.result
    with working("Rebuilding every row…"):
        errors = visitor.cached("variable errors", (result.decomposition, result.k), lambda: variable_errors(result))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            "**Error per variable**",
            help="RMSE (±) is the typical distance of a rebuilt value from the original: the root mean square error "
            "over all fitted rows, in the variable's own units.",
        )
        st.download_button(
            "CSV",
            lambda: csv_bytes(errors),
            "errors.csv",
            "text/csv",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
    if form.frame and form.name == PICTURES:
        figure = error_picture(errors["rmse"].to_numpy(), result.variables, form.frame)
    elif form.axis is not None and form.name == CURVES:
        figure = curves(form.axis, {"Error": errors["rmse"].to_numpy()}, "RMSE")
    else:
        figure = error_bars(errors, fitted(SCREEN))
    with filling("errors", ABOVE, 0.5, least=220):
        chart(figure, "errors", "The reconstruction error of each variable")
