"""The rows that a projection draws, and their traces: the same in 2D, 3D and the scatter matrix."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from pca_core.analysis.grouping import (
    Groups,
    Measure,
    coloured_by,
    groups_of,
    has_column,
)
from pca_core.dataset import Floats, Mask, Positions
from pca_core.figures.colouring import Key, colour_axis, colour_key, shape_key
from pca_core.figures.theme import (
    ACCENT,
    GREY,
    SIDE_LEGEND,
    TOP_LEGEND,
    Canvas,
    Spec,
    axis_margins,
    coordinates,
    ems,
    legend_room,
    text,
)
from pca_core.figures.thinning import telling_sample
from pca_core.phrases import counted
from pca_core.result import Result
from pca_core.view import View

POINT_BUDGET = 10_000
"""Beyond this many rows a chart draws a seeded sample, the extremes and the small groups."""
FEW_ROWS = 50
"""Up to this many named rows are labelled unasked; half as many beside arrows or in 3D."""
MOST_EXTREME = 10
DENSE = 3000

Rows = Positions | Sequence[int]


class Cloud:
    """`rows` are the dataset's rows that are drawn, and `points` their scores. Each trace's `customdata` is row + 1.

    Up to `budget` rows are all drawn. Of more, `sample` are, or as many as the budget.
    """

    def __init__(
        self,
        result: Result,
        view: View,
        axes: Sequence[int],
        canvas: Canvas,
        selected: Rows = (),
        budget: int = POINT_BUDGET,
        sample: int | None = None,
    ) -> None:
        self.result, self.view, self.axes, self.canvas = result, view, axes, canvas
        by = coloured_by(result, view)
        self.colours = colour_key(by) if isinstance(by, Groups) else None
        self.measure = by if isinstance(by, Measure) else None
        self.shapes = shape_key(groups_of(result, view, view.shape)) if has_column(result, view, view.shape) else None

        self.scores = result.score_values(axes)
        """Of every fitted row, drawn or not."""
        selected = np.asarray(selected, dtype=np.intp)
        drawn = np.arange(len(self.scores))
        if len(drawn) > budget:
            groups = [key.groups for key in (self.colours, self.shapes) if key]
            drawn = telling_sample(self.scores, result.rows, groups, selected, sample or budget)
        excluded, excluded_scores = result.excluded_scores(axes)
        thinned = slice(None, None, len(excluded) // budget + 1)
        self.rows = np.concatenate([result.rows[drawn], excluded[thinned]])
        self.points = np.vstack([self.scores[drawn], excluded_scores[thinned]])
        self.excluded = np.arange(len(self.rows)) >= len(drawn)
        self.filled = np.pad(result.decomposition.complete.filled[drawn], (0, len(self.rows) - len(drawn)))
        self.selected = np.isin(self.rows, selected)
        self.sampled = len(drawn) < len(self.scores)

    @cached_property
    def size(self) -> float:
        """Of a marker in 2D: smaller as the points get denser."""
        return float(np.clip(30 / len(self.rows) ** 0.24, 3.2, 13)) * self.canvas.zoom

    @property
    def _rims(self) -> bool:
        """In a dense 3D cloud they would hide the colours."""
        return len(self.axes) != 3 or len(self.rows) <= DENSE

    def notes(self) -> list[str]:
        notes = []
        if self.sampled:
            drawn, fitted = (~self.excluded).sum(), len(self.scores)
            notes.append(f"{drawn:,} of {fitted:,} rows drawn (a sample, extremes, small groups); all are in the fit")
        hollow = f"Hollow: {counted(len(self.result.recipe.excluded_rows), 'excluded row')}"
        marks = [hollow] * bool(self.excluded.any())
        filled = "Grey rim: has filled-in cells" if self._rims else "Rows with filled-in cells are marked in 2D only"
        marks += [filled] * bool(self.filled.any())
        return notes + ([" · ".join(marks)] if marks else [])

    def margin(self) -> Spec:
        """Room for 2D axes, and for the legend and colour bar."""
        font, widths = self.canvas.font, self._entry_widths
        if self._legend_beside:
            title = font * ems(self.layout()["legend"].get("title", {}).get("text", ""))
            return axis_margins(self.canvas, right=max([title, *widths]) + 1.5 * font)
        top = legend_room(self.canvas, self._legend_lines) if widths else 8
        bar = (9.5 if self.measure.dates else 7) * font if self.measure else 8
        return axis_margins(self.canvas, top=top, right=bar)

    @cached_property
    def _entry_widths(self) -> list[float]:
        keys = filter(None, [self.colours, self.shapes])
        entries = [self._entry(key, at) for key in keys for at in np.unique(key.entry[self.rows])]
        return [44 + self.canvas.font * ems(entry["name"]) for entry in entries]

    @cached_property
    def _legend_lines(self) -> float:
        """Above the plot. Plotly clips a wrapped legend that has its title beside it, so then that takes a line too."""
        widths, room = self._entry_widths, self.canvas.width - 6 * self.canvas.font
        title = self.canvas.font * ems(text(self.colours.groups.column, 20)) if self.colours else 0
        if title + sum(widths) <= room or not widths:
            return 1
        return 0.7 * bool(title) + (1 if sum(widths) <= room else -(-len(widths) // max(room // max(widths), 1)))

    def layout(self) -> Spec:
        """The legend and colour bar."""
        font, beside = {"size": self.canvas.font}, self._legend_beside
        legend = (SIDE_LEGEND if beside else TOP_LEGEND) | {"itemsizing": "constant"}
        if self.colours:
            title = f"{text(self.colours.groups.column, 20)} "
            side = "top" if beside or self._legend_lines > 1 else "left"
            legend["title"] = {"text": title, "font": font, "side": side}
        layout: Spec = {"legend": legend, "showlegend": bool(self.colours or self.shapes)}
        return layout | ({"coloraxis": colour_axis(self.measure, self.canvas)} if self.measure else {})

    @property
    def _legend_beside(self) -> bool:
        return self.canvas.wide and not self.measure  # a colour bar takes that side

    def traces(self, kind: str, columns: Sequence[int], size: float, legend: bool = True) -> list[Spec]:
        """Marker traces of Plotly type `kind` on these columns of `points`, and the legend's entries."""
        batches = self._batches()
        traces = [self._trace(kind, columns, size, at) for at in batches]
        varied = self.view.arrows or self.shapes or (self.filled | self.excluded | self.selected).any()
        if legend and self.colours and not varied:
            # Each colour has one trace, which can be its own entry. In 3D even an empty trace is slow to set up.
            for trace, at in zip(traces, batches, strict=True):
                entry = int(self.colours.entry[self.rows[at[0]]])
                trace |= {"name": self._entry(self.colours, entry)["name"], "showlegend": True, "legendrank": entry}
            return traces
        return traces + (list(self._legend(kind)) if legend else [])

    def labelled(self) -> Positions:
        """Positions in `rows` that get their label written out, the most extreme first."""
        choice, named = self.view.labels, self.result.label is not None or self.result.dataset.index is not None
        order = np.argsort(-np.linalg.norm(self.points / self.scores.std(axis=0), axis=1), kind="stable")
        few = FEW_ROWS // 2 if self.view.arrows or len(self.axes) > 2 or self.selected.any() else FEW_ROWS
        if choice == "all" or (choice == "auto" and named and len(order) <= few):
            return order
        if choice == "selected" or (choice == "auto" and self.selected.sum() <= MOST_EXTREME):
            return order[self.selected[order]]
        return order[: MOST_EXTREME if choice == "extreme" else 0]

    def group_scores(self) -> Iterator[tuple[str, str, Floats]]:
        """Name, colour and the scores of all fitted rows, for each group that has a colour of its own."""
        if self.colours is None:
            yield "all rows", ACCENT, self.scores
            return
        entry = self.colours.entry[self.result.rows]
        for at in range(self.colours.own):
            if (members := entry == at).any():
                yield self.colours.names[at], self.colours.styles[at], self.scores[members]

    def _batches(self) -> list[Positions]:
        """Points that look alike, with those that have no colour of their own underneath."""
        looks = [self.filled, self.excluded, self.selected]
        looks += [key.entry[self.rows] for key in (self.shapes, self.colours) if key]
        looks.append(~self._grey)
        look = np.ravel_multi_index([np.asarray(part, dtype=np.intp) for part in looks[::-1]], [16] * len(looks))
        return [np.flatnonzero(look == value) for value in np.unique(look)]

    @cached_property
    def _grey(self) -> Mask:
        if self.colours:
            return np.asarray(self.colours.entry[self.rows] == self.colours.own)
        return ~np.isfinite(self.measure.values[self.rows]) if self.measure else np.zeros(len(self.rows), bool)

    def _opacity(self, kind: str) -> float:
        """Lower where points are dense, or would hide arrows. Translucent 3D takes twice as long to draw."""
        if self.view.arrows:
            return float(np.interp(len(self.rows), [100, 2000], [0.7, 0.25]))
        return 0.6 if len(self.rows) >= DENSE else 1 if kind == "scatter3d" else 0.85

    def _trace(self, kind: str, columns: Sequence[int], size: float, at: Positions) -> Spec:
        first, rows = at[0], self.rows[at]
        symbol = self.shapes.styles[self.shapes.entry[rows[0]]] if self.shapes else "circle"
        faded = self.selected.any() and not self.selected[first]
        opacity = min(0.22 if faded else 0.45 if self._grey[first] else 1, self._opacity(kind))
        marker: Spec = {"size": size, "opacity": opacity, "line": {"width": 0}, "color": ACCENT, "symbol": symbol}
        trace: Spec = {"type": kind, "mode": "markers", "showlegend": False, "customdata": (rows + 1).astype(np.int32)}
        if self.colours:
            entry = self.colours.entry[rows[0]]
            marker["color"] = self.colours.styles[entry]
            trace |= {"name": text(self.colours.names[entry]), "legendgroup": f"colour {entry}"}
        elif self._grey[first]:
            marker["color"] = GREY
        elif self.measure:
            marker |= {"color": self.measure.values[rows], "coloraxis": "coloraxis"}
        if self.excluded[first]:
            marker |= {"symbol": f"{symbol}-open" if kind != "scatter3d" or len(symbol) > 5 else "circle-open"}
            marker |= {"line": {"width": 1.5}}
        elif self.filled[first] and self._rims:
            marker["line"] = {"width": min(1.6, size / 5), "color": "#6B7078"}
        if self.selected[first] and self.selected.sum() <= MOST_EXTREME:
            marker |= {"size": 1.6 * size, "opacity": 1}
        trace |= coordinates(self.points[at][:, columns])
        return trace | {"marker": marker} | self._hover(columns, at)

    def _hover(self, columns: Sequence[int], at: Positions) -> Spec:
        rows, texts, lines = self.rows[at], [], []
        if self.result.label is not None or self.result.dataset.index is not None:
            texts.append([f"<b>{text(name, 60)}</b>" for name in self.result.row_names(rows)])
        else:
            lines.append("<b>row %{customdata:d}</b>")
        shared = []
        for key in filter(None, [self.colours, self.shapes]):
            column, entry = text(key.groups.column), key.entry[rows[0]]
            if entry < key.own:
                shared.append(f"{column}: {text(key.names[entry], 60)}")
            else:
                names = [*key.groups.names, "(none)"]
                texts.append([f"{column}: {text(names[code], 60)}" for code in key.groups.codes[rows]])
        if self.measure and not self.measure.dates and not self._grey[at[0]]:
            shared.append(f"{text(self.measure.column)}: %{{marker.color:.5~g}}")
        lines += ["%{hovertext}"] * bool(texts) + shared
        lines += [f"PC{self.axes[column]}: %{{{name}:.4~g}}" for name, column in zip("xyz", columns, strict=False)]
        lines += ["excluded from the fit"] * bool(self.excluded[at[0]])
        lines += ["has filled-in cells"] * bool(self.filled[at[0]])
        hover: Spec = {"hovertemplate": "<br>".join(lines) + "<extra></extra>"}
        return hover | ({"hovertext": ["<br>".join(parts) for parts in zip(*texts, strict=True)]} if texts else {})

    def _legend(self, kind: str) -> Iterator[Spec]:
        """Entries of their own, so that the legend is the same whatever is faded, hollow or shaped."""
        empty = {"type": kind.removesuffix("gl"), "mode": "markers", "x": [None], "y": [None], "hoverinfo": "skip"}
        empty |= {"z": [None]} if kind == "scatter3d" else {}
        for key in filter(None, [self.colours, self.shapes]):
            for entry in np.unique(key.entry[self.rows]):
                yield empty | self._entry(key, entry)

    def _entry(self, key: Key, entry: int) -> Spec:
        name = text(key.names[entry], 22)
        if key is self.colours:
            return {"name": name, "legendgroup": f"colour {entry}", "marker": {"color": key.styles[entry]}}
        return {
            "name": f"{text(key.groups.column, 14)}: {name}",
            "marker": {"color": GREY, "symbol": key.styles[entry]},
        }
