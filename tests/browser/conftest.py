import os
from urllib.parse import urlsplit

import pytest

from benchmarks.driving import chromium, find_chromium, serving
from tests.browser.visiting import open_page


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("No Chromium: install it, or set EIGENLENS_CHROMIUM to its path.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serving() as server:
        yield server


@pytest.fixture
def visit(browser, request):
    """Open an address, or a path of the shared server, as a new visitor. No visit may fail or call another host."""
    pages, requested = [], []

    def visit(address="/", **options):
        url = address if "://" in address else request.getfixturevalue("server").url + address
        pages.append(open_page(browser, url, on_request=lambda sent: requested.append(sent.url), **options))
        return pages[-1]

    yield visit
    failures = sum(page.get_by_text("could not draw this").count() for page in pages if not page.is_closed())
    for page in pages:
        page.context.close()
    assert not failures
    assert {urlsplit(url).hostname for url in requested if url.startswith("http")} <= {"127.0.0.1"}
