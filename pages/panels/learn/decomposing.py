"""Steps 4 to 6: from the covariance matrix to its eigenvectors."""

from functools import partial
from typing import Any

import pandas as pd

from pages.panels.learn import choices
from pages.panels.learn.slide import Slide, Table, matrix, tex
from pages.shell.visitor import Visitor
from pca_core.analysis.lessons import covariance, eigen
from pca_core.analysis.lessons.covariance import Subspace
from pca_core.analysis.lessons.excerpts import prepared_corner, written
from pca_core.figures.lessons import pairs
from pca_core.figures.theme import Canvas
from pca_core.phrases import counted, listed, percent, shortened


def covariances(visitor: Visitor, canvas: Canvas) -> Slide:
    result, divisor, pair = visitor.result, choices.divisor(visitor), _pair(visitor)
    correlations = visitor.recipe.scaling == "standardize" and divisor == "n-1"
    kind = "correlation" if correlations else "covariance"
    diagonal = (
        "Standardized variables have variance 1, so these covariances are correlations, from −1 to 1."
        if correlations
        else "The diagonal holds each variable's own variance."
    )

    def choose(selection: Any) -> None:
        for point in selection["points"]:
            if point["curve_number"] == 1:
                choices.choose_pair(visitor, *pairs.cell_variables(result, pair, point["x"], point["y"]))

    return Slide(
        f"{listed([shortened(name) for name in pair.names])} have a {kind} of {written(pair.matrix[0, 1])}",
        "Covariance is positive when two variables rise together, and negative when one falls as the other rises. "
        f"The matrix A holds it for every pair, and is all that PCA needs to know. {diagonal}",
        [
            rf"A = \frac{{Z^\top Z}}{{{divisor}}}, \quad "
            rf"A_{{jk}} = \frac{{\sum_i z_{{ij}} z_{{ik}}}}{{{covariance.denominator(result, divisor)}}}"
        ],
        pairs.matrix_and_pair(result, visitor.view, pair, divisor, canvas),
        [
            matrix("Z, scaled", prepared_corner(result)),
            "→",
            matrix(f"A, the {kind} matrix", covariance.covariance_corner(result, divisor)),
        ],
        partial(choices.pair_and_divisor_controls, visitor),
        choose,
    )


def axis(visitor: Visitor, canvas: Canvas) -> Slide:
    pair = _pair(visitor)
    return Slide(
        f"Turn the line: the best one captures {percent(pair.share(1))} of these two variables' variance",
        "Each point drops onto the line at a right angle, along its grey residual. As the spread along the line "
        "rises the residuals shrink, because the two always add up to the same total. The line that captures most is "
        "the first principal component.",
        [
            r"u = (\cos\theta, \sin\theta), \quad \text{captured} = u^\top A\, u",
            rf"\text{{captured}} + \text{{residual}} = {tex(pair.total)}",
        ],
        pairs.turning_line(visitor.result, visitor.view, pair, canvas),
        [
            matrix("A, for these two", pair.table()),
            matrix("Variance, by the line's angle", covariance.line_table(pair)),
        ],
        partial(choices.pair_and_divisor_controls, visitor),
    )


def eigenvectors(visitor: Visitor, canvas: Canvas) -> Slide:
    result, divisor, pair = visitor.result, choices.divisor(visitor), _pair(visitor)
    key = result.decomposition, result.recipe.flips, divisor
    found = visitor.cached("evidence", key, lambda: eigen.evidence(result, divisor))
    eigenvalues = eigen.eigenvalue_corner(result, divisor)
    (a, b), (_, d) = ([tex(value) for value in row] for row in pair.matrix)
    gaps = {"largest gap": [f"{found.equation_gap:.0e}", f"{found.orthogonality_gap:.0e}"]}
    return Slide(
        f"The best lines are eigenvectors: over all variables, PC1 has λ = {written(eigenvalues.values[0, 0])} "
        f"({percent(result.share_of([1]))} of the variance)",
        "An eigenvector v is a direction that A only stretches, Av = λv, and its eigenvalue λ is the variance along "
        "it. For two variables, finding λ is a quadratic equation. All variables together give more, at right angles.",
        [
            # Not vmatrix: its SVG bars make Chromium multisample the page, and compile its shaders all over again.
            rf"\det(A - \lambda I) = \begin{{array}}{{|cc|}} {a} - \lambda & {b} \\ {b} & {d} - \lambda \end{{array}}",
            rf"= \lambda^2 - {tex(pair.total)}\,\lambda + {tex(pair.determinant)} = 0",
            rf"\lambda_1 = {tex(pair.eigenvalues[0])}, \quad \lambda_2 = {tex(pair.eigenvalues[1])}",
        ],
        pairs.eigenvectors(result, visitor.view, pair, divisor, canvas),
        [
            Table("All variables", matrix("", eigenvalues).cells),
            matrix("PC1: Av = λv", found.first),
            matrix("Right angles: VᵀV = I", found.products),
            Table(f"Checked on {counted(found.checked, 'component')}", pd.DataFrame(gaps, ["Av − λv", "VᵀV − I"])),
        ],
        partial(choices.pair_and_divisor_controls, visitor),
    )


def _pair(visitor: Visitor) -> Subspace:
    return covariance.subspace(visitor.result, choices.pair(visitor), choices.divisor(visitor))
