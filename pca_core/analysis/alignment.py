"""Keeping the picture the same way round from one fit to the next."""

import numpy as np

from pca_core.result import Result

COMPONENTS = 10
ROWS = 1000
RELATED = 0.3
"""Below this correlation a component is a different one, and the sign rule stands."""


def aligned_flips(result: Result, previous: Result) -> tuple[int, ...]:
    """The flips under which each leading component of `result` runs the way it did in `previous`.

    Both must be fits of the same rows. Scores are compared, since the variables may have changed.
    """
    here = np.arange(0, len(result.rows), max(1, len(result.rows) // ROWS))
    there = np.searchsorted(previous.rows, result.rows[here]).clip(max=len(previous.rows) - 1)
    shared = previous.rows[there] == result.rows[here]
    if shared.sum() < 2:
        return ()
    numbers = range(1, min(result.model.rank, previous.model.rank, COMPONENTS) + 1)
    new = result.decomposition.prepared(here[shared]) @ result.model.vectors[:, : len(numbers)]
    old = previous.decomposition.prepared(there[shared]) @ previous.model.axes(numbers)
    new, old = new - new.mean(axis=0), old - old.mean(axis=0)
    opposed = (new * old).sum(axis=0) < -RELATED * np.linalg.norm(new, axis=0) * np.linalg.norm(old, axis=0)
    return tuple(number for number, flip in zip(numbers, opposed, strict=True) if flip)
