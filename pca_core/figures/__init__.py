"""Plotly figures: pure functions of a result, in one theme."""

from pca_core.figures.loading_map import loadings
from pca_core.figures.matrix import scatter_matrix
from pca_core.figures.plane import biplot, scatter
from pca_core.figures.projection import projection
from pca_core.figures.space import scatter_3d
from pca_core.figures.theme import Canvas
from pca_core.figures.variance import scree

__all__ = ["Canvas", "biplot", "loadings", "projection", "scatter", "scatter_3d", "scatter_matrix", "scree"]
