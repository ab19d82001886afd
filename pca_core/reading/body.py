"""The rows of a text table, parsed block by block into one array."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

import numpy as np
import polars as pl

from pca_core import limits
from pca_core.reading.block import BlockParser, Rows
from pca_core.reading.records import RowError
from pca_core.reading.tally import Tally

_THREADS = min((os.cpu_count() or 1) + 1, 4)


def parse_body(blocks: Iterable[bytes], parser: BlockParser, first_row: int, expected: int) -> Rows:
    """The array is reserved for the expected rows, but takes memory only as it fills."""
    columns = len(parser.numeric)
    whole = Rows(np.empty((expected, columns)), {}, Tally.empty(parser.width), 0)
    text: list[dict[int, pl.Series]] = []
    words, dropped, done = [whole.words], [whole.dropped], 0
    try:
        for part in _in_order(parser, blocks):
            end = done + len(part.numbers)
            limits.check_shape(end, parser.width)
            if end > len(whole.numbers):
                limits.check_memory(2 * end * columns)
                whole.numbers.resize((end + end // 8, columns), refcheck=False)
            whole.numbers[done:end] = part.numbers
            text.append(part.text)
            if len(part.words):
                words.append(part.words.with_columns(pl.col("row") + done))
            dropped.append(part.dropped + whole.records)
            _add_counts(whole, part)
            done = end
    except RowError as error:
        raise RowError(first_row + whole.records + error.row, error.fault) from None
    whole.numbers = whole.numbers[:done]
    whole.text = {at: pl.concat([part[at] for part in text]) for at in parser.text if text}
    whole.words, whole.dropped = pl.concat(words), np.concatenate(dropped)
    return whole


def _add_counts(whole: Rows, part: Rows) -> None:
    whole.tally.add(slice(None), part.tally)
    whole.remarks += [whole.records + at for at in part.remarks]
    whole.short += [whole.records + at for at in part.short]
    whole.examples = part.examples | whole.examples
    whole.widest = max(whole.widest, part.widest)
    whole.records += part.records


def _in_order(parser: Callable[[bytes], Rows], blocks: Iterable[bytes]) -> Iterator[Rows]:
    """A few blocks at a time, so that reading, parsing and copying overlap."""
    remaining = filter(None, blocks)
    start = [block for block in (next(remaining, b""), next(remaining, b"")) if block]
    if len(start) < 2:
        yield from map(parser, start)
        return
    with ThreadPoolExecutor(_THREADS) as pool:
        running: deque[Future[Rows]] = deque()
        for block in chain((start.pop(0) for _ in range(2)), remaining):
            running.append(pool.submit(parser, block))
            if len(running) >= _THREADS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
