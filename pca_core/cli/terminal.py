"""Writing to a terminal: users' text made harmless, and progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pca_core.progress import Progress, silent

QUIET_SECONDS = 2.0
"""Work that ends sooner reports nothing."""
TERMINAL_SECONDS, LOG_SECONDS = 0.1, 5.0
"""Between reports: a terminal's line is overwritten, where a log gains one each time."""


def printable(line: str) -> str:
    """A column name must not be able to steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in line)


def tell(message: str) -> None:
    print(printable(f"eigenlens: {message}"), file=sys.stderr)


@contextmanager
def reporting(quiet: bool) -> Iterator[Progress]:
    live, due, width = sys.stderr.isatty(), time.monotonic() + QUIET_SECONDS, 0

    def report(task: str, done: float) -> None:
        nonlocal due, width
        if time.monotonic() < due or done >= 1:
            return
        line = f"{task}: {done:.0%}" if done else f"{task}..."
        print(f"\r{line:<{width}}" if live else line, end="" if live else "\n", file=sys.stderr, flush=True)
        due, width = time.monotonic() + (TERMINAL_SECONDS if live else LOG_SECONDS), len(line)

    try:
        yield silent if quiet else report
    finally:
        if live and width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
