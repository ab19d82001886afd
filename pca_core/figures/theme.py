"""One look for every figure. Its colours work on light and dark backgrounds, and for colour-blind readers."""

import html
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from pca_core.dataset import Floats
from pca_core.phrases import percent, shortened
from pca_core.result import Result
from pca_core.view import View

Spec = dict[str, Any]
"""A trace or a piece of layout, as nested dicts: figures are not validated, so `marker_size` shorthands fail."""

# Okabe and Ito's set, with a darker yellow that shows on white, then three more that stay apart from those.
PALETTE = ("#1A7FC1", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#6CC3F0", "#CFC23A", "#7B5BD6", "#B0306A", "#8C6D46")
ACCENT, CONTRAST, WARNING = PALETTE[0], PALETTE[1], PALETTE[4]
GREY = "#8A8F98"
FAINT = "rgba(138,143,152,0.22)"
MUTED = "rgba(138,143,152,0.55)"
CLEAR = "rgba(0,0,0,0)"
SEQUENTIAL = [[0, "#5A3A9E"], [0.3, "#2F6FB2"], [0.55, "#1FA187"], [0.8, "#8CC63F"], [1, "#F2C500"]]
DIVERGING = [[0, "rgba(230,120,0,0.75)"], [0.5, "rgba(138,143,152,0.06)"], [1, "rgba(26,127,193,0.75)"]]
"""Translucent, so that the page's own text colour can be read on every cell."""

TOP_LEGEND: Spec = {"orientation": "h", "x": 0, "y": 1.005, "yanchor": "bottom", "bgcolor": CLEAR}
SIDE_LEGEND: Spec = {"x": 1.005, "y": 0.5, "yanchor": "middle", "bgcolor": CLEAR}
_AXIS = {"gridcolor": FAINT, "zerolinecolor": MUTED, "automargin": True, "title": {"standoff": 8}}
TEMPLATE = {
    "layout": {
        "font": {"family": "Source Sans, Source Sans Pro, Helvetica, Arial, sans-serif"},
        "colorway": PALETTE,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "hovermode": "closest",
        "hoverlabel": {"align": "left"},
    }
}
CONFIG = {"displaylogo": False, "showSendToCloud": False}
"""For every place that shows a figure: Plotly's default has a button that uploads the data."""


class Canvas(NamedTuple):
    """Where a figure will be shown. Labels are kept apart at this size in pixels, and so at any larger one."""

    width: int = 590
    height: int = 510
    font: int = 13
    vector: bool = False
    """Whether it is for print: points are true vectors even where WebGL would be faster, and nobody hovers."""
    wide: bool = False
    """Whether height is scarcer than width, so that a projection's legend stands beside it."""

    @property
    def zoom(self) -> float:
        """By how much markers and lines grow with the type."""
        return self.font / 13

    def letters(self, most: int) -> int:
        """How long a name beside an axis may be."""
        return min(most, 15) if self.width < 380 else most

    @property
    def upright(self) -> bool:
        """Whether panels go beneath each other, as on a phone."""
        return self.width < 0.8 * self.height


SCREEN = Canvas()


def figure(traces: list[Spec], canvas: Canvas = SCREEN, frames: list[Spec] | None = None, **layout: Any) -> go.Figure:
    """A themed figure. Skipping Plotly's validation makes this ten times faster; the tests validate instead.

    The traces of `frames` stay plain dicts: read them through `to_plotly_json`.
    """
    font = {"size": canvas.font}
    margin = {"l": 8, "r": 8, "t": 8, "b": 8}
    layout = {"margin": margin, "paper_bgcolor": CLEAR, "plot_bgcolor": CLEAR, "font": font} | layout
    layout["modebar"] = {"bgcolor": CLEAR, "color": GREY, "activecolor": ACCENT}
    if len(traces) < 2:
        layout.setdefault("showlegend", False)
    for name in {"xaxis", "yaxis", *(name for name in layout if name.startswith(("xaxis", "yaxis")))}:
        axis = layout.get(name, {})
        layout[name] = {"tickfont": font} | axis | {"title": {"font": font} | axis.get("title", {})}
    layout["legend"] = {"font": font} | layout.get("legend", {})
    made = go.Figure({"data": traces, "layout": layout | {"template": TEMPLATE}}, _validate=False)
    made._frame_objs = tuple(go.Frame(frame, _validate=False) for frame in frames or ())
    for part in made, made.layout, *made.data:
        part._validate = True  # the caller's own updates are checked, and may use shorthands
    return made


def text(name: str, most: int = 28) -> str:
    """A user's text, shortened and made safe from Plotly's HTML, hover templates and TeX."""
    return html.escape(shortened(name, most), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def ems(words: str) -> float:
    """About how wide text is, in multiples of its font size: wide enough for Arial, and so for the app's own type."""
    return sum(_letter_ems(letter) for letter in html.unescape(words))


def _letter_ems(letter: str) -> float:
    if letter in "MWmw%@…" or east_asian_width(letter) in "WF":
        return 0.95
    return 0.3 if letter in "Iijlft .,:;()/'|!" else 0.7 if letter.isupper() else 0.55


def compact(values: Floats) -> NDArray[np.floating[Any]]:
    """float32, which halves what the browser is sent, unless the values lie beyond its range."""
    largest = np.fmax.reduce(np.abs(values), axis=None, initial=0)
    return values.astype(np.float32) if largest == 0 or 1e-25 < largest < 1e30 else np.ascontiguousarray(values)


def coordinates(points: Floats) -> Spec:
    """A trace's x, y and perhaps z."""
    return {axis: compact(column) for axis, column in zip("xyz", points.T, strict=False)}


def segments(starts: Floats, ends: Floats) -> Floats:
    """Separate lines as the points of one trace."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, starts.shape[1])


def titled(title: str, **axis: Any) -> Spec:
    """An axis with a title."""
    return {"title": {"text": title}, **axis}


def ticks(labels: Sequence[str]) -> Spec:
    """One label for each of 0, 1, 2..."""
    return {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": list(labels)}


def listing(labels: Sequence[str], **axis: Any) -> Spec:
    """A y axis with one label for each of 0, 1, 2..., from the top down."""
    still = {"showgrid": False, "zeroline": False, "fixedrange": True}
    return ticks(labels) | {"range": [len(labels) - 0.5, -0.5]} | still | axis


def axis_suffix(panel: int) -> str:
    """Plotly calls the axes of panels 0, 1, 2... x, x2, x3..."""
    return str(panel + 1) if panel else ""


def xyz(vector: Floats) -> Spec:
    return dict(zip("xyz", vector.tolist(), strict=True))


def axis_margins(canvas: Canvas, left: float | None = None, top: float = 8, right: float = 8) -> Spec:
    """Room for ticks and titles. Plotly would make room itself, but only by drawing the whole chart again."""
    return {"l": left or 4 * canvas.font + 25, "r": right, "t": top, "b": 3 * canvas.font + 28}


def legend_room(canvas: Canvas, lines: float = 1) -> float:
    """The top margin that a `TOP_LEGEND` of so many lines needs."""
    return 13 + (1.3 * canvas.font + 12) * lines


def label_room(canvas: Canvas, labels: Sequence[str]) -> float:
    """The left margin that a `listing` of these labels needs."""
    lines = [line for label in labels for line in re.sub("</?b>", "", label).split("<br>")]
    return canvas.font * max(map(ems, lines)) + 24


def equal_units(x: Spec, y: Spec) -> Spec:
    """Two axes with one unit. The plot gives way, not the ranges, which Plotly would widen at every resize."""
    return {"xaxis": x | {"constrain": "domain"}, "yaxis": y | {"constrain": "domain", "scaleanchor": "x"}}


def component_title(result: Result, view: View, component: int) -> str:
    """'PC1 (73.0%)'."""
    return f"{text(view.title(component), 34)} ({percent(result.share_of([component]), 1)})"


def translucent(colour: str, alpha: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{alpha})"


IN_PLOT = {"xref": "x domain", "yref": "y domain"}
"""Moves a footnote along with a plot that has given way to equal units."""


def footnote(lines: list[str], canvas: Canvas) -> Spec:
    """What a reader must know about a chart, in its lower left corner, so that it travels with every export."""
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xanchor": "left", "yanchor": "bottom"}
    font = {"size": canvas.font - 2}
    return {"text": "<br>".join(lines), "showarrow": False, "align": "left", "font": font, "opacity": 0.8, **place}
