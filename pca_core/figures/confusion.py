"""Held-out predictions against the truth."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.predictions import Predictions
from pca_core.figures.plane import marker_kind
from pca_core.figures.theme import (
    ACCENT,
    GREY,
    MUTED,
    SCREEN,
    Canvas,
    Spec,
    figure,
    listing,
    text,
    titled,
    translucent,
)

FEW_CLASSES = 6
WRITTEN_CLASSES = 15
"""Beyond this many classes the cells are too small for their counts."""


def confusion_matrix(predictions: Predictions, k: int, canvas: Canvas = SCREEN) -> go.Figure:
    """Counts of rows by true and predicted class, shaded by their share of the true class."""
    counts, classes = predictions.confusion(k).to_numpy(), predictions.target.classes
    hover = [
        [
            f"{count:,} of {text(true, 60)} predicted as {text(called, 60)}"
            for called, count in zip(classes, line, strict=True)
        ]
        for true, line in zip(classes, counts, strict=True)
    ]
    cells: Spec = {"type": "heatmap", "z": counts / counts.sum(axis=1, keepdims=True), "zmin": 0, "zmax": 1}
    cells |= {"colorscale": [[0, translucent(GREY, 0.06)], [1, translucent(ACCENT, 0.55)]], "showscale": False}
    cells |= {"xgap": 2, "ygap": 2, "text": hover, "hoverinfo": "text"}
    y, x = np.nonzero(counts)
    size = canvas.font + (3 if len(classes) <= FEW_CLASSES else -1)
    numbers: Spec = {"type": "scatter", "mode": "text", "x": x, "y": y, "hoverinfo": "skip"}
    numbers |= {"text": [f"{count:,}" for count in counts[y, x]], "textfont": {"size": size, "weight": 600}}
    axis = listing([text(name, 16) for name in classes])
    return figure(
        [cells, numbers] if len(classes) <= WRITTEN_CLASSES else [cells],
        canvas,
        showlegend=False,
        xaxis=titled("Predicted", **axis) | {"range": axis["range"][::-1]},
        yaxis=titled("True", **axis),
    )


def predicted_against_true(predictions: Predictions, k: int, canvas: Canvas = SCREEN) -> go.Figure:
    """For a quantity. A perfect model would put every row on the diagonal."""
    target, column = predictions.target, text(predictions.target.column)
    points: Spec = {"type": marker_kind(len(target.rows), canvas), "mode": "markers", "customdata": target.rows + 1}
    points |= {"x": target.values, "y": predictions.predicted[k]}
    points |= {"marker": {"color": ACCENT, "opacity": 0.6, "size": (7 if len(target.rows) < 500 else 4) * canvas.zoom}}
    points |= {"hovertemplate": "<b>row %{customdata:d}</b><br>true: %{x:.5~g}<br>predicted: %{y:.5~g}<extra></extra>"}
    low, high = float(target.values.min()), float(target.values.max())
    diagonal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high, "line": {"color": MUTED, "dash": "dash"}}
    return figure([points], canvas, xaxis=titled(f"True {column}"), yaxis=titled("Predicted"), shapes=[diagonal])
