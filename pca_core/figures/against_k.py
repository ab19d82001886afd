"""Curves against k: what compression costs, what denoising gains, and how a model scores."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.compression import compression
from pca_core.analysis.denoising import Denoising
from pca_core.analysis.predictions import Predictions
from pca_core.dataset import Floats
from pca_core.figures.theme import (
    ACCENT,
    CLEAR,
    CONTRAST,
    GREY,
    MUTED,
    SCREEN,
    TOP_LEGEND,
    Canvas,
    Spec,
    figure,
    text,
    titled,
    translucent,
)
from pca_core.phrases import number, percent
from pca_core.result import Result

MARKED_POINTS = 30
LINEAR_UP_TO = 30
"""A ladder of k that goes further gets a logarithmic axis, so that its first steps stay apart."""
_LOG_TICKS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


def compression_curve(result: Result, canvas: Canvas = SCREEN) -> go.Figure:
    """The variance lost and the stored size against k. In all these figures, a click reports its k as x."""
    table = compression(result)
    counts, lost, size = table.index.tolist(), table["lost"].to_numpy(), table["size"].to_numpy()
    hover = [
        f"loses {percent(error, 1)} of the variance<br>stores {numbers:,} numbers ({share:.1%})"
        for error, numbers, share in zip(lost, table["numbers"], size, strict=True)
    ]
    curves = [
        _curve("Error (variance lost)", counts, 100 * lost, ACCENT, canvas),
        _curve("Stored size", counts, 100 * size, CONTRAST, canvas),
    ]
    top = 100 * max(1.0, size[-1])
    return _against_k(
        curves, counts, hover, result.k, titled("Share of the original", ticksuffix="%"), (0, top), canvas
    )


def denoising_curve(denoising: Denoising, k: int, canvas: Canvas = SCREEN) -> go.Figure:
    """How far the rebuilt noisy rows are from the clean ones, against k."""
    counts, errors, before = (
        denoising.errors.index.tolist(),
        np.asarray(denoising.errors, float),
        denoising.error_before,
    )
    curves = [_curve("Rebuilt", counts, errors, ACCENT, canvas), _level("Noisy", counts, before, CONTRAST, canvas)]
    hover = [f"error {number(error)}" for error in errors]
    return _against_k(curves, counts, hover, k, titled("Error (RMSE)"), (0, max(errors.max(), before)), canvas)


def score_curve(predictions: Predictions, k: int, canvas: Canvas = SCREEN) -> go.Figure:
    """The cross-validated score against k, beside that of all variables and of guessing."""
    counts = predictions.scores.index.tolist()
    scores, errors = predictions.scores.to_numpy().T
    band: Spec = {
        "type": "scatter",
        "mode": "lines",
        "x": counts + counts[::-1],
        "fill": "toself",
        "line": {"width": 0},
    }
    band |= {"y": np.r_[scores + errors, (scores - errors)[::-1]], "fillcolor": translucent(ACCENT, 0.18)}
    curves = [
        band | {"showlegend": False, "hoverinfo": "skip"},
        _curve("k components", counts, scores, ACCENT, canvas),
        _level("All variables", counts, predictions.score(), CONTRAST, canvas),
        _level("Guessing", counts, predictions.chance, GREY, canvas),
    ]
    hover = [
        f"{predictions.written(score)} ± {predictions.written(error)}"
        for score, error in zip(scores, errors, strict=True)
    ]
    title = f"{predictions.measure} for {text(predictions.target.column)}"
    axis = titled(title, tickformat=".0%" if predictions.target.classes else None)
    return _against_k(curves, counts, hover, k, axis, (min(0, scores.min(), predictions.score()), 1), canvas)


def _curve(name: str, counts: list[int], values: Floats, colour: str, canvas: Canvas) -> Spec:
    mode = "lines+markers" if len(counts) <= MARKED_POINTS else "lines"
    look = {"line": {"color": colour, "width": 2 * canvas.zoom}, "marker": {"size": 6 * canvas.zoom}}
    steady = {"unselected": {"marker": {"opacity": 1}}, "hoverinfo": "skip"}
    return {"type": "scatter", "name": name, "x": counts, "y": values, "mode": mode, **look, **steady}


def _level(name: str, counts: list[int], value: float, colour: str, canvas: Canvas) -> Spec:
    line = {"color": colour, "width": 2 * canvas.zoom, "dash": "dash"}
    ends = {"x": [0.5, 2 * counts[-1]], "y": [value, value]}
    return {"type": "scatter", "name": name, "mode": "lines", "line": line, "hoverinfo": "skip", **ends}


def _against_k(
    curves: list[Spec],
    counts: list[int],
    hover: Sequence[str],
    k: int,
    y_axis: Spec,
    span: tuple[float, float],
    canvas: Canvas,
) -> go.Figure:
    low, high = span[0] - 0.02 * (span[1] - span[0]), span[1] + 0.04 * (span[1] - span[0])
    x_axis = titled("Components (k)", fixedrange=True, showgrid=False, zeroline=False)
    if counts[-1] > LINEAR_UP_TO:
        x_axis |= {"type": "log", "tickvals": _LOG_TICKS, "range": np.log10([0.9, 1.1 * counts[-1]]).tolist()}
    else:
        x_axis |= {"dtick": 1 if counts[-1] <= 15 else 5, "range": [0.6, counts[-1] + 0.4]}
    # Invisible bars that meet each other, so that a click anywhere finds the nearest k.
    edges = np.r_[0.5, np.convolve(counts, [0.5, 0.5])[1:-1], counts[-1] + 0.5]
    targets: Spec = {"type": "bar", "x": counts, "base": low, "y": np.full(len(counts), high - low)}
    targets |= {"offset": edges[:-1] - counts, "width": np.diff(edges), "showlegend": False, "hoverinfo": "text"}
    targets |= {"hovertext": [f"<b>k = {at}</b><br>{line}" for at, line in zip(counts, hover, strict=True)]}
    targets |= {"marker": {"color": CLEAR, "line": {"width": 0}}}
    cut = {"type": "line", "x0": k, "x1": k, "yref": "paper", "y0": 0, "y1": 1}
    return figure(
        [*curves, targets],
        canvas,
        xaxis=x_axis,
        yaxis=y_axis | {"range": [float(low), float(high)], "fixedrange": True},
        shapes=[cut | {"line": {"color": MUTED, "width": 2 * canvas.zoom}}],
        legend=TOP_LEGEND | {"itemclick": False, "traceorder": "normal"},
    )
