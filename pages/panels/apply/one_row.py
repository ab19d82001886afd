"""A row beside its reconstruction: as pictures, as curves or as values."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.panels.apply.forms import CURVES, PICTURES, Form
from pages.shell.charts import chart, filling
from pages.shell.visitor import Visitor
from pages.shell.window import on_phone
from pca_core.analysis import images
from pca_core.analysis.compression import row_table
from pca_core.analysis.denoising import Denoising
from pca_core.dataset import Floats
from pca_core.figures.pictures import component_pictures, picture_lines, pictures_per_line
from pca_core.figures.rebuilding import curves

ABOVE = 290
SHOWN_VARIABLES = 2000


def show(visitor: Visitor, form: Form, denoising: Denoising | None) -> None:
    table = row_table(visitor.result, form.row)
    if table["rebuilt"].isna().all():
        st.info("This row cannot be prepared as the fitted ones were, so it cannot be rebuilt. Choose another row.")
    elif form.row not in visitor.result.rows:
        st.caption("This row is not in the fit. It is rebuilt as a new row would be.")
    if form.frame and form.name == PICTURES:
        _pictures(visitor, form.frame, form.row, denoising)
    elif form.axis is not None and form.name == CURVES:
        lines = {"Original": table["original"].to_numpy(), "Rebuilt": table["rebuilt"].to_numpy()}
        if denoising:
            lines |= denoising.row(form.row, visitor.result.k, visitor.result.variables)
        _curves(form.axis, lines)
    else:
        _values(table)


def _pictures(visitor: Visitor, frame: images.Frame, first: int, denoising: Denoising | None) -> None:
    result = visitor.result
    rows = np.arange(first, min(first + pictures_per_line(frame), len(result.dataset)))
    lines = {"Original": images.original_pictures(result, frame, rows)}
    if denoising:
        noisy = denoising.noisy(rows)
        lines |= {"Noisy": frame.pictures(noisy), "Rebuilt": frame.pictures(denoising.denoised(noisy, result.k))}
    else:
        mean = visitor.cached("mean picture", result.decomposition, lambda: images.mean_picture(result, frame))
        lines["Rebuilt"] = images.rebuilt_pictures(result, frame, rows, mean)
    with st.container(gap=None):
        with filling("pictures", ABOVE, 0.66, least=250):
            chart(picture_lines(lines, result.row_names(rows)), "pictures", "Pictures beside their reconstructions")
        st.markdown(
            "**The leading components** :gray[· a rebuilt picture is the mean plus a mix of k]",
            help="The unit eigenvectors of the data without added noise, each at full contrast. "
            "Blue pixels rise with the component's score and orange ones fall.",
        )
        with filling("component-pictures", ABOVE, 0.28, least=110):
            chart(component_pictures(result, frame, visitor.view), "component-pictures", "The components as pictures")


def _curves(axis: Floats, lines: dict[str, Floats]) -> None:
    with filling("curves", ABOVE):
        chart(curves(axis, lines, "Value"), "curves", "The row beside its reconstruction")


def _values(table: pd.DataFrame) -> None:
    number = st.column_config.NumberColumn
    st.dataframe(
        table.head(SHOWN_VARIABLES).rename_axis("Variable"),
        height=460 if len(table) > 13 else "content",
        column_config={
            "_index": st.column_config.Column(width=None if on_phone() else "medium"),
            "original": number("Original", format="%.6g", help="As in the file; empty where it has no value"),
            "rebuilt": number("Rebuilt", format="%.6g", help="From this row's k scores alone, in the same units"),
            "difference": number("Difference", format="%+.3g", help="Rebuilt minus original"),
        },
    )
    if len(table) > SHOWN_VARIABLES:
        st.caption(f"The first {SHOWN_VARIABLES:,} of {len(table):,} variables. Export has them all.")
