"""From a recipe's `k` to a count of components."""

import numpy as np

from pca_core.dataset import Floats
from pca_core.phrases import counted

DEFAULT_SHARE = 0.8
DEFAULT_K_RANGE = (2, 10)
ROUNDING = 1e-12
"""By this much a sum of shares may fall short of the one that it reaches."""


def enough_for(share: float, ratios: Floats) -> int:
    """The fewest components that keep this share of the variance; one more than `ratios` has if they all fall short."""
    return int(np.searchsorted(np.cumsum(ratios), share - ROUNDING)) + 1


def choose_k(asked: int | float | None, ratios: Floats) -> tuple[int, tuple[str, ...]]:
    """The count that a recipe's `k` stands for, and a notice if it is not what was asked."""
    rank = int(np.count_nonzero(ratios))
    if isinstance(asked, int):
        notice = f"k is {rank}, not {asked}: the data has only {counted(rank, 'component')} with any variance."
        return min(asked, rank), (notice,) if asked > rank else ()
    enough = enough_for(asked or DEFAULT_SHARE, ratios)
    if asked is not None:
        return min(enough, rank), ()
    least, most = DEFAULT_K_RANGE
    k = min(max(enough, least), most, rank)
    notice = f"By default k stops at {k}, short of {DEFAULT_SHARE:.0%} of the variance."
    return k, (notice,) if enough > most == k else ()


def components_needed(asked: int | float | None, ratios: Floats, dimensions: int) -> int:
    """How many components to compute for this k; more than `ratios` has only if those are a part of `dimensions`."""
    if asked is None or ratios[-1] == 0:
        return 0
    if isinstance(asked, int):
        return min(asked, dimensions)
    short = asked - ROUNDING - ratios.sum()
    return int(min(len(ratios) + max(len(ratios), short / ratios[-1]), dimensions)) if short > 0 else 0
