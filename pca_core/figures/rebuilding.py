"""A row beside its reconstruction as curves, and the error of each variable."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from pca_core.dataset import Floats
from pca_core.figures.theme import (
    ACCENT,
    CONTRAST,
    MUTED,
    SCREEN,
    TOP_LEGEND,
    Canvas,
    Spec,
    figure,
    listing,
    text,
    titled,
)
from pca_core.phrases import number

MOST_POINTS = 5000
MOST_BARS = 10
_LOOKS = {"Noisy": (MUTED, 1.0), "Original": (CONTRAST, 3.0), "Rebuilt": (ACCENT, 1.6), "Error": (ACCENT, 1.6)}


def curves(axis: Floats, lines: Mapping[str, Floats], title: str, canvas: Canvas = SCREEN) -> go.Figure:
    """Any of the lines 'Noisy', 'Original', 'Rebuilt' and 'Error', along an ordered axis such as wavelength."""
    step = -(-len(axis) // MOST_POINTS)
    traces: list[Spec] = [
        {"type": "scatter", "mode": "lines", "name": name, "x": axis[::step], "y": lines[name][::step]}
        | {"line": {"color": colour, "width": width * canvas.zoom}, "hovertemplate": "%{y:.5~g}"}
        for name, (colour, width) in _LOOKS.items()
        if name in lines
    ]
    return figure(
        traces,
        canvas,
        xaxis=titled("Variable" + f" (one in {step} drawn)" * (step > 1), showgrid=False, zeroline=False),
        yaxis=titled(title),
        hovermode="x unified",
        legend=TOP_LEGEND,
    )


def error_bars(errors: pd.DataFrame, canvas: Canvas = SCREEN) -> go.Figure:
    """The variables that lose the largest share of their variance, each with its error in its own units."""
    worst = errors.sort_values("lost", ascending=False, kind="stable").head(MOST_BARS)
    lost, places = 100 * worst["lost"].fillna(0).to_numpy(), list(range(len(worst)))
    bars: Spec = {"type": "bar", "orientation": "h", "x": lost, "y": places, "marker": {"color": ACCENT}}
    bars |= {"text": [f"± {number(rmse)}" for rmse in worst["rmse"]], "textposition": "outside", "cliponaxis": False}
    bars |= {"hovertext": [text(name, 80) for name in worst.index], "constraintext": "none"}
    bars |= {"hovertemplate": "%{hovertext}<br>loses %{x:.1f}% of its variance<br>RMSE %{text}<extra></extra>"}
    title = "Variance lost" + f": worst {len(worst)} of {len(errors):,}" * (len(worst) < len(errors))
    return figure(
        [bars],
        canvas,
        xaxis=titled(title, ticksuffix="%", range=[0, 1.5 * float(np.max(lost, initial=1))], fixedrange=True),
        yaxis=listing([text(name, canvas.letters(22)) for name in worst.index]),
    )
