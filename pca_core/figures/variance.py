"""The scree plot."""

import numpy as np
import plotly.graph_objects as go

from pca_core.figures.theme import (
    ACCENT,
    CLEAR,
    CONTRAST,
    MUTED,
    SCREEN,
    Canvas,
    Spec,
    axis_margins,
    figure,
    text,
    titled,
)
from pca_core.phrases import percent
from pca_core.result import Result
from pca_core.view import View

FEWEST_BARS = 10


def scree(result: Result, view: View | None = None, canvas: Canvas = SCREEN) -> go.Figure:
    """Variance per component, the cumulative share, and k. A click anywhere above a bar reports its x."""
    k, count = result.k, min(len(result.model.eigenvalues), max(FEWEST_BARS, result.k + 3))
    numbers = list(range(1, count + 1))
    shares, cumulative = result.explained_ratio.to_numpy()[:count], result.cumulative_ratio.to_numpy()[:count]
    hover = [
        f"{text((view or View()).title(at))}: {percent(share, 1)}<br>up to here: {percent(total, 1)}<br>"
        f"eigenvalue: {result.model.eigenvalues[at - 1]:.4g}"
        for at, share, total in zip(numbers, shares, cumulative, strict=True)
    ]
    steady = {"unselected": {"marker": {"opacity": 1}}, "x": numbers}
    colours = [ACCENT if at <= k else MUTED for at in numbers]
    bars = {"type": "bar", "name": "each", "y": 100 * shares, "marker": {"color": colours}, "hoverinfo": "skip"}
    line: Spec = {"type": "scatter", "name": "cumulative", "y": 100 * cumulative, "mode": "lines+markers"}
    line |= {"line": {"color": CONTRAST, "width": 2 * canvas.zoom}, "marker": {"size": 6 * canvas.zoom}}
    targets: Spec = {"type": "bar", "y": np.full(count, 100), "width": 1}
    targets |= {"marker": {"color": CLEAR, "line": {"width": 0}}, "hovertext": hover, "hoverinfo": "text"}
    cut = {"type": "line", "x0": k + 0.5, "x1": k + 0.5, "yref": "paper", "y0": 0, "y1": 1}
    side = "right" if k > 0.3 * count else "left"
    mark = {"x": k + 0.5, "yref": "paper", "y": 1, "xanchor": side, "yanchor": "bottom", "showarrow": False}
    dimensions = result.decomposition.dimensions
    title = "Component" if count == dimensions else f"Component (first {count} of {dimensions:,})"
    line_name: Spec = {"x": count + 0.5, "y": 100 * cumulative[-1], "text": "cumulative", "font": {"color": CONTRAST}}
    high = cumulative[-1] > 0.8
    line_name |= {"xanchor": "right", "yanchor": "top" if high else "bottom", "yshift": -8 if high else 4}
    line_name["xshift"] = -6  # clear of the line at k, when every bar is kept
    return figure(
        [bars | steady, line | steady | {"hoverinfo": "skip"}, targets | steady],
        canvas,
        barmode="overlay",
        xaxis=titled(
            title, dtick=1 if count <= 15 else None, range=[0.4, count + 0.6], fixedrange=True, showgrid=False
        ),
        yaxis=titled("Variance", range=[0, 106], ticksuffix="%", dtick=25, fixedrange=True),
        shapes=[cut | {"line": {"color": MUTED, "dash": "dash", "width": 1.5 * canvas.zoom}}],
        annotations=[
            mark | {"text": f"<b>k = {k}</b> keeps {percent(result.variance_kept)}"},
            line_name | {"showarrow": False},
        ],
        showlegend=False,
        margin=axis_margins(canvas, left=4.2 * canvas.font + 26, top=1.7 * canvas.font),
    )
