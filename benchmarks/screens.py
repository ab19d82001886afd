"""Every screen, export and subcommand, on small, tall, wide, messy and Excel inputs, and at ten times the size."""

import math
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

import pca_core
from benchmarks.browser import new_page, timed, timed_upload
from benchmarks.driving import chromium, serving, settle
from benchmarks.inputs import Shape, table_file, title
from benchmarks.library import EIGENLENS
from benchmarks.measuring import command, duration, seconds, table
from pca_core.export.bundle import files, in_memory
from pca_core.export.saved import save

INPUTS: list[tuple[Shape, str]] = [
    ((150, 4), "grouped"),
    ((100_000, 100), "grouped"),
    ((200, 20_000), "grouped"),
    ((100_000, 100), "messy"),
    ((20_000, 50), "excel"),
    ((1_000_000, 100), "grouped"),
    ((200, 200_000), "grouped"),
]
HEADS = ["", *(title(shape) + ("" if kind == "grouped" else f" {kind}") for shape, kind in INPUTS)]
PARTS = {
    "Data": ["Columns", "Missing values", "Transforms", "Correlations"],
    "Components": ["Circle", "Contributions", "Other columns"],
    "Checks": ["How many components", "Outliers", "Stability", "Other scalings"],
    "Learn": [],
    "Apply": [],
    "Export": ["Charts"],
    "Present": [],
}
SLIDES = {"Learn": 9, "Present": 6}
PATIENCE = 60


def screens() -> None:
    with chromium() as browser:
        columns = []
        for shape, kind in INPUTS:
            page = new_page(browser)
            with serving() as server:
                page.goto(server.url)
                page.wait_for_selector(".scatterlayer .point")
                settle(page)
                columns.append(dict(_tour(page, table_file(shape, kind))))
            page.context.close()
    _print("Screens in the browser, on first opening", columns)


def exports() -> None:
    _print("Exports and subcommands", [dict(_exports(table_file(shape, kind))) for shape, kind in INPUTS])


def _print(heading: str, columns: list[dict[str, float]]) -> None:
    cells = ([name, *(duration(column.get(name, math.inf)) for column in columns)] for name in columns[0])
    table(heading, HEADS, cells)


def _tour(page: Page, path: Path) -> Iterator[tuple[str, float]]:
    def clicking(text: str) -> float:
        return timed(page, page.get_by_text(text, exact=True).locator("visible=true").first.click, PATIENCE)

    yield "Explore: upload", timed_upload(page, path, PATIENCE)
    yield "Explore: 3D", clicking("3D")
    yield "Explore: matrix", clicking("Matrix")
    for screen, parts in PARTS.items():
        yield screen, clicking(screen)
        yield from ((f"{screen}: {part.lower()}", clicking(part)) for part in parts)
        if screen in SLIDES:
            turn = partial(page.keyboard.press, "PageDown")
            steps = [timed(page, turn, PATIENCE) for _ in range(SLIDES[screen])]
            yield from ((f"{screen}: median step", median(steps)), (f"{screen}: slowest step", max(steps)))


def _exports(path: Path) -> Iterator[tuple[str, float]]:
    result = pca_core.fit(pca_core.read(path))
    for name, write in files(result, pca_core.View(), partial(save, result, path)).items():
        if name in ("scores.csv", "reconstruction.csv", "results.xlsx", "report.html", "analysis.json", "reproduce.py"):
            yield name, seconds(partial(in_memory, write))
    with tempfile.TemporaryDirectory() as folder:
        yield "eigenlens fit", command(EIGENLENS, "fit", path, "--quiet").seconds
        yield "eigenlens fit --out", command(EIGENLENS, "fit", path, "--quiet", "--out", folder).seconds
        yield "eigenlens project", command(EIGENLENS, "project", Path(folder, "analysis.json"), path, "--quiet").seconds
