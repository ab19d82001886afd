"""The variables behind one row's T² or Q."""

import pandas as pd
import plotly.graph_objects as go

from pca_core.analysis.culprits import DISTANCES, leading_culprits
from pca_core.figures.theme import (
    ACCENT,
    CONTRAST,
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

BARS = 8


def culprit_bars(table: pd.DataFrame, distance: str, canvas: Canvas = SCREEN) -> go.Figure:
    """`table` is from `culprits`, and `distance` is 't2' or 'q'."""
    top = leading_culprits(table, distance, BARS)
    names = [text(str(name), 24) for name in top.index]
    top = top.reset_index(drop=True)
    against, high = "the mean" if distance == "t2" else "the model", top["value"] > top["expected"]

    def bars(side: str, colour: str, part: pd.DataFrame) -> Spec:
        hover = [
            f"{names[at]}: {number(value, 4)}<br>{against}: {number(expected, 4)}"
            for at, value, expected in zip(part.index, part["value"], part["expected"], strict=True)
        ]
        trace: Spec = {"type": "bar", "orientation": "h", "name": f"{side} {against}", "marker": {"color": colour}}
        trace |= {"x": 100 * part["share"].to_numpy(), "y": part.index.to_numpy(), "width": 0.75}
        return trace | {"hovertext": hover, "hoverinfo": "text"}

    largest = f" (largest {len(top)} of {len(table):,})" * (len(top) < len(table))
    return figure(
        [bars("above", ACCENT, top[high]), bars("below", CONTRAST, top[~high])],
        canvas,
        barmode="overlay",
        showlegend=True,
        xaxis=titled(f"Share of {DISTANCES[distance]}{largest}", ticksuffix="%"),
        yaxis=listing(names),
        legend=TOP_LEGEND | {"x": 1, "xanchor": "right"},
    )
