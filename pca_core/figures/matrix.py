"""Every pair of the first components."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import plotly.graph_objects as go

from pca_core.errors import DataError
from pca_core.figures.cloud import Cloud, Rows
from pca_core.figures.plane import marker_kind
from pca_core.figures.theme import (
    FAINT,
    MUTED,
    SCREEN,
    Canvas,
    Spec,
    axis_suffix,
    component_title,
    figure,
    footnote,
    titled,
)
from pca_core.plain import with_choices
from pca_core.result import Result
from pca_core.view import View

COMPONENTS = 4
POINT_BUDGET, SAMPLE = 3000, 600
GAP = 0.012


def scatter_matrix(
    result: Result, view: View | None = None, canvas: Canvas = SCREEN, selected: Rows = (), **choices: Any
) -> go.Figure:
    """The lower triangle of pairs. Each panel is stretched to its own range."""
    view, count = with_choices(view or View(), choices), min(COMPONENTS, result.model.rank)
    if count < 2:
        raise DataError("A scatter matrix needs two components, and this data has only one. Use 2D.")
    cloud = Cloud(result, replace(view, arrows=False), range(1, count + 1), canvas, selected, POINT_BUDGET, SAMPLE)
    pairs = list(combinations(range(count), 2))
    kind, size = marker_kind(len(cloud.rows) * len(pairs), canvas), max(3, 0.6 * cloud.size)
    traces: list[Spec] = []
    axes: Spec = {}
    frames = []
    for x, y in pairs:
        panel = {"xaxis": f"x{axis_suffix(x)}", "yaxis": f"y{axis_suffix(y - 1)}"}
        whole = {"xref": f"{panel['xaxis']} domain", "yref": f"{panel['yaxis']} domain"}
        frames.append(
            whole | {"type": "rect", "x0": 0, "x1": 1, "y0": 0, "y1": 1, "line": {"color": MUTED, "width": 1}}
        )
        traces += [trace | panel for trace in cloud.traces(kind, (x, y), size, legend=(x, y) == (0, 1))]
    for at in range(count - 1):
        start, end = at / (count - 1), (at + 1) / (count - 1) - GAP
        look: Spec = {"showgrid": False, "zeroline": True, "zerolinecolor": FAINT, "nticks": 5}
        across, up = (component_title(result, view, at + step) for step in (1, 2))
        axes[f"xaxis{axis_suffix(at)}"] = titled(
            across, domain=[start, end], anchor=f"y{axis_suffix(count - 2)}", **look
        )
        axes[f"yaxis{axis_suffix(at)}"] = titled(up, domain=[1 - end, 1 - start], anchor="x", **look)
    notes = [line for note in cloud.notes() for line in note.split("; ")] + ["Each panel has its own units"]
    corner = {"x": 1, "y": 1, "xanchor": "right", "yanchor": "top", "align": "right"}
    return figure(
        traces, canvas, shapes=frames, annotations=[footnote(notes, canvas) | corner], **axes, **cloud.layout()
    )
