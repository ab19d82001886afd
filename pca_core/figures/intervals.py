"""Bootstrap intervals on eigenvalues and loadings."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.stability import Stability, steady
from pca_core.dataset import Floats
from pca_core.figures.theme import ACCENT, GREY, SCREEN, TOP_LEGEND, WARNING, Canvas, Spec, figure, text, titled
from pca_core.phrases import number
from pca_core.result import Result
from pca_core.view import View

LOG_BEYOND = 50


def eigenvalue_intervals(result: Result, found: Stability, canvas: Canvas = SCREEN) -> go.Figure:
    """The kept components and the next two."""
    table, holding = found.eigenvalues.iloc[: result.k + 2], steady(result, found)
    values, numbers = table[["eigenvalue", "low", "high"]].to_numpy(), np.arange(1, len(table) + 1)
    labels = [f"{name}, similarity {similarity:.2f}" for name, similarity in table["similarity"].items()]
    kept, holds = numbers <= result.k, np.isin(numbers, holding)
    kinds = ("steady", ACCENT, holds), ("in doubt", WARNING, kept & ~holds), ("not kept", GREY, ~kept)
    traces = [
        trace
        for name, colour, at in kinds
        for trace in _intervals("y", numbers[at], values[at], np.array(labels)[at].tolist(), name, colour, canvas)
    ]
    log = values[0, 0] > LOG_BEYOND * values[-1, 0] and values.min() > 0
    scale = {"type": "log", "dtick": 1, "exponentformat": "power"} if log else {"rangemode": "tozero"}
    return figure(
        traces,
        canvas,
        xaxis=titled("Component", dtick=1, range=[0.5, len(table) + 0.5], showgrid=False),
        yaxis=titled("Eigenvalue" + ", log scale" * bool(log), **scale),
        legend=TOP_LEGEND,
    )


def loading_intervals(
    result: Result, found: Stability, component: int, view: View | None = None, canvas: Canvas = SCREEN
) -> go.Figure:
    """The strongest loadings on one component, as many as the canvas has room for."""
    loadings = result.loading_values([component])[found.variables, 0]
    top = np.argsort(-np.abs(loadings), kind="stable")[: max(3, canvas.height // (2 * canvas.font) - 2)]
    top = top[np.argsort(loadings[top], kind="stable")]
    bounds = (bound.to_numpy()[top, component - 1] for bound in (found.loadings_low, found.loadings_high))
    values, places = np.column_stack([loadings[top], *bounds]), np.arange(len(top))
    names = np.array([text(result.variables[at], 24) for at in found.variables[top]])
    clear = (values[:, 1] > 0) | (values[:, 2] < 0)
    traces = [
        trace
        for name, colour, at in (("sign is sure", ACCENT, clear), ("could be zero", GREY, ~clear))
        for trace in _intervals("x", places[at], values[at], names[at].tolist(), name, colour, canvas)
    ]
    strongest = f" (strongest {len(top)} of {len(result.variables):,})" * (len(top) < len(result.variables))
    return figure(
        traces,
        canvas,
        xaxis=titled(
            f"Loading on {text((view or View()).title(component))}{strongest}", rangemode="tozero", zeroline=True
        ),
        yaxis={"tickvals": places, "ticktext": names.tolist(), "range": [-0.6, len(top) - 0.4], "zeroline": False},
        legend=TOP_LEGEND,
    )


def _intervals(
    along: str, places: np.ndarray, values: Floats, labels: Sequence[str], name: str, colour: str, canvas: Canvas
) -> list[Spec]:
    """A segment from low to high and a dot for each row of estimate, low and high. The dot may lie off its segment."""
    if not len(places):
        return []
    across, shared = "xy".replace(along, ""), {"type": "scatter", "name": name, "legendgroup": name}
    ends = np.column_stack([values[:, 1:], np.full(len(places), np.nan)]).ravel()
    segments: Spec = {along: ends, across: places.repeat(3), "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    segments |= {"line": {"color": colour, "width": 4 * canvas.zoom}, "opacity": 0.55}
    hover = [
        f"{label}<br>{number(estimate)} ({number(low)} to {number(high)})"
        for label, (estimate, low, high) in zip(labels, values, strict=True)
    ]
    dots: Spec = {along: values[:, 0], across: places, "mode": "markers", "hovertext": hover, "hoverinfo": "text"}
    return [shared | segments, shared | dots | {"marker": {"color": colour, "size": 9 * canvas.zoom}}]
