"""Pictures of two variables: their cell of the covariance matrix, a line turning through them, their eigenvectors."""

from string import ascii_lowercase

import numpy as np
import plotly.graph_objects as go

from pca_core.analysis.lessons import covariance as lesson
from pca_core.analysis.lessons.covariance import Subspace
from pca_core.analysis.lessons.eigen import eigenvalues
from pca_core.analysis.lessons.excerpts import first_variables, prepared, some_rows, written
from pca_core.dataset import Floats
from pca_core.figures.arrows import COLOUR
from pca_core.figures.lessons import panels, parts
from pca_core.figures.theme import (
    ACCENT,
    CLEAR,
    DIVERGING,
    GREY,
    MUTED,
    Canvas,
    Spec,
    coordinates,
    figure,
    listing,
    segments,
    titled,
)
from pca_core.phrases import number, percent
from pca_core.result import Result
from pca_core.view import View

CELLS = 6
ROWS = 300
TURNING_ROWS = 150
TURN = 6
"""Degrees from one frame to the next."""
BARS = 6
BEST = "PC1"


def matrix_and_pair(result: Result, view: View, pair: Subspace, divisor: str, canvas: Canvas) -> go.Figure:
    """Some of the matrix, and the scatter behind one cell. The second trace takes clicks on cells."""
    columns, rows = first_variables(result, CELLS, pair.columns), some_rows(result, ROWS)
    points, count = prepared(result, pair.columns, rows), len(columns)
    x, y = (columns.index(at) for at in pair.columns)
    frame = {"type": "rect", "x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5}
    steady = {"unselected": {"marker": {"opacity": 1}}}
    places = [f"<b>({letter})</b>" for letter in ascii_lowercase[:count]]
    names = [f"{parts.wrapped(result.variables[at], 12)} {place}" for at, place in zip(columns, places, strict=True)]
    some = f"{count} of {len(result.variables):,} variables" if count < len(result.variables) else "Every pair"
    (left, right), (across, up) = panels.two(canvas, 0.5, 0.54), parts.square(pair.names, points)
    return figure(
        [
            *_cells(result, columns, divisor, canvas),
            *right.holding(parts.dots(result, view, rows, points, canvas) | steady),
        ],
        canvas,
        showlegend=False,
        shapes=[frame | {"line": {"color": COLOUR, "width": 3 * canvas.zoom}}],
        **parts.noted(
            result,
            rows,
            canvas,
            panels.margins(canvas, names, right=8 if canvas.upright else 4 * canvas.font + 25),
            [
                left.heading(f"<b>{some}</b>: click a cell", canvas),
                right.heading(f"<b>Behind the cell</b>: {written(pair.matrix[0, 1])}", canvas),
            ],
        ),
        **left.axes(listing(places, range=[-0.5, count - 0.5]), listing(names)),
        **right.axes(across, up | {"side": "left" if canvas.upright else "right"}),
    )


def cell_variables(result: Result, pair: Subspace, x: float, y: float) -> tuple[int, int]:
    """The two variables of the cell that `matrix_and_pair` draws at this place."""
    columns = first_variables(result, CELLS, pair.columns)
    return columns[round(x)], columns[round(y)]


def _cells(result: Result, columns: list[int], divisor: str, canvas: Canvas) -> list[Spec]:
    matrix = lesson.covariance(result, columns, divisor)
    limit, (y, x) = float(np.abs(matrix).max()), np.indices(matrix.shape).reshape(2, -1)
    shade: Spec = {"type": "heatmap", "z": matrix, "zmin": -limit, "zmax": limit, "colorscale": DIVERGING}
    shade |= {"showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "skip"}
    cells: Spec = {"type": "scatter", "mode": "markers+text", "x": x, "y": y, "hoverinfo": "none"}
    cells["text"] = [written(value, 1) if 0.1 <= limit < 10 else _brief(value) for value in matrix.ravel()]
    cells["marker"] = {"color": CLEAR, "symbol": "square", "size": 0.3 * canvas.width / len(columns)}
    return [shade, cells | {"textfont": {"size": canvas.font - (3 if len(columns) > 4 else 0)}}]


def _brief(value: float) -> str:
    return (
        number(value, 2)
        if 0.01 <= abs(value) < 10_000 or not value
        else f"{value:.1e}".replace("e+0", "e").replace("e-0", "e-")
    )


def turning_line(result: Result, view: View, pair: Subspace, canvas: Canvas) -> go.Figure:
    """A frame for every few degrees and one for PC1, so that the line turns with no help from the server."""
    rows = some_rows(result, TURNING_ROWS)
    points = prepared(result, pair.columns, rows)
    grid = np.arange(0.0, 181, TURN)
    angles = np.sort(np.r_[grid[np.abs(grid - pair.angle) > 0.5], pair.angle])
    shares = lesson.captured(pair, angles) / pair.total
    names = [BEST if angle == pair.angle else f"{angle:.0f}" for angle in angles]
    moving = [_at_angle(points, angle, share) for angle, share in zip(angles, shares, strict=True)]
    left, right = panels.two_with_playback(canvas, 0.57, 0.68)
    (gauge,) = right.holding({"type": "scatter", "mode": "markers", "hoverinfo": "skip"})
    looks = [
        parts.line(points, GREY, 1, canvas),
        parts.line(points, COLOUR, 3.5, canvas),
        gauge | {"marker": {"color": [COLOUR, GREY], "size": 15 * canvas.zoom}},
        gauge | {"mode": "text", "x": [90], "y": [130], "textfont": {"size": canvas.font + 1}, "cliponaxis": False},
    ]
    curves = [
        parts.line(np.column_stack([angles, 100 * values]), colour, 2.5, canvas)
        for values, colour in ((shares, COLOUR), (1 - shares, GREY))
    ]
    shares_axis = {"range": [-4, 155], "tickvals": [0, 50, 100], "ticksuffix": "%", "fixedrange": True}
    angle_axis = {"range": [-8, 188], "dtick": 90, "ticksuffix": "°", "fixedrange": True, "zeroline": False}
    steps = [parts.play("", [name], 0) for name in names]  # Plotly measures every label that differs
    return figure(
        [
            *(look | now for look, now in zip(looks, moving[0], strict=True)),
            *right.holding(*curves),
            parts.dots(result, view, rows, points, canvas),
        ],
        canvas,
        [{"name": name, "data": data, "traces": [0, 1, 2, 3]} for name, data in zip(names, moving, strict=True)],
        showlegend=False,
        **parts.noted(result, rows, canvas, panels.margins(canvas, right=1.4 * canvas.font) | {"t": 14}),
        **left.axes(*parts.square(pair.names, np.vstack([points, -points]))),
        **right.axes(titled("Angle of the line", **angle_axis), shares_axis),
        **parts.playback(
            [parts.play("Turn", names, 160), parts.play("Snap to PC1", [BEST], 0)], steps, "Drag to turn", canvas
        ),
    )


def _at_angle(points: Floats, angle: float, share: float) -> list[Spec]:
    """Residuals, line, gauge and reading."""
    unit = lesson.directions(np.array([angle]))
    reach = 1.1 * np.linalg.norm(points, axis=1).max()
    reading = f"<span style='color:{COLOUR}'><b>captured {percent(share)}</b></span><br>residual {percent(1 - share)}"
    return [
        coordinates(segments(points, points @ unit.T @ unit)),
        coordinates(np.vstack([-unit, unit]) * reach),
        {"x": [angle, angle], "y": [100 * share, 100 * (1 - share)]},
        {"text": [f"at {angle:.0f}°<br>{reading}"]},
    ]


def eigenvectors(result: Result, view: View, pair: Subspace, divisor: str, canvas: Canvas) -> go.Figure:
    """The pair's two eigenvectors, each 2√λ long, beside the sorted eigenvalues of all variables."""
    rows = some_rows(result, ROWS)
    points, tips = prepared(result, pair.columns, rows), (2 * pair.vectors * np.sqrt(pair.eigenvalues)).T
    values = eigenvalues(result, divisor)[:BARS]
    bars: Spec = {"type": "bar", "x": np.arange(1, len(values) + 1), "y": values, "hoverinfo": "y"}
    bars |= {"marker": {"color": [ACCENT if at < result.k else MUTED for at in range(len(values))]}}
    labels: Spec = {"type": "scatter", "mode": "text", "x": bars["x"], "y": values, "hoverinfo": "skip"}
    labels["text"] = [written(value, 1) if 0.1 <= values[0] < 100 else _brief(value) for value in values]
    labels |= {"textposition": "top center", "textfont": {"size": canvas.font - 1}, "cliponaxis": False}
    p, (left, right) = len(result.variables), panels.two(canvas, 0.52, 0.57)
    order = "Eigenvalues, sorted" if len(values) == p else f"Largest {len(values)} eigenvalues"
    return figure(
        [parts.dots(result, view, rows, points, canvas), *right.holding(bars, labels)],
        canvas,
        showlegend=False,
        **parts.noted(
            result,
            rows,
            canvas,
            panels.margins(canvas),
            [
                left.heading("<b>These two variables</b>", canvas),
                right.heading(f"<b>All {p:,} variables</b>", canvas),
                *(part for at, tip in enumerate(tips) for part in _eigenvector(pair, at, tip, canvas)),
            ],
        ),
        **left.axes(*parts.square(pair.names, np.vstack([points, 1.25 * tips]))),
        **right.axes(
            titled(order, dtick=1, range=[0.4, len(values) + 0.6], fixedrange=True),
            {"visible": False, "range": [0, 1.12 * values[0]], "fixedrange": True},
        ),
    )


def _eigenvector(pair: Subspace, at: int, tip: Floats, canvas: Canvas) -> list[Spec]:
    place, (across, up) = {"x": float(tip[0]), "y": float(tip[1])}, pair.vectors[:, at]
    arrow = {"ax": 0, "ay": 0, "axref": "x", "ayref": "y", "arrowhead": 2, "arrowwidth": 3 * canvas.zoom, "text": ""}
    label: Spec = {"text": f"<b>λ<sub>{at + 1}</sub> = {written(pair.eigenvalues[at])}</b>", "showarrow": False}
    label |= {"xshift": canvas.font * across, "yshift": np.copysign(1.1 * canvas.font, up)}
    label |= {"font": {"size": canvas.font + 2, "color": COLOUR}}
    return [place | arrow | {"arrowcolor": COLOUR}, place | label]
