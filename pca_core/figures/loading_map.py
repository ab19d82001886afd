"""Loadings as a heatmap of the variables that matter most."""

import re
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.headline import driving_variables
from pca_core.dataset import Floats, Positions
from pca_core.figures.theme import (
    DIVERGING,
    SCREEN,
    Canvas,
    Spec,
    axis_margins,
    figure,
    label_room,
    listing,
    text,
    ticks,
    titled,
)
from pca_core.phrases import decimals, number
from pca_core.result import Result
from pca_core.view import View

MOST_COMPONENTS = 10


def loadings(result: Result, view: View | None = None, canvas: Canvas = SCREEN, most: int = 13) -> go.Figure:
    """Loadings on the k components, for at most `most` variables, grouped by the component that each belongs to."""
    kept = result.model.kept[:MOST_COMPONENTS]
    titles = [(view or View()).title(at) for at in kept]
    note = "Loadings" if len(kept) == result.k else f"Loadings on the first {len(kept)} of {result.k} components"
    return heatmap(result.loading_values(kept), result.variables, titles, note, canvas, most)


def leading_variables(weights: Floats, most: int) -> Positions:
    """Those that the headline names, then the strongest of each component in turn; by component, then by weight."""
    size = np.abs(weights)
    in_turn = np.argsort(-size, axis=0, kind="stable")[:most].ravel() if len(size) > most else np.arange(len(size))
    named = [driving_variables(column) for column in weights.T[:2]]
    chosen = np.array(list(dict.fromkeys(np.concatenate([*named, in_turn]).tolist()))[:most])
    home = size[chosen].argmax(axis=1)
    return np.asarray(chosen[np.lexsort((-size[chosen, home], home))])


def heatmap(
    weights: Floats, variables: Sequence[str], columns: Sequence[str], what: str, canvas: Canvas, most: int
) -> go.Figure:
    """Any variables x components table with its numbers written in; `what` names the quantity."""
    rows = leading_variables(np.nan_to_num(weights), most)
    shown, limit = weights[rows], float(np.nanmax(np.abs(weights[rows]), initial=1e-300))
    y, x = np.indices(shown.shape)
    hover = [[f"{text(variables[row], 80)}<br>{text(column)}" for column in columns] for row in rows]
    cells: Spec = {"type": "heatmap", "z": shown, "zmin": -limit, "zmax": limit, "colorscale": DIVERGING}
    cells |= {"showscale": False, "xgap": 2, "ygap": 2, "text": hover, "hoverongaps": False}
    cells |= {"hovertemplate": "%{text}: %{z:.4g}<extra></extra>"}
    tight = canvas.width / len(columns) < 7 * canvas.font
    numbers: Spec = {"type": "scatter", "mode": "text", "x": x.ravel(), "y": y.ravel(), "hoverinfo": "skip"}
    numbers |= {"text": [_cell(value, limit, tight) for value in shown.ravel()]}
    numbers |= {"textfont": {"size": canvas.font - (3 if tight else 1)}}
    if len(rows) < len(variables):
        what += f": top {len(rows)} of {len(variables):,} variables"
    names = [text(variables[row], canvas.letters(24)) for row in rows]
    still: Spec = {"fixedrange": True, "showgrid": False, "zeroline": False, "ticks": ""}
    heads = [text(column, 18).replace(" · ", "<br>") for column in columns]
    if canvas.width / len(columns) < 4.5 * canvas.font and all(re.match(r"PC\d", head) for head in heads):
        heads = [heads[0].partition("<")[0], *(head[2:].partition("<")[0] for head in heads[1:])]
        still["tickangle"] = 0
    return figure(
        [cells, numbers],
        canvas,
        showlegend=False,
        margin=axis_margins(canvas, left=label_room(canvas, names), right=2),
        xaxis=titled(what, **still, **ticks(heads), range=[-0.5, len(columns) - 0.5]),
        yaxis=listing(names),
    )


def _cell(value: float, limit: float, tight: bool) -> str:
    if np.isnan(value):
        return ""
    if not 0.05 <= limit < 10:
        return number(value, 2) if abs(value) >= limit / 1000 else "≈0"
    return re.sub(r"\b0\.", ".", decimals(value)) if tight else decimals(value)
