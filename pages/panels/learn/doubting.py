"""Steps 9 and 10: whether the solvers agree, and where PCA fails."""

import pandas as pd
import streamlit as st

from pages.panels.learn.slide import Slide, Table
from pages.shell.visitor import Visitor
from pages.shell.widgets import bound
from pca_core.analysis.lessons.failures import failures
from pca_core.analysis.lessons.race import Race, race
from pca_core.figures.lessons.converging import converging
from pca_core.figures.lessons.failures import gallery
from pca_core.figures.theme import Canvas
from pca_core.phrases import counted, number
from pca_core.recipe import SOLVERS

RIVALS = {"eigen": "Eigendecomposition", "sklearn": "scikit-learn (SVD)", "power": "Power iteration"}
AGREEMENT = 4
"""Fewer decimal places than this mean that components are tied, or nearly."""


def solvers(visitor: Visitor, canvas: Canvas) -> Slide:
    result = visitor.result
    found = visitor.cached("race", result.decomposition, lambda: race(result))
    steps = counted(int(found.convergence.steps[-1]), "step")
    outcome = f"here in {steps}" if found.convergence.converged else f"though here {steps} were not enough"
    gaps = {"largest disagreement": [f"{found.eigenvalue_gap:.0e}", f"{found.vector_gap:.0e}"]}
    return Slide(
        f"Three solvers give the same answer, to {found.digits} decimal places"
        if found.digits >= AGREEMENT
        else "Some eigenvalues are tied or nearly so, and the solvers choose different directions",
        "Eigendecomposition solves A directly, and scikit-learn factors Z without ever forming A. Power iteration "
        f"multiplies a random vector by A again and again until it points along PC1, {outcome}. Then it removes that "
        "direction and starts over.",
        [r"v \leftarrow \frac{A\,v}{\lVert A\,v \rVert}"],
        converging(found.convergence, canvas),
        [
            _laps(found, (len(result.rows), len(result.variables))),
            Table(f"Over {counted(found.compared, 'component')}", pd.DataFrame(gaps, ["eigenvalues ÷ λ₁", "weights"])),
        ],
        _solver_control,
    )


def _laps(found: Race, whole: tuple[int, int]) -> Table:
    cells = {
        RIVALS[lap.solver]: {
            "time": f"{number(1000 * lap.seconds, 2)} ms",
            "components found": str(len(lap.spectrum.eigenvalues)),
            "first eigenvalue": number(lap.spectrum.eigenvalues[0], 12),
        }
        for lap in found.laps
    }
    part = "all" if found.shape == whole else "a part of the table, to be quick:"
    return Table(f"Measured on {part} {found.shape[0]:,} × {found.shape[1]:,} values", pd.DataFrame(cells).T)


def _solver_control() -> None:
    about = "\n".join(f"- **{name}**: {line}" for name, line in SOLVERS.items())
    st.selectbox("Solver for the analysis", list(SOLVERS), help=about, filter_mode=None, **bound("solver"))


def limits(visitor: Visitor, canvas: Canvas) -> Slide:
    found = visitor.cached("failures", None, failures)
    cells = {one.title: {"what happens": one.finding, "what to do": one.remedy} for one in found}
    return Slide(
        "PCA finds straight lines of large variance, which is not always what matters",
        "With unrelated variables there is nothing to compress, and a curve cannot be followed by a line. Squared "
        "distances let one outlier outweigh the rest. And PCA never sees groups: linear discriminant analysis (LDA) "
        "does, and finds the direction that tells them apart.",
        [
            r"\text{PCA: } \max_u \; u^\top A\, u",
            r"\text{LDA: } \max_u \; \frac{u^\top A_\text{between}\, u}{u^\top A_\text{within}\, u}",
        ],
        gallery(found, canvas),
        [Table("Generated samples, not your data", pd.DataFrame(cells).T)],
    )
