"""Dividing a lesson's picture into panels, with margins that spare Plotly drawing it twice."""

from collections.abc import Sequence
from typing import NamedTuple

from pca_core.figures.theme import Canvas, Spec, axis_margins, axis_suffix, label_room


class Panel(NamedTuple):
    """A part of the figure, in shares of its width and height."""

    number: int
    across: tuple[float, float]
    up: tuple[float, float] = (0, 1)

    @property
    def x(self) -> str:
        return f"x{axis_suffix(self.number)}"

    @property
    def y(self) -> str:
        return f"y{axis_suffix(self.number)}"

    def axes(self, x: Spec, y: Spec) -> Spec:
        """Layout that puts these two axes here."""
        suffix, y = axis_suffix(self.number), y | ({"scaleanchor": self.x} if "scaleanchor" in y else {})
        return {
            f"xaxis{suffix}": x | {"domain": list(self.across), "anchor": self.y},
            f"yaxis{suffix}": y | {"domain": list(self.up), "anchor": self.x},
        }

    def holding(self, *traces: Spec) -> list[Spec]:
        return [trace | {"xaxis": self.x, "yaxis": self.y} for trace in traces]

    def heading(self, words: str, canvas: Canvas) -> Spec:
        place = {"x": sum(self.across) / 2, "y": self.up[1], "xanchor": "center", "yanchor": "bottom"}
        font = {"size": canvas.font}
        return {"text": words, "showarrow": False, "font": font, "xref": "paper", "yref": "paper", **place}


def two(canvas: Canvas, end: float, start: float) -> tuple[Panel, Panel]:
    """Side by side, with a gap from `end` to `start`; on a phone, beneath each other."""
    if canvas.upright:
        return Panel(0, (0, 1), (0.57, 1)), Panel(1, (0, 1), (0, 0.41))
    return Panel(0, (0, end)), Panel(1, (start, 1))


def two_with_playback(canvas: Canvas, end: float, start: float) -> tuple[Panel, Panel]:
    """As `two`, with the upper right corner left free for buttons and a slider."""
    top = below_playback(canvas)
    if canvas.upright:
        return Panel(0, (0, 1), (0.4, top)), Panel(1, (0, 1), (0, 0.26))
    return Panel(0, (0, end)), Panel(1, (start, 1), (0, top))


def below_playback(canvas: Canvas) -> float:
    return max(0.4, 1 - (3 * canvas.font + 60) / max(canvas.height - 5 * canvas.font, 1))


def grid(count: int, across: int, gap: float) -> list[Panel]:
    """Up to two lines of panels, with this share of the height between them."""
    height = 1.0 if count <= across else (1 - gap) / 2
    places = (divmod(at, across) for at in range(count))
    return [
        Panel(at, ((column + 0.04) / across, (column + 0.96) / across), (0, height) if row else (1 - height, 1))
        for at, (row, column) in enumerate(places)
    ]


def margins(canvas: Canvas, labels: Sequence[str] = (), right: float = 8) -> Spec:
    """Room for headings, and for titled axes or, on the left, for these labels."""
    return axis_margins(canvas, label_room(canvas, labels) if labels else None, 1.8 * canvas.font, right)
