"""The same result as other programs report it."""

import streamlit as st

from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pca_core.analysis.basis import Basis
from pca_core.analysis.conventions import conventions
from pca_core.phrases import number, shortened

STANDARDIZED = (
    "As from `prcomp(x, scale. = TRUE)`, `StandardScaler` then `PCA`, SPSS's `FACTOR` on correlations, "
    "and FactoMineR's `PCA(x)`."
)
UNSCALED = (
    "As from `prcomp(x)`, scikit-learn's `PCA`, SPSS's `FACTOR` on covariances (raw loadings), and FactoMineR's "
    "`PCA(x, scale.unit = FALSE)`, where x is the table after this scaling."
)


def show(visitor: Visitor, basis: Basis, numbers: range) -> None:
    table, variable, row = conventions(visitor.result)
    st.markdown("**If your numbers differ elsewhere, it is usually by convention.** This is the same unrotated PC1:")
    figures = {
        "eigenvalue": "Eigenvalue",
        "loading": f"“Loading” of {plain(shortened(variable))}",
        "score": f"Score of {plain(shortened(row))}",
    }
    st.table(table[list(figures)].map(lambda value: number(value, 5)).rename(columns=figures), border="horizontal")
    rules = {"divisor": "Divides by", "loadings_are": "“Loadings” are", "score_variance": "Variance of scores"}
    st.table(table[list(rules)].map(plain).rename(columns=rules), border="horizontal")
    st.caption(
        f"{STANDARDIZED if visitor.recipe.scaling == 'standardize' else UNSCALED} Any of them may flip a component's "
        "sign. The shares of variance agree in all, given the same rows, columns and transforms."
    )
