"""Wording that several screens share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pages.shell.text import plain
from pca_core.dataset import Positions
from pca_core.phrases import counted, listed, shortened
from pca_core.result import Result

DISTANCE_TITLES = {"t2": "T²", "q": "Q", "beyond_t2": "Beyond T² limit", "beyond_q": "Beyond Q limit"}
SETS_K = ":gray[· click to set k]"
LOADING = "A loading is a variable's weight in a component: eigenvector × √eigenvalue."


def bullets(sentences: Iterable[str]) -> str:
    """A Markdown list of literal text."""
    return "\n".join(f"- {plain(sentence)}" for sentence in sentences)


def same_columns(inputs: Sequence[str]) -> str:
    """What a file of new rows must have, as Markdown."""
    names = listed([shortened(name, 40) for name in inputs], 5)
    return f"the same {counted(len(inputs), 'column')}, in any order: {plain(names)}"


def row_options(result: Result, rows: Positions | Sequence[int]) -> list[str]:
    """The rows' names for a select box, which tells its options apart by their text."""
    names = result.row_names(rows)
    counts = Counter(names)
    return [f"{name} (row {row + 1})" if counts[name] > 1 else name for name, row in zip(names, rows, strict=True)]
