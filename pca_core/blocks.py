"""Walking a large matrix in pieces that stay in the processor's cache."""

from collections.abc import Iterator

CACHE_CELLS = 1 << 17


def blocks(length: int, width: int, at_least: int = 16) -> Iterator[slice]:
    """Slices that cover `length` rows of `width` cells each."""
    step = max(CACHE_CELLS // max(width, 1), at_least)
    return (slice(start, min(start + step, length)) for start in range(0, length, step))
