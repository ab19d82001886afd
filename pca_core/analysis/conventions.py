"""How other programs would report the same unrotated result."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_core.result import Result


class Conventions(NamedTuple):
    table: pd.DataFrame
    """One row a program, with PC1's `eigenvalue`, one variable's `loading` and one row's `score`."""
    variable: str
    row: str


def conventions(result: Result) -> Conventions:
    """Under a scaling other than `standardize`, each program is taken to get the prepared table and not to scale it."""
    n, standardized = len(result.rows), result.recipe.scaling == "standardize"
    eigenvalue, vector = float(result.model.eigenvalues[0]), result.model.axes([1])[:, 0]
    at = int(np.abs(vector).argmax())
    weight, score = vector[at], result.score_values([1], slice(1))[0, 0]
    # Standard deviations that divide by n are smaller, so the standardized values are larger.
    stretch = np.sqrt(n / (n - 1)) if standardized else 1.0
    by_n = eigenvalue if standardized else eigenvalue * (n - 1) / n
    vectors, scaled = "eigenvectors", "eigenvectors × √eigenvalue"
    mixed = "n to scale, n−1 for eigenvalues" if standardized else "n−1"
    rows = {
        "Eigenlens": ("n−1", scaled, "eigenvalue", eigenvalue, weight * eigenvalue**0.5, score),
        "R prcomp": ("n−1", f"rotation: {vectors}", "eigenvalue", eigenvalue, weight, score),
        "scikit-learn": (
            *(mixed, f"components_: {vectors}", "eigenvalue"),
            *(eigenvalue * stretch**2, weight, score * stretch),
        ),
        "SPSS": (
            *("n−1", f"Component Matrix: {scaled}", "1"),
            *(eigenvalue, weight * eigenvalue**0.5, score / eigenvalue**0.5),
        ),
        "FactoMineR": ("n", f"var$coord: {scaled}", "eigenvalue", by_n, weight * by_n**0.5, score * stretch),
    }
    columns = ["divisor", "loadings_are", "score_variance", "eigenvalue", "loading", "score"]
    table = pd.DataFrame([*rows.values()], [*rows], columns)
    return Conventions(table, result.variables[at], result.row_names(result.rows[:1])[0])
