"""The scree plot against what each rule for k asks of a component."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.retention import Retention
from pca_core.dataset import Floats
from pca_core.figures.theme import (
    ACCENT,
    GREY,
    MUTED,
    PALETTE,
    SCREEN,
    TOP_LEGEND,
    WARNING,
    Canvas,
    Spec,
    figure,
    titled,
)

FEWEST_BARS, MOST_BARS = 12, 60


def thresholds(found: Retention, canvas: Canvas = SCREEN) -> go.Figure:
    parallel = found.parallel
    count = min(len(parallel.observed), max(FEWEST_BARS, found.k + 5, parallel.k + 3), MOST_BARS)
    numbers, close = np.arange(1, count + 1), [at for at in parallel.borderline if at <= count]
    hover = {"x": numbers, "hovertemplate": "%{y:.3~g}%"}

    def line(name: str, shares: Floats, colour: str, dash: str, mode: str = "lines") -> Spec:
        look = {"line": {"color": colour, "dash": dash, "width": 2 * canvas.zoom}, "marker": {"size": 5 * canvas.zoom}}
        return {"type": "scatter", "name": name, "y": 100 * shares[:count], "mode": mode, **look, **hover}

    marker: Spec = {"color": [ACCENT if at <= found.recommended.k else MUTED for at in numbers]}
    marker["pattern"] = {"shape": ["/" if at in close else "" for at in numbers], "fillmode": "overlay"}
    bars = {"type": "bar", "name": "your data", "y": 100 * parallel.observed[:count], "marker": marker, **hover}
    traces = [bars, line("shuffled (95th percentile)", parallel.threshold, WARNING, "solid", "lines+markers")]
    if not parallel.sample or len(found.broken_stick) == len(parallel.observed):
        traces.append(line("Kaiser", np.full(count, found.broken_stick.mean()), GREY, "dash"))
        traces.append(line("broken stick", found.broken_stick, PALETTE[2], "dot"))
    mark = {"text": "borderline", "ax": 25, "ay": -45, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": GREY}
    title = "Component" + f" (first {count} of {len(found.broken_stick):,})" * (count < len(found.broken_stick))
    heights = 100 * parallel.observed[:count]
    scale: Spec = {"rangemode": "tozero"}
    if found.logarithmic:
        heights = np.log10(heights.clip(min=heights[0] * 1e-12))
        scale = {"type": "log", "dtick": 1, "tickformat": "~g", "range": [heights[-1] - 0.3, heights[0] + 0.3]}
    return figure(
        traces,
        canvas,
        xaxis=titled(title, dtick=1 if count <= 20 else None, range=[0.4, count + 0.6], showgrid=False),
        yaxis=titled("Share of the variance" + ", log scale" * found.logarithmic, ticksuffix="%", **scale),
        annotations=[mark | {"x": at, "y": float(heights[at - 1])} for at in close[-1:]],
        legend=TOP_LEGEND,
        hovermode="x unified",
    )
