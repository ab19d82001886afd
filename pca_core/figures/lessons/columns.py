"""Pictures of the table itself: distances between its rows, and its variables before and after scaling."""

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons.distances import Bunching
from pca_core.analysis.lessons.excerpts import first_variables, prepared, some_rows, written
from pca_core.analysis.lessons.spread import Distribution, variance_shares
from pca_core.dataset import Floats
from pca_core.figures.lessons import panels, parts
from pca_core.figures.theme import (
    ACCENT,
    CONTRAST,
    GREY,
    Canvas,
    Spec,
    axis_margins,
    figure,
    legend_room,
    listing,
    text,
    titled,
    translucent,
)
from pca_core.phrases import percent
from pca_core.result import Result
from pca_core.view import View

STRIPS = 8
STRIP_DOTS = 320


def distances(own: Bunching, noise: Bunching, canvas: Canvas) -> go.Figure:
    """The band that holds nine distances in ten, as dimensions are added."""
    traces = [_band(noise, "random numbers", GREY, canvas), _band(own, f"{own.rows} rows of this data", ACCENT, canvas)]
    ticks = [tick for tick in (1, 2, 3, 5, 10, 30, 100, 300, 1000, 10_000, 100_000) if tick <= noise.dimensions[-1]]
    return figure(
        traces,
        canvas,
        xaxis=titled("Dimensions", type="log", tickvals=ticks, tickformat=",", showgrid=False, fixedrange=True),
        yaxis=titled("Distance ÷ mean distance", rangemode="tozero", fixedrange=True),
        legend=parts.LEGEND | {"title": {"text": "Bands hold 90% of the distances", "font": {"size": canvas.font}}},
        margin=axis_margins(canvas, top=legend_room(canvas, 3 if canvas.upright else 2)),
    )


def _band(band: Bunching, name: str, colour: str, canvas: Canvas) -> Spec:
    outline = np.column_stack([np.r_[band.dimensions, band.dimensions[::-1]], np.r_[band.far, band.near[::-1]]])
    fill: Spec = {"fill": "toself", "fillcolor": translucent(colour, 0.3), "name": name, "showlegend": True}
    return parts.line(outline, colour, 2, canvas, **fill)


def bells(found: list[Distribution], canvas: Canvas) -> go.Figure:
    """A histogram of each variable under the normal curve of its mean and standard deviation."""
    places = panels.grid(len(found), 2 if len(found) == 4 else min(len(found), 3), 0.16)
    still = {"fixedrange": True, "showgrid": False, "zeroline": False}
    traces: list[Spec] = []
    layout: Spec = {"annotations": [], "margin": panels.margins(canvas, right=22) | {"l": 22, "b": canvas.font + 27}}
    for one, panel in zip(found, places, strict=True):
        traces += panel.holding(*_bell(one, canvas))
        layout |= panel.axes(still | {"nticks": 3 if canvas.upright else 5, "tickangle": 0}, still | {"visible": False})
        letters = min(24, int(1.7 * canvas.width * (panel.across[1] - panel.across[0]) / canvas.font))
        layout["annotations"].append(panel.heading(f"<b>{text(one.name, letters)}</b>", canvas))
    return figure(traces, canvas, bargap=0.05, showlegend=False, **layout)


def _bell(one: Distribution, canvas: Canvas) -> list[Spec]:
    x, y = one.bell()
    bars: Spec = {"type": "bar", "x": (one.edges[1:] + one.edges[:-1]) / 2, "y": one.counts}
    bars |= {"marker": {"color": translucent(ACCENT, 0.6)}, "hovertemplate": "%{y:,} rows near %{x:.4g}<extra></extra>"}
    look: Spec = {"type": "scatter", "line": {"color": CONTRAST, "width": 2.5 * canvas.zoom}}
    mean: Spec = {"x": [one.mean], "y": [0.6 * y.max()], "mode": "markers", "hoverinfo": "text"}
    mean |= {"marker": {"color": CONTRAST, "size": 10 * canvas.zoom}}
    mean |= {"error_x": {"array": [one.sd], "color": CONTRAST, "thickness": 2 * canvas.zoom}}
    mean |= {"hovertext": f"mean {written(one.mean)} ± {written(one.sd)}"}
    return [bars, look | {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip"}, look | mean]


def before_and_after(result: Result, view: View, canvas: Canvas) -> go.Figure:
    """The same values on one axis in their own units, and scaled, with each variable's share of the variance."""
    shares = variance_shares(result)
    columns = first_variables(result, STRIPS, [shares.loudest])
    rows = some_rows(result, STRIP_DOTS // len(columns))
    heights = np.arange(len(columns)) + np.random.default_rng(0).uniform(-0.22, 0.22, (len(rows), len(columns)))
    before, after = result.decomposition.moments.values[rows[:, None], columns], prepared(result, columns, rows)
    (first, second), traces = panels.two(canvas, 0.42, 0.58), []
    for values, panel in (before, first), (after, second):
        points = np.column_stack([values.ravel(), heights.ravel()])
        strip = parts.dots(result, view, rows.repeat(len(columns)), points, canvas)
        traces += panel.holding(strip | {"x": points[:, 0]})  # float32 would blur values far from 0
    some = [f"{len(columns)} of {len(result.variables):,} variables"] * (len(columns) < len(result.variables))
    note = ", ".join([*some, *parts.sample_note(result, rows)])
    still = {"fixedrange": True, "zeroline": True, "nticks": 5, "tickangle": 0}
    names = [text(result.variables[at], 20) for at in columns]
    return figure(
        traces,
        canvas,
        showlegend=False,
        margin=panels.margins(canvas, names, right=(3.5 + 0.6 * shares.digits) * canvas.font),
        annotations=[
            first.heading("<b>Before</b>", canvas),
            second.heading(f"<b>After {result.recipe.scaling}</b>", canvas),
            *_shares(shares.before[columns], shares.digits, first, canvas),
            *_shares(shares.after[columns], shares.digits, second, canvas),
        ],
        **first.axes(titled("Own units", **still), listing(names)),
        **second.axes(titled(note or "Scaled units", **still), listing(names, showticklabels=canvas.upright)),
    )


def _shares(shares: Floats, digits: int, panel: panels.Panel, canvas: Canvas) -> list[Spec]:
    head = panel.heading("share", canvas) | {"x": panel.across[1] + 0.005, "xanchor": "left"}
    look = head | {"yref": panel.y, "yanchor": "middle"}
    short = [percent(max(share, 1e-9), digits).replace("under ", "&lt;").replace("over ", "&gt;") for share in shares]
    return [head, *(look | {"y": at, "text": f"<b>{words}</b>"} for at, words in enumerate(short))]
