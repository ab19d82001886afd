"""Showing that work is under way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from pca_core.progress import Progress

QUIET_SECONDS = 0.4


@contextmanager
def working(message: str) -> Iterator[Progress]:
    """A spinner, and a bar if the work reports its progress. Quick work shows neither.

    `message` must be unique within a run. A report is also the moment at which a newer click can interrupt the work.
    """
    box, shown = st.container(key=f"working {message}"), time.monotonic()
    bar = box.empty()

    def report(task: str, done: float) -> None:
        nonlocal shown
        if time.monotonic() - shown > QUIET_SECONDS:
            bar.progress(min(max(done, 0.0), 1.0), task)
            shown = time.monotonic()

    try:
        with box.spinner(message):
            yield report
    finally:
        bar.empty()
