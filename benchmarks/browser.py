"""The app in Chromium beside the plain app, from the action to the finished drawing."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.driving import EIGENLENS, chromium, serving, settle
from benchmarks.inputs import table_file, title
from benchmarks.measuring import REPEATS, duration, peak_megabytes, table, versus

SHAPES = [(150, 4), (100_000, 100), (200, 20_000), (1_000_000, 20)]
PLAIN = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("plain_app.py"))]
PLAIN += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--browser.serverAddress=localhost"]
PATIENCE = 30
STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")


def run() -> None:
    heads = ["table", "upload", "change k", "change scaling", "peak memory", "launch"]
    with chromium() as browser:
        table("In the browser: Eigenlens / plain app", heads, _rows(browser))


def timed(page: Page, action: Callable[[], object], patience: float = PATIENCE) -> float:
    """Seconds until the action's drawing is finished; infinite if it is not within `patience`."""
    page.evaluate(STOPWATCH, patience)
    action()
    elapsed: float | None = page.evaluate("window.stopwatch")
    return math.inf if elapsed is None else elapsed


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(600_000)
    return page


def timed_upload(page: Page, path: Path, patience: float = PATIENCE) -> float:
    return timed(page, lambda: page.set_input_files("[data-testid=stSidebar] input[type=file]", path), patience)


def _rows(browser: Browser) -> Iterator[list[str]]:
    for shape in SHAPES:
        path, ours = table_file(shape, "grouped"), []
        plain: list[tuple[float, ...]] = []
        for _ in range(REPEATS):
            ours.append(_visit(browser, path, plain=False))
            if not plain or math.isfinite(plain[0][0]):
                plain.append(_visit(browser, path, plain=True))
        *controls, memory, launch = (
            (median(mine), median(theirs))
            for mine, theirs in zip(zip(*ours, strict=True), zip(*plain, strict=True), strict=True)
        )
        cells = [versus(*pair) if math.isfinite(pair[1]) else f"{duration(pair[0])} / none" for pair in controls]
        megabytes = f"{memory[0]:,.0f} / {memory[1]:,.0f} MB = **{memory[0] / memory[1]:.0%}**"
        yield [title(shape), *cells, megabytes, versus(*launch)]


def _visit(browser: Browser, path: Path, plain: bool) -> tuple[float, ...]:
    """On a fresh server: upload, k, scaling, peak memory, and launch to our first picture or the plain uploader."""
    page, start = new_page(browser), time.perf_counter()
    with serving(PLAIN if plain else EIGENLENS, cwd=Path(__file__).parent) as server:
        page.goto(server.url)
        page.wait_for_selector("[data-testid=stFileUploaderDropzone]" if plain else ".scatterlayer .point")
        launch = time.perf_counter() - start
        settle(page)
        upload = timed_upload(page, path)
        k = scaling = math.inf
        if math.isfinite(upload):
            k = timed(page, page.get_by_test_id("stNumberInputStepUp").click)
            if not plain:
                page.get_by_role("combobox", name="Scaling").click()
            control = page.get_by_text("Standardize") if plain else page.get_by_role("option", name="center")
            scaling = timed(page, control.click)
        memory = peak_megabytes(server.pid)
    page.context.close()
    return upload, k, scaling, memory, launch
