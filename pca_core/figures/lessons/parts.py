"""What the lessons' pictures share: rows as dots, square axes, and controls that animate in the browser."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core.analysis.grouping import Groups, coloured_by
from pca_core.analysis.lessons.excerpts import name_lines
from pca_core.dataset import Floats, Positions
from pca_core.figures.colouring import colour_key
from pca_core.figures.theme import (
    ACCENT,
    CLEAR,
    GREY,
    TOP_LEGEND,
    Canvas,
    Spec,
    coordinates,
    equal_units,
    footnote,
    text,
    titled,
    translucent,
)
from pca_core.result import Result
from pca_core.view import View

LEGEND = TOP_LEGEND | {"itemsizing": "constant"}
BUTTON = "#DCEBF7"


def coloured(result: Result, view: View, rows: Positions) -> list[tuple[str, str, Positions]]:
    """Name, colour and positions in `rows` of each group, as on every other screen. No groups give one, unnamed."""
    groups = coloured_by(result, view)
    if not isinstance(groups, Groups):
        return [("", ACCENT, np.arange(len(rows)))]
    key = colour_key(groups)
    entries = key.entry[result.rows[rows]]
    return [(text(key.names[at], 22), key.styles[at], np.flatnonzero(entries == at)) for at in np.unique(entries)]


def colour_legend(result: Result, view: View) -> list[tuple[str, str]]:
    """Each group's name and colour, if the dots are coloured."""
    return [(name, colour) for name, colour, _ in coloured(result, view, np.arange(len(result.rows))) if name]


def dots(result: Result, view: View, rows: Positions, points: Floats, canvas: Canvas) -> Spec:
    """These fitted rows in 2D or 3D, as one trace, so that a frame can move them all."""
    colours, flat = np.empty(len(rows), dtype=object), points.shape[1] == 2
    for _, colour, members in coloured(result, view, rows):
        colours[members] = translucent(colour, 0.8) if flat else colour  # quicker to paint than an opacity
    size = float(np.clip(24 / len(rows) ** 0.24, 4, 13)) * canvas.zoom * (1 if flat else 0.6)
    marker = {"size": size, "color": colours.tolist(), "line": {"width": 0}}
    trace: Spec = {"type": "scatter" if flat else "scatter3d", "mode": "markers", "marker": marker, "name": "rows"}
    names = [text(name, 60) for name in result.row_names(result.rows[rows])]
    return trace | coordinates(points) | {"hovertext": names, "hoverinfo": "text", "showlegend": False}


def line(points: Floats, colour: str, width: float, canvas: Canvas, **more: Any) -> Spec:
    trace: Spec = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    return trace | coordinates(points) | {"line": {"color": colour, "width": width * canvas.zoom}} | more


def square(names: Sequence[str], points: Floats) -> tuple[Spec, Spec]:
    """Two axes with equal units, so that right angles look right."""
    low, high = points.min(axis=0), points.max(axis=0)
    spans = np.maximum(high - low, 0.9 * (high - low).max())
    x, y = ((low + high)[:, None] / 2 + np.outer(spans, [-0.56, 0.56])).tolist()
    look: Spec = {"showgrid": False, "zeroline": True, "fixedrange": True, "nticks": 6}
    axes = equal_units(titled(text(names[0]), range=x, **look), titled(text(names[1]), range=y, **look))
    return axes["xaxis"], axes["yaxis"]


def wrapped(name: str, letters: int, most: int = 2) -> str:
    """A user's name on up to `most` lines."""
    return "<br>".join(text(line, 60) for line in name_lines(name, letters, most))


def sample_note(result: Result, rows: Positions) -> list[str]:
    return [f"{len(rows):,} of {len(result.rows):,} rows drawn"] * (len(rows) < len(result.rows))


def noted(result: Result, rows: Positions, canvas: Canvas, margin: Spec, annotations: Sequence[Spec] = ()) -> Spec:
    """This margin and these annotations, with a line at the foot if the rows are a sample."""
    below = {"x": 1, "xanchor": "right", "yanchor": "top", "yshift": 8 - margin["b"]}
    notes = [footnote([note], canvas) | below for note in sample_note(result, rows)]
    return {"margin": margin | {"b": margin["b"] + canvas.font * len(notes)}, "annotations": [*annotations, *notes]}


def play(label: str, frames: Sequence[str], milliseconds: int, redraw: bool = False) -> Spec:
    """A button or a slider's step that shows these frames in turn."""
    timing = {"frame": {"duration": milliseconds, "redraw": redraw}, "transition": {"duration": 0}, "mode": "immediate"}
    return {"label": label, "method": "animate", "args": [list(frames), timing]}


def playback(buttons: list[Spec], steps: list[Spec], prefix: str, canvas: Canvas) -> Spec:
    """Layout for buttons with a slider beneath them, in the upper right corner."""
    font, corner = {"size": canvas.font}, {"x": 1, "xanchor": "right", "y": 1, "yanchor": "top"}
    # Plotly fixes the colour of a button under the pointer, so buttons are light in both themes.
    menu: Spec = {"type": "buttons", "direction": "right", "showactive": False, "buttons": buttons}
    menu |= {"bgcolor": BUTTON, "bordercolor": ACCENT, "font": font | {"color": "#12314A"}}
    slider: Spec = {"steps": steps, "active": 0, "len": 0.9 if canvas.upright else 0.38, "pad": {"t": canvas.font + 24}}
    slider |= {"font": {"size": 1, "color": CLEAR}, "ticklen": 0, "minorticklen": 0, "tickcolor": CLEAR}
    slider |= {"bgcolor": BUTTON, "bordercolor": ACCENT, "activebgcolor": ACCENT, "transition": {"duration": 0}}
    slider["currentvalue"] = {"prefix": prefix, "font": font | {"color": GREY}, "offset": 2, "xanchor": "right"}
    return {"updatemenus": [menu | corner], "sliders": [slider | corner]}
