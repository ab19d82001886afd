"""A variables x components table as a heatmap, as bars, or as lines along an axis."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from pca_core.dataset import Floats, Positions
from pca_core.figures.loading_map import heatmap, leading_variables
from pca_core.figures.theme import (
    ACCENT,
    CONTRAST,
    MUTED,
    PALETTE,
    SCREEN,
    Canvas,
    Spec,
    axis_suffix,
    compact,
    figure,
    listing,
    text,
    titled,
)

LINE_POINTS = 4000
_ZERO = {"zeroline": True, "zerolinecolor": MUTED, "zerolinewidth": 1}


def cells(table: pd.DataFrame, what: str, canvas: Canvas = SCREEN, most: int = 30) -> go.Figure:
    """The loadings heatmap, headed by as much of each component's name as there is room for."""
    made = heatmap(table.to_numpy(), [*map(str, table.index)], [*table.columns], what, canvas, most)
    heads = [_heading(title, canvas.width / table.shape[1], canvas) for title in table.columns]
    above = (5.6 if any("<br>" in head for head in heads) else 4.4) * canvas.font
    return made.update_layout(xaxis={"ticktext": heads, "tickangle": 0, "side": "top"}, margin={"t": above, "b": 4})


def association_map(table: pd.DataFrame, what: str, canvas: Canvas = SCREEN, most: int = 12) -> go.Figure:
    """Full colour means 1, so that a weak association looks weak even where it is the strongest."""
    return cells(table.round(3), what, canvas, most).update_traces(zmin=-1, zmax=1, selector={"type": "heatmap"})


def bars(table: pd.DataFrame, what: str, canvas: Canvas = SCREEN, most: int = 30, even: float = 0.0) -> go.Figure:
    """One panel a component, on one scale. `even` marks the value that equal variables would all have."""
    rows = leading_variables(np.nan_to_num(table.to_numpy()), most)
    shown, count = table.to_numpy()[rows], table.shape[1]
    low, high = float(np.nanmin(shown, initial=0)), float(np.nanmax(shown, initial=even))
    hover = [text(str(name), 80) for name in table.index[rows]]
    traces: list[Spec] = []
    layout: Spec = {"annotations": [], "shapes": []}
    for at, (title, values) in enumerate(zip(table.columns, shown.T, strict=True)):
        suffix = axis_suffix(at)
        trace: Spec = {"type": "bar", "orientation": "h", "x": values, "y": np.arange(len(rows)), "xaxis": f"x{suffix}"}
        trace |= {"marker": {"color": np.where(values < 0, CONTRAST, ACCENT).tolist()}, "hovertext": hover}
        traces.append(trace | {"hovertemplate": f"%{{hovertext}}<br>{text(title)}: %{{x:.4g}}<extra></extra>"})
        axis = {"domain": [(at + 0.06) / count, (at + 0.94) / count], "range": [1.05 * low, 1.05 * high or 1]}
        layout[f"xaxis{suffix}"] = axis | {"fixedrange": True, "nticks": 4, "tickangle": 0, **_ZERO}
        if canvas.width / count < 8 * canvas.font:  # room for one number only
            layout[f"xaxis{suffix}"] |= {"tickvals": [float(f"{0.6 * max(high, low, key=abs):.1g}")]}
        head = _heading(title, canvas.width / count, canvas)
        layout["annotations"].append(_note(head, (at + 0.5) / count, 1, yanchor="bottom"))
        if even:
            line = {"type": "line", "xref": f"x{suffix}", "x0": even, "x1": even, "yref": "paper", "y0": 0, "y1": 1}
            layout["shapes"].append(line | {"line": {"color": MUTED, "dash": "dash", "width": 1.5}})
    if len(rows) < len(table):
        what += f": top {len(rows)} of {len(table):,} variables"
    layout["annotations"].append(_note(what, 0.5, 0, yanchor="top", yshift=-1.8 * canvas.font))
    return figure(
        traces,
        canvas,
        showlegend=False,
        yaxis=listing([text(str(name), canvas.letters(24)) for name in table.index[rows]]),
        margin={"l": 8, "r": 8, "t": 3 * canvas.font, "b": 3.6 * canvas.font},
        **layout,
    )


def lines(table: pd.DataFrame, positions: Floats, what: str, canvas: Canvas = SCREEN) -> go.Figure:
    """One strip a component, each on its own scale, above one axis."""
    count = table.shape[1]
    traces: list[Spec] = []
    layout: Spec = {"annotations": []}
    for at, (title, values) in enumerate(zip(table.columns, table.to_numpy().T, strict=True)):
        suffix, drawn = axis_suffix(at), envelope(values)
        trace: Spec = {"type": "scatter", "mode": "lines", "name": text(title), "yaxis": f"y{suffix}"}
        trace |= {"x": positions[drawn], "y": compact(values[drawn])}
        trace |= {"line": {"color": PALETTE[at % len(PALETTE)], "width": 1.5 * canvas.zoom}}
        traces.append(trace | {"hovertemplate": "%{x}: %{y:.4g}"})
        strip = {"domain": [1 - (at + 0.9) / count, 1 - (at + 0.1) / count], "rangemode": "tozero", "nticks": 4}
        layout[f"yaxis{suffix}"] = strip | {"fixedrange": True, **_ZERO, "showgrid": False}
        head = _heading(title, 7 * canvas.font, canvas)
        layout["annotations"].append(_note(head, 1, 1 - (at + 0.5) / count, xanchor="left", yanchor="middle", xshift=4))
    what += f" along {len(positions):,} variables"
    if len(positions) > LINE_POINTS:
        what += f" (highs and lows of {LINE_POINTS // 2:,} stretches)"
    return figure(
        traces,
        canvas,
        showlegend=False,
        xaxis=titled(what, anchor="free", position=0, showgrid=True, zeroline=False, exponentformat="none"),
        margin={
            "l": 8,
            "r": (7 if any(" · " in title for title in table.columns) else 3.5) * canvas.font,
            "t": 8,
            "b": 8,
        },
        **layout,
    )


def envelope(values: Floats, most: int = LINE_POINTS) -> Positions:
    """At most `most` points that keep a line's look: the lowest and highest of each stretch."""
    if len(values) <= most:
        return np.arange(len(values))
    edges = np.linspace(0, len(values), most // 2 + 1).astype(np.intp)
    stretches = np.minimum(edges[:-1, None] + np.arange(np.diff(edges).max()), edges[1:, None] - 1)
    return np.union1d(edges[:-1] + values[stretches].argmin(axis=1), edges[:-1] + values[stretches].argmax(axis=1))


def _heading(title: str, width: float, canvas: Canvas) -> str:
    """'PC1', with its name beneath, cut to `width` pixels."""
    short, _, name = title.partition(" · ")
    room = max(int(width / (0.52 * canvas.font)), 5)
    name = name if len(name) <= room else f"{name[: room - 1]}…"
    return f"{text(short, 40)}<br>{text(name, room)}" if name else text(short, 40)


def _note(words: str, x: float, y: float, **place: object) -> Spec:
    paper = {"xref": "paper", "yref": "paper", "xanchor": "center", "showarrow": False}
    return {"text": words, "x": x, "y": y, **paper, **place}
