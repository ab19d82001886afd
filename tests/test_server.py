"""One real server, and visitors that speak its protocol."""

import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import psutil
import pytest

from benchmarks.client import Client
from benchmarks.driving import serving
from tests.references import planted


def csv(rows, columns=4, prefix="v"):
    return pd.DataFrame(planted(rows, columns, seed=rows)).add_prefix(prefix).round(4).to_csv(index=False).encode()


def megabytes(server):
    return psutil.Process(server.pid).memory_info().rss / 1e6


def falls_to(server, limit):
    deadline = time.monotonic() + 60
    while megabytes(server) > limit and time.monotonic() < deadline:
        time.sleep(0.25)
    return megabytes(server) <= limit


@pytest.fixture(scope="module")
def server():
    with serving(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        yield server


def test_the_server_listens_on_loopback_only(server):
    listening = [link.laddr.ip for link in psutil.Process(server.pid).net_connections() if link.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


def test_twenty_visitors_each_see_only_their_own_data(server):
    def visit(number):
        client = Client(server.url)
        client.upload(csv(100 + number, prefix=f"visitor{number}x"), "same-name.csv")
        client.set_scaling("center")
        client.set_k(3)
        charts = " ".join(chart.spec for chart in client.elements("plotly_chart"))
        client.close()
        return client.words, [other for other in range(20) if f"visitor{other}x" in charts]

    with ThreadPoolExecutor(20) as pool:
        for number, (words, seen) in enumerate(pool.map(visit, range(20))):
            assert words.startswith("3 components keep")
            assert f"in {100 + number} rows" in words
            assert seen == [number]


def test_memory_comes_back_after_many_uploads_and_after_visitors_leave(server):
    content, client = csv(20_000, 60), Client(server.url)  # 9 MB as a file, and 10 MB as numbers
    client.upload(content)
    time.sleep(3)  # long enough for earlier visitors to expire
    baseline = megabytes(server)
    for _ in range(50):
        client.upload(content)
    assert falls_to(server, baseline + 60)

    others = [Client(server.url) for _ in range(12)]
    for other in others:
        other.upload(content)
    assert megabytes(server) > baseline + 120
    for leaving in client, *others:
        leaving.close()
    assert falls_to(server, baseline + 60)
