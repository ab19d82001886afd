"""The charts that can leave Eigenlens, and how they look on paper."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from pca_core import figures
from pca_core.analysis.basis import Basis
from pca_core.analysis.outliers import fitted_limits
from pca_core.analysis.rotation import varimax
from pca_core.export.tables import is_rotated
from pca_core.figures.circle import correlation_circle
from pca_core.figures.distances import distances
from pca_core.figures.loading_map import MOST_COMPONENTS, heatmap
from pca_core.figures.theme import Canvas
from pca_core.result import Result
from pca_core.view import View

INK = "#1F2530"
TYPEFACE = "Arial, Helvetica, Liberation Sans, sans-serif"
"""One that every machine has, since an exported picture cannot carry the app's own."""
DPI = 600


class Chart(NamedTuple):
    title: str
    build: Callable[[Result, View, Canvas], go.Figure]
    applies: Callable[[Result, View], bool] = lambda *_: True


class Paper(NamedTuple):
    """A printed width, and the canvas that fills it with type of about 7 points or more."""

    millimetres: int
    canvas: Canvas


def _circle(result: Result, view: View, canvas: Canvas) -> go.Figure:
    return correlation_circle(Basis(result, view), view.shown(2, result.k), canvas=canvas)


def _rotated(result: Result, view: View, canvas: Canvas) -> go.Figure:
    table = Basis(result, view, varimax(result)).table("Loadings").iloc[:, :MOST_COMPONENTS]
    return heatmap(table.to_numpy(), result.variables, list(table.columns), "Rotated loadings", canvas, 13)


def _distances(result: Result, view: View, canvas: Canvas) -> go.Figure:
    t2, q = np.asarray(result.t2), np.asarray(result.q)
    return distances(t2, q, lambda at: result.row_names(result.rows[at]), fitted_limits(result), canvas)


CHARTS = {
    "scores": Chart("Scores", figures.scatter),
    "biplot": Chart("Biplot", figures.biplot, lambda result, _: result.model.rank > 1),
    "scores-3d": Chart("Scores in 3D", figures.scatter_3d, lambda result, _: result.model.rank > 2),
    "scatter-matrix": Chart("Scatter matrix", figures.scatter_matrix, lambda result, _: result.model.rank > 1),
    "scree": Chart("Scree plot", figures.scree),
    "loadings": Chart("Loadings", figures.loadings),
    "rotated-loadings": Chart("Rotated loadings", _rotated, is_rotated),
    "correlation-circle": Chart("Correlation circle", _circle, lambda result, _: result.k > 1),
    "outliers": Chart("Outliers", _distances),
}
PAPERS = {
    "One column": Paper(89, Canvas(470, 420, vector=True)),
    "Full width": Paper(183, Canvas(760, 480, vector=True)),
    "Slide": Paper(254, Canvas(768, 432, 15, vector=True)),
}


def charts_of(result: Result, view: View) -> dict[str, Chart]:
    return {name: chart for name, chart in CHARTS.items() if chart.applies(result, view)}


def chart_of_view(result: Result, view: View) -> str:
    """The one that Explore shows."""
    name = {"3D": "scores-3d", "Matrix": "scatter-matrix"}.get(view.chart, "scores")
    return name if name in charts_of(result, view) else "scores"


def on_paper(name: str, result: Result, view: View, canvas: Canvas) -> go.Figure:
    """Dark on white, whatever the theme of the page."""
    figure = CHARTS[name].build(result, view, canvas)
    return figure.update_layout(paper_bgcolor="white", plot_bgcolor="white", font={"color": INK, "family": TYPEFACE})
