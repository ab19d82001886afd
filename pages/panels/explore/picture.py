"""The projection, and the few controls that stand above it."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from pages.panels.explore import options
from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import bound
from pages.shell.window import LAPTOP, fitted
from pca_core import figures
from pca_core.analysis.grouping import colour_column
from pca_core.analysis.selection import rows_within
from pca_core.errors import DataError
from pca_core.figures.cloud import POINT_BUDGET
from pca_core.view import CHARTS

CONTROLS = 75
LEAST_HEIGHT = 400
HINTS = {
    "2D": "Drag around some points to see what sets them apart.",
    "3D": "Drag to turn the cloud, and scroll to zoom.",
    "Matrix": "Every pair of the first components.",
}


def show(visitor: Visitor, above: int) -> None:
    result, view = visitor.result, visitor.view
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.segmented_control("Chart", CHARTS, required=True, label_visibility="collapsed", **bound("chart"))
            key = view.colour, bool(view.groups), result.recipe.roles
            colour = visitor.cached("colour", key, lambda: colour_column(result, view))
            options.column_choice(visitor, "colour", colour, "collapsed")
            about = "A biplot: each variable's arrow points the way in which it rises."
            st.toggle("Arrows", help=about, disabled=view.chart == "Matrix", **bound("arrows"))
            options.show(visitor)
        with filling("projection", above + CONTROLS, least=LEAST_HEIGHT, tallest=105):
            try:
                figure = _figure(visitor, max(LEAST_HEIGHT, LAPTOP[1] - above - CONTROLS))
            except DataError as error:
                st.info(plain(str(error)))
                return
            on_select = (lambda selection: _select(visitor, selection)) if view.chart == "2D" else None
            about = "The rows' scores on the chosen components"
            chart(figure, "projection", about, on_select=on_select, gestures=("points", "box", "lasso"))
        st.caption(HINTS[view.chart], text_alignment="center")


def _figure(visitor: Visitor, height: int) -> go.Figure:
    """Built anew only when it would look different: neither k nor turning the camera redraws it."""
    result, view, canvas = visitor.result, visitor.view, fitted(figures.Canvas(height=height), LEAST_HEIGHT)

    def build() -> go.Figure:
        figure = figures.projection(result, view, canvas, visitor.selection)
        return figure.update_layout(dragmode="lasso") if view.chart == "2D" else figure

    key = result.decomposition, replace(result.recipe, k=None), replace(view, camera=()), visitor.selection.tobytes()
    return visitor.cached("projection", (*key, canvas), build)


def _select(visitor: Visitor, selection: Any) -> None:
    result, paths = visitor.result, [*selection["lasso"], *selection["box"]]
    axes = visitor.view.shown(2, result.model.rank)
    if paths and len(axes) == 2 and len(result.dataset) > POINT_BUDGET:  # not every row is drawn
        rows = np.concatenate([rows_within(result, axes, path["x"], path["y"]) for path in paths])
    else:
        rows = np.array([point["customdata"] - 1 for point in selection["points"] if "customdata" in point])
    visitor.selection = np.unique(rows).astype(np.intp)
