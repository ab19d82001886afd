"""Biplot arrows: the variables' loadings, all stretched by one factor so that their angles stay true."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats
from pca_core.phrases import number
from pca_core.result import Result

MOST_ARROWS = 13
COLOUR = "#D1495B"


class Arrows(NamedTuple):
    tips: Floats
    names: list[str]
    note: str


def arrows(result: Result, axes: Sequence[int], points: Floats) -> Arrows:
    """The longest arrows on these axes, the first reaching about as far as the points do."""
    loadings = result.loading_values(axes)
    lengths = np.linalg.norm(loadings, axis=1)
    longest = np.argsort(-lengths, kind="stable")[:MOST_ARROWS]
    distances = np.linalg.norm(points, axis=1)
    reach = max(np.quantile(distances, 0.97), distances.max() / 3)  # far rows set the plot's range
    factor = float(f"{0.9 * reach / lengths.max():.2g}")
    which = "" if len(longest) == len(lengths) else f", the {len(longest)} longest of {len(lengths):,}"
    names = [result.variables[at] for at in longest]
    return Arrows(loadings[longest] * factor, names, f"Arrows: loadings × {number(factor)}{which}")
