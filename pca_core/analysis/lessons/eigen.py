"""All eigenvalues, and the evidence that the components are eigenvectors at right angles."""

from typing import NamedTuple

import numpy as np

from pca_core.analysis.lessons.covariance import denominator, shrinkage
from pca_core.analysis.lessons.excerpts import CORNER, Corner, corner
from pca_core.blocks import blocks
from pca_core.dataset import Floats
from pca_core.model import component_names
from pca_core.result import Result
from pca_core.solving.solvers import smaller_product

CHECKED = 10


class Evidence(NamedTuple):
    """The gaps are measured over the first `checked` components."""

    first: Corner
    """PC1's vector v, with Av and λv beside it."""
    products: Corner
    """VᵀV."""
    checked: int
    equation_gap: float
    """The largest entry of Av − λv, as a share of the first eigenvalue."""
    orthogonality_gap: float
    """The largest entry of VᵀV − I."""


def eigenvalues(result: Result, divisor: str) -> Floats:
    """Descending. A complete spectrum gets one per variable: those beyond n−1 are 0."""
    known = result.model.eigenvalues * shrinkage(result, divisor)
    complete = len(known) == result.decomposition.dimensions
    return np.pad(known, (0, len(result.variables) - len(known))) if complete else known


def eigenvalue_corner(result: Result, divisor: str) -> Corner:
    values = eigenvalues(result, divisor)[:CORNER, None]
    found = corner(values, component_names(range(1, CORNER + 1)), ["λ"])
    return found._replace(shape=(len(result.variables), 1))


def evidence(result: Result, divisor: str) -> Evidence:
    numbers = range(1, min(result.model.rank, CHECKED) + 1)
    vectors, values = result.model.axes(numbers), eigenvalues(result, divisor)[: len(numbers)]
    images, products = _covariance_times(result, vectors, divisor), vectors.T @ vectors
    first = np.column_stack([vectors[:, 0], images[:, 0], values[0] * vectors[:, 0]])
    return Evidence(
        corner(first, result.variables, ["v", "Av", "λv"]),
        corner(products, component_names(numbers), component_names(numbers)),
        len(numbers),
        float(np.abs(images - values * vectors).max() / values[0]),
        float(np.abs(products - np.eye(len(numbers))).max()),
    )


def _covariance_times(result: Result, vectors: Floats, divisor: str) -> Floats:
    """A wide table's covariance matrix is too large to form, so the product goes through the rows."""
    found = result.decomposition
    if found.moments.covariance is not None:
        return smaller_product(found.moments, found.preparation.scale) @ vectors * shrinkage(result, divisor)
    images = np.zeros_like(vectors)
    for block in blocks(len(result.rows), len(vectors), at_least=64):
        rows = found.prepared(block)
        images += rows.T @ (rows @ vectors)
    return images / denominator(result, divisor)
