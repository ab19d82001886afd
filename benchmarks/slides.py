"""Turning to each Learn step and each scene, on every sample."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.browser import new_page, timed
from benchmarks.driving import chromium, serving, settle
from benchmarks.measuring import REPEATS, duration, table
from pca_core.samples import SAMPLES

READING_TIME = 3000
"""Milliseconds on the first slide, in which the page sets up WebGL and the server loads scikit-learn."""


def run() -> None:
    heads = ["sample", "slides", "median", "slowest slide", "slowest single turn"]
    with serving() as server:
        table("Turning a slide", heads, _rows(server.url))


def _rows(url: str) -> Iterator[list[str]]:
    for sample in SAMPLES:
        for screen in "learn", "present":
            visits = [_visit(f"{url}/{screen}?sample={sample}") for _ in range(REPEATS)]
            typical = {slide: median(visit[slide] for visit in visits) for slide in visits[0]}
            slowest = max(typical, key=typical.__getitem__)
            cells = duration(median(typical.values())), f"{duration(typical[slowest])} (no. {slowest})"
            yield [sample, screen.title(), *cells, duration(max(max(visit.values()) for visit in visits))]


def _visit(address: str) -> dict[int, float]:
    """The first turn to each slide, in a new browser: one that has drawn before has its shaders compiled."""
    with chromium() as browser:
        page, times = new_page(browser), dict[int, float]()
        page.goto(address)
        page.wait_for_selector(".js-plotly-plot")
        settle(page)
        page.wait_for_timeout(READING_TIME)
        while page.get_by_role("button", name="Next").is_enabled():
            times[len(times) + 2] = timed(page, partial(page.keyboard.press, "PageDown"))
    return times
