"""What a projection names: arrows, centroids and rows."""

from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats
from pca_core.figures import labels
from pca_core.figures.arrows import COLOUR, arrows
from pca_core.figures.cloud import Cloud
from pca_core.figures.theme import GREY, Spec, text

MOST_LABELS = 100


class Marks(NamedTuple):
    tips: Floats
    """Of the arrows."""
    positions: Floats
    """Of all that is named: arrows, then centroids, then rows."""
    names: list[str]
    traces: list[Spec]
    notes: list[str]
    unlabelled: int
    """Rows that were to be labelled but are beyond `MOST_LABELS`."""

    def annotations(self, cloud: Cloud, pixels: Floats, bounds: Floats) -> tuple[list[Spec], list[str]]:
        """The labels that find room, and all the notes that the chart needs."""
        placed = labels.annotations(self.positions, pixels, self.names, bounds, cloud.canvas, len(self.tips))
        for label in filter(None, placed[: len(self.tips)]):
            label["font"] |= {"color": COLOUR, "weight": 600}
            label |= {"arrowcolor": GREY} if "arrowcolor" in label else {}
        hidden = placed.count(None) + self.unlabelled
        remedy = "" if cloud.canvas.vector else ": hover for those"
        crowded = [f"No room for {hidden:,} of the labels{remedy}"] if hidden else []
        return [*filter(None, placed)], [*cloud.notes(), *self.notes, *crowded]


def marks(cloud: Cloud, kind: str, size: float) -> Marks:
    """`kind` and `size` are those of the cloud's own markers."""
    names: list[str] = []
    tips, notes, traces, centres = np.empty((0, len(cloud.axes))), [], [], []
    if cloud.view.arrows:
        tips, names, note = arrows(cloud.result, cloud.axes, cloud.points[~cloud.excluded])
        notes.append(note)
    for name, colour, scores in cloud.group_scores() if cloud.view.centroids else ():
        centres.append(scores.mean(axis=0))
        names.append(name)
        marker = {"symbol": "diamond", "size": 1.2 * size + 8, "color": colour, "line": {"width": 2, "color": "#333"}}
        trace: Spec = {"type": kind, "mode": "markers", "marker": marker, "showlegend": False, "hoverinfo": "text"}
        trace |= {axis: [value] for axis, value in zip("xyz", centres[-1].tolist(), strict=False)}
        traces.append(trace | {"hovertext": f"centre of {text(name)}"})
    wanted = cloud.labelled()
    rows = wanted[:MOST_LABELS]
    names += cloud.result.row_names(cloud.rows[rows])
    return Marks(tips, np.vstack([tips, *centres, cloud.points[rows]]), names, traces, notes, len(wanted) - len(rows))
