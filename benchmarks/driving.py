"""Starting servers and driving them with Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
CHROMIUM_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
EIGENLENS = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]

_IDLE = """() => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')].every(chart => chart.querySelector('.main-svg'))"""


class Server(NamedTuple):
    url: str
    pid: int


def find_chromium() -> str | None:
    """The EIGENLENS_CHROMIUM setting, or a Chromium on PATH."""
    names = os.environ.get("EIGENLENS_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    command: Sequence[str] = EIGENLENS,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    port: int | None = None,
    path: str = "",
) -> Iterator[Server]:
    """Run a Streamlit app on loopback until the block ends."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}{path}"
    settings = {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    process = subprocess.Popen(
        command, env={**os.environ, **settings, **(env or {})}, cwd=cwd, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 120
        while not _answers(f"{url}/_stcore/health"):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield Server(url, process.pid)
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def settle(page: Page) -> None:
    """Wait until the app has finished its run and drawn its charts."""
    for _ in range(2):
        page.wait_for_timeout(300)
        page.wait_for_function(_IDLE, timeout=120_000)


def _answers(url: str) -> bool:
    with suppress(OSError), urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=2):
        return True
    return False
