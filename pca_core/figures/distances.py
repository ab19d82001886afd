"""T² against Q, with their limits, for fitted rows or new ones."""

from collections.abc import Callable, Sequence

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.outliers import Limits
from pca_core.analysis.resampling import some
from pca_core.dataset import Floats, Positions
from pca_core.figures import labels
from pca_core.figures.plane import marker_kind
from pca_core.figures.theme import (
    ACCENT,
    GREY,
    SCREEN,
    TOP_LEGEND,
    WARNING,
    Canvas,
    Spec,
    compact,
    figure,
    text,
    titled,
)

Names = Sequence[str] | Callable[[Positions], list[str]]
"""Every row's name or, where there are very many, a function that names the rows at some positions."""

POINT_BUDGET = 3000
"""For the rows within the limits, and again for those beyond."""
FARTHEST = 50
LABELLED = 5
RING = 12
"""By how many pixels the ring around a chosen point is wider than it."""
LOG_BEYOND = 10
"""An axis turns logarithmic where a row lies this many times its limit out."""


def distances(
    t2: Floats, q: Floats, names: Names, limits: Limits, canvas: Canvas = SCREEN, selected: int | None = None
) -> go.Figure:
    """A point's `customdata` is its position + 1. NaN rows are left out; with no Q limit, T² is drawn by position."""
    t2, q = np.asarray(t2, dtype=float), np.asarray(q, dtype=float)
    excess = limits.excess(t2, q)
    known = np.flatnonzero(np.isfinite(excess))
    farthest = known[np.argsort(-excess[known], kind="stable")[:FARTHEST]]
    chosen = np.array([selected] if selected is not None and selected in known else [], dtype=np.intp)
    sides = known[excess[known] <= 1], known[excess[known] > 1]
    drawn = np.unique(np.concatenate([*(side[some(len(side), POINT_BUDGET)] for side in sides), farthest, chosen]))
    t2_axis = _Axis("T² (distance within the components)", t2[drawn], limits.t2)
    x, y = _Axis("Row, in order", drawn + 1.0, None), t2_axis
    if limits.q is not None:
        x, y = t2_axis, _Axis("Q (distance from them)", q[drawn], limits.q)

    called = np.array(names(drawn) if callable(names) else [str(names[at]) for at in drawn], dtype=object)
    values = "T²: %{y:.4~g}" if limits.q is None else "T²: %{x:.4~g}<br>Q: %{y:.4~g}"
    size = float(np.clip(24 / max(len(drawn), 1) ** 0.2, 4, 11)) * canvas.zoom

    def trace(at: Positions, name: str, **marker: object) -> Spec:
        made: Spec = {"type": marker_kind(len(drawn), canvas), "mode": "markers", "name": name}
        made |= {"x": x.plotted(at), "y": y.plotted(at), "customdata": (drawn[at] + 1).astype(np.int32)}
        made |= {"hovertext": [text(name, 60) for name in called[at]], "unselected": {"marker": {"opacity": 0.75}}}
        made |= {"hovertemplate": f"<b>%{{hovertext}}</b><br>{values}<extra></extra>"}
        return made | {"marker": {"size": size, "opacity": 0.75, **marker}}

    beyond = excess[drawn] > 1
    traces = [
        trace(np.flatnonzero(~beyond), f"within the limits ({len(sides[0]):,})", color=ACCENT),
        trace(np.flatnonzero(beyond), f"beyond ({len(sides[1]):,})", color=WARNING, symbol="diamond", size=1.2 * size),
    ]
    if len(chosen):
        ring = {"symbol": "circle-open", "size": size + RING, "color": GREY, "opacity": 1, "line": {"width": 2.5}}
        traces.append(trace(drawn.searchsorted(chosen), "chosen", **ring) | {"showlegend": False})
    named = drawn.searchsorted([*dict.fromkeys([*chosen, *(at for at in farthest[:LABELLED] if excess[at] > 1)])])
    note = f"<br>{len(drawn):,} of {len(known):,} rows drawn, favouring those beyond a limit"
    return figure(
        traces,
        canvas,
        xaxis=x.spec(note * (len(drawn) < len(known))),
        yaxis=y.spec(),
        shapes=[*x.limit_line("x", "y"), *y.limit_line("y", "x")],
        annotations=[*_labels(x, y, named, list(called[named]), canvas), *x.limit_label("x"), *y.limit_label("y")],
        legend=TOP_LEGEND | {"itemsizing": "constant"},
    )


class _Axis:
    """`places` and `range` are in the axis's own units, which are powers of ten if it is logarithmic."""

    def __init__(self, title: str, values: Floats, limit: float | None) -> None:
        self.title, self.values, self.limit = title, values, limit
        top = max(float(values.max(initial=0)), limit or 0) or 1.0
        self.log = limit is not None and 0 < LOG_BEYOND * limit < top
        low = 0.0
        if self.log and limit:
            self.values = values.clip(min=min(limit, max(float(np.median(values)), limit / 1000)) / 1000)
            low, top = float(np.log10(min(self.values.min(), limit))), float(np.log10(top))
        self.places = np.log10(self.values) if self.log else values
        self.range = low - 0.03 * (top - low), top + 0.1 * (top - low)

    def plotted(self, at: Positions) -> np.ndarray:
        return compact(self.values[at])

    def spec(self, note: str = "") -> Spec:
        scale = {"type": "log", "dtick": 1, "exponentformat": "power"} if self.log else {}
        title = self.title + ", log scale" * self.log + note
        return titled(title, range=list(self.range), showgrid=False, zeroline=False, **scale)

    def limit_line(self, along: str, across: str) -> list[Spec]:
        ends = {f"{along}0": self.limit, f"{along}1": self.limit, f"{across}0": 0, f"{across}1": 1}
        look = {"type": "line", "line": {"color": GREY, "dash": "dash", "width": 1.3}, "layer": "below"}
        return [] if self.limit is None else [ends | look | {f"{across}ref": "paper"}]

    def limit_label(self, along: str) -> list[Spec]:
        if self.limit is None:
            return []
        place = float(np.log10(self.limit)) if self.log else self.limit
        side = "right" if place > sum(self.range) / 2 else "left"
        top = {"x": place, "y": 1, "yref": "paper", "xanchor": side, "yanchor": "top"}
        left = {"y": place, "x": 0, "xref": "paper", "xanchor": "left", "yanchor": "bottom"}
        label = {"text": f"{self.title.split()[0]} limit", "showarrow": False, "opacity": 0.8}
        return [label | (top if along == "x" else left)]


def _labels(x: _Axis, y: _Axis, at: Positions, names: list[str], canvas: Canvas) -> list[Spec]:
    positions, ranges = np.column_stack([x.places[at], y.places[at]]), np.column_stack([x.range, y.range])
    area = np.array([canvas.width - 7 * canvas.font, canvas.height - 12 * canvas.font])
    pixels = (positions - ranges[0]) / np.ptp(ranges, axis=0) * area
    bounds = np.array([0 * area, area])
    return [*filter(None, labels.annotations(positions, pixels, names, bounds, canvas, clearance=RING / 2))]
