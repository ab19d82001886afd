"""The charts that can leave Eigenlens, and how they look on paper."""

from collections.abc import Callable
from typing import NamedTuple

import plotly.graph_objects as go

from pca_core import figures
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
    least_rank: int = 1


class Paper(NamedTuple):
    """A printed width, and the canvas that fills it with type of about 7 points or more."""

    millimetres: int
    canvas: Canvas


CHARTS = {
    "scores": Chart("Scores", figures.scatter),
    "biplot": Chart("Biplot", figures.biplot, 2),
    "scores-3d": Chart("Scores in 3D", figures.scatter_3d, 3),
    "scatter-matrix": Chart("Scatter matrix", figures.scatter_matrix, 2),
    "scree": Chart("Scree plot", figures.scree),
    "loadings": Chart("Loadings", figures.loadings),
}
PAPERS = {
    "One column": Paper(89, Canvas(470, 420, vector=True)),
    "Full width": Paper(183, Canvas(760, 480, vector=True)),
    "Slide": Paper(254, Canvas(768, 432, 15, vector=True)),
}


def charts_of(result: Result) -> dict[str, Chart]:
    return {name: chart for name, chart in CHARTS.items() if result.model.rank >= chart.least_rank}


def chart_of_view(result: Result, view: View) -> str:
    """The one that Explore shows."""
    name = {"3D": "scores-3d", "Matrix": "scatter-matrix"}.get(view.chart, "scores")
    return name if name in charts_of(result) else "scores"


def on_paper(name: str, result: Result, view: View, canvas: Canvas) -> go.Figure:
    """Dark on white, whatever the theme of the page."""
    figure = CHARTS[name].build(result, view, canvas)
    return figure.update_layout(paper_bgcolor="white", plot_bgcolor="white", font={"color": INK, "family": TYPEFACE})
