"""Many visitors on one server: how long they wait, and whether their memory comes back."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from benchmarks.client import Client
from benchmarks.driving import Server, serving
from benchmarks.inputs import table_file, title
from benchmarks.measuring import duration, table

SHAPE, LARGE_SHAPE = (5_000, 30), (100_000, 100)
CROWD, UPLOADS, ROUNDS = 20, 50, 5
THINKING = (1.0, 3.0)
"""Seconds between one visitor's actions."""


def run() -> None:
    with serving(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "2"}) as server:
        _visit(server, 0, (0, 0))
        heads = ["visitors", "upload: median", "95th percentile", "k or scaling: median", "95th percentile"]
        table(f"Server response, each visitor with their own {title(SHAPE)} table", heads, _response_rows(server))
        table(f"Server memory, with {title(LARGE_SHAPE)} uploads", ["when", "resident"], _memory_rows(server))


def _response_rows(server: Server) -> Iterator[list[str]]:
    for name, count, pause in ("1", 1, THINKING), (f"{CROWD}", CROWD, THINKING), (f"{CROWD}, no pauses", CROWD, (0, 0)):
        with ThreadPoolExecutor(count) as pool:
            visits = [pool.submit(_visit, server, number, pause) for number in range(max(count, 3))]
        waits = np.array([visit.result() for visit in visits])
        yield [name, *(duration(q) for part in (waits[:, 0], waits[:, 1:]) for q in np.quantile(part, [0.5, 0.95]))]


def _visit(server: Server, number: int, pause: tuple[float, float]) -> list[float]:
    rows, rng = SHAPE[0] - number, random.Random(number)
    content = b"".join(table_file(SHAPE, "grouped").read_bytes().splitlines(keepends=True)[: rows + 1])
    client = Client(server.url)
    time.sleep(rng.uniform(*pause))
    waits = [client.upload(content)]
    for step in range(2 * ROUNDS):
        time.sleep(rng.uniform(*pause))
        waits.append(
            client.set_k(2 + step % 7) if step % 2 else client.set_scaling(["center", "pareto"][step // 2 % 2])
        )
        if f"{rows:,} rows" not in client.words:
            raise RuntimeError(f"Visitor {number} does not see their own data: {client.words}")
    client.close()
    return waits


def _memory_rows(server: Server) -> Iterator[list[str]]:
    def resident(when: str) -> list[str]:
        time.sleep(15)
        return [when, f"{psutil.Process(server.pid).memory_info().rss / 1e6:,.0f} MB"]

    content = table_file(LARGE_SHAPE, "grouped").read_bytes()
    yield resident("no visitor")
    client = Client(server.url)
    client.upload(content)
    yield resident("one upload")
    for _ in range(UPLOADS - 1):
        client.upload(content)
    yield resident(f"{UPLOADS} uploads in one tab")
    others = [Client(server.url) for _ in range(CROWD - 1)]
    for other in others:
        other.upload(content)
    yield resident(f"{CROWD} visitors")
    for leaving in client, *others:
        leaving.close()
    yield resident("all have left")
