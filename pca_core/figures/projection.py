"""The projection that a view asks for."""

import plotly.graph_objects as go

from pca_core.figures.cloud import Rows
from pca_core.figures.matrix import scatter_matrix
from pca_core.figures.plane import scatter
from pca_core.figures.space import scatter_3d
from pca_core.figures.theme import SCREEN, Canvas
from pca_core.result import Result
from pca_core.view import View


def projection(result: Result, view: View, canvas: Canvas = SCREEN, selected: Rows = ()) -> go.Figure:
    return {"2D": scatter, "3D": scatter_3d, "Matrix": scatter_matrix}[view.chart](result, view, canvas, selected)
