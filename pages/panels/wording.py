"""Wording that several screens share."""

from collections.abc import Iterable, Sequence

from pages.shell.text import plain
from pca_core.phrases import counted, listed, shortened

DISTANCE_TITLES = {"t2": "T²", "q": "Q", "beyond_t2": "Beyond T² limit", "beyond_q": "Beyond Q limit"}


def bullets(sentences: Iterable[str]) -> str:
    """A Markdown list of literal text."""
    return "\n".join(f"- {plain(sentence)}" for sentence in sentences)


def same_columns(inputs: Sequence[str]) -> str:
    """What a file of new rows must have, as Markdown."""
    names = listed([shortened(name, 40) for name in inputs], 5)
    return f"the same {counted(len(inputs), 'column')}, in any order: {plain(names)}"
