"""The chart of each scene of the default story."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons.excerpts import some_rows, z_scores
from pca_core.analysis.lessons.projecting import kept_by_variable
from pca_core.figures.lessons import parts
from pca_core.figures.loading_map import leading_variables, loadings
from pca_core.figures.projection import projection
from pca_core.figures.theme import (
    ACCENT,
    FAINT,
    Canvas,
    Spec,
    axis_margins,
    figure,
    label_room,
    legend_room,
    listing,
    text,
    titled,
    translucent,
)
from pca_core.figures.variance import scree
from pca_core.phrases import percent
from pca_core.result import Result
from pca_core.view import View

PROFILE_ROWS = 200
PROFILE_VARIABLES = 10


def scene_figure(scene: str, result: Result, view: View, canvas: Canvas) -> go.Figure:
    """`scene` is a key of `analysis.story.STORY`. Projections keep the view's axes, colours and names."""
    match scene:
        case "data":
            return profiles(result, view, canvas)
        case "scree":
            return scree(result, view, canvas)
        case "loadings":
            return loadings(result, view, canvas, _lines_that_fit(canvas))
        case "kept":
            return kept_bars(result, canvas)
    chart = "3D" if scene == "3D" else "2D"
    return staged(result, replace(view, chart=chart, arrows=scene == "biplot"), canvas)


def staged(result: Result, view: View, canvas: Canvas) -> go.Figure:
    """The view's projection for a room, with smaller type where there are many labels."""
    if view.arrows or view.chart != "2D":
        canvas = canvas._replace(font=round(0.85 * canvas.font))
    return projection(result, view, canvas._replace(wide=canvas.width > canvas.height))


def profiles(result: Result, view: View, canvas: Canvas) -> go.Figure:
    """Each row as a line across the leading variables, in standard deviations."""
    most = int(np.clip(canvas.width / canvas.font / (8 if canvas.upright else 5), 3, PROFILE_VARIABLES))
    columns = np.sort(leading_variables(result.loading_values(result.model.kept), most))
    rows = some_rows(result, PROFILE_ROWS)
    values = np.pad(z_scores(result, columns, rows), ((0, 0), (0, 1)), constant_values=np.nan)
    few = len(rows) <= 25
    alpha, width = (0.9, 3) if few else (0.4, 1.2)
    traces = []
    for name, colour, members in parts.coloured(result, view, rows):
        path = np.column_stack([np.tile(np.arange(len(columns) + 1), len(members)), values[members].ravel()])
        dot: Spec = {"marker": {"size": 7 * canvas.zoom, "color": colour}, "name": name, "legendgroup": name}
        line = parts.line(path, translucent(colour, alpha), width, canvas, mode="lines+markers" if few else "lines")
        traces += [line | dot, {"type": "scatter", "mode": "markers", "x": [None], "y": [None]} | dot]
    some = [f"{len(columns)} leading variables of {len(result.variables):,}"] * (len(columns) < len(result.variables))
    letters = int(1.75 * canvas.width / canvas.font / len(columns))
    labels = [parts.wrapped(result.variables[at], letters, 3) for at in columns]
    across = listing(labels, range=[-0.4, len(columns) - 0.6], showgrid=True, tickangle=0)
    margin = axis_margins(canvas, top=legend_room(canvas) if len(traces) > 2 else 8)
    margin["b"] += 1.3 * canvas.font * max(label.count("<br>") for label in labels)
    return figure(
        traces,
        canvas,
        margin=margin,
        showlegend=len(traces) > 2,
        xaxis=titled(" · ".join([*some, *parts.sample_note(result, rows)]), **across),
        yaxis=titled("Standard deviations from the mean", zeroline=True, showgrid=False, fixedrange=True),
        legend=parts.LEGEND,
    )


def kept_bars(result: Result, canvas: Canvas) -> go.Figure:
    """How much of each variable the k components rebuild; of many, the best and the worst kept."""
    kept, half = kept_by_variable(result), _lines_that_fit(canvas) // 2
    order, title = (
        np.argsort(-kept.round(9), kind="stable"),
        "Variance kept" if canvas.upright else f"Share of each variable's variance that k = {result.k} keeps",
    )
    if len(order) > 2 * half + 1:
        order, title = np.r_[order[:half], order[-half:]], f"{title}: best and worst {half} of {len(order):,}"
    names = [text(result.variables[at], canvas.letters(28)) for at in order]
    bars: Spec = {"type": "bar", "orientation": "h", "y": np.arange(len(order)), "hoverinfo": "skip"}
    labels: Spec = {"type": "scatter", "mode": "text", "x": np.full(len(order), 101), "y": bars["y"]}
    labels |= {"text": [percent(share) for share in kept[order]], "textposition": "middle right", "hoverinfo": "skip"}
    return figure(
        [
            bars | {"name": "kept", "x": 100 * kept[order], "marker": {"color": ACCENT}},
            bars | {"name": "lost", "x": 100 * (1 - kept[order]), "marker": {"color": FAINT}},
            labels | {"textfont": {"size": canvas.font}, "showlegend": False, "cliponaxis": False},
        ],
        canvas,
        barmode="stack",
        showlegend=False,
        xaxis=titled(title, range=[0, 112], tickvals=[0, 25, 50, 75, 100], ticksuffix="%", fixedrange=True),
        yaxis=listing(names),
        margin=axis_margins(canvas, label_room(canvas, names)),
    )


def _lines_that_fit(canvas: Canvas) -> int:
    return int(np.clip(canvas.height / (1.6 * canvas.font) - 2, 4, 13))
