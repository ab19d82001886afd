"""Which rows a chart draws when there are too many."""

from collections.abc import Sequence

import numpy as np

from pca_core.analysis.grouping import Groups
from pca_core.analysis.resampling import some
from pca_core.dataset import Floats, Positions

EXTREMES = 25
SMALL_GROUP = 50


def telling_sample(
    scores: Floats, rows: Positions, groupings: Sequence[Groups], selected: Positions, budget: int
) -> Positions:
    """Positions in `rows`: a seeded sample, each axis's extremes, the small groups and a small selection."""
    parts = [some(len(rows), budget)]
    for column in scores.T:
        # The sample's own extremes bound the true ones, which spares sorting every row.
        low, high = np.sort(column[parts[0]])[[EXTREMES, -EXTREMES]]
        far = np.flatnonzero((column <= low) | (column >= high))
        parts.append(far[np.argsort(column[far])[np.r_[:EXTREMES, -EXTREMES:0]]])
    for groups in groupings:
        is_small = np.append(groups.sizes <= max(SMALL_GROUP, len(rows) // budget * 5), False)
        small = np.flatnonzero(is_small[groups.codes[rows]])
        parts.append(small[:: len(small) // budget + 1])
    if 0 < len(selected) <= SMALL_GROUP:
        parts.append(np.flatnonzero(np.isin(rows, selected)))
    return np.unique(np.concatenate(parts))
