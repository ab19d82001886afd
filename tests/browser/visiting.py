"""Using the app as a person does, with real clicks."""

from pathlib import Path

from benchmarks.driving import settle


def open_page(browser, url, size=(1366, 768), dark=False, on_request=None):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = browser.new_context(viewport=viewport, color_scheme="dark" if dark else "light").new_page()
    page.set_default_timeout(45_000)
    if on_request:
        page.on("request", on_request)
    page.goto(url)
    if url.startswith("http"):
        page.wait_for_selector("[data-testid=stMain] [data-testid=stMarkdown]", state="attached")
        settle(page)
    return page


def upload(page, file, name="mine.csv"):
    """Give the sidebar's uploader a path, or the content of a file."""
    if not isinstance(file, Path):
        file = {"name": name, "mimeType": "text/csv", "buffer": file.encode() if isinstance(file, str) else file}
    field = page.query_selector("[data-testid=stSidebar] input[type=file]")
    field.set_input_files(file)
    page.wait_for_function("field => !field.isConnected", arg=field)
    settle(page)


def go(page, screen):
    page.get_by_test_id("stTopNavLink").filter(has_text=screen).first.click()
    settle(page)


def choose(page, label, option):
    """Pick from a select box."""
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def click(page, text):
    """Click a button, a toggle, a tab or a segment."""
    page.get_by_text(text, exact=True).locator("visible=true").first.click()
    settle(page)


def plot(page, name):
    return page.locator(f"[class*='st-key-chart-{name}-'] .js-plotly-plot")


def traces(page, name):
    """A chart's traces as Plotly holds them."""
    return plot(page, name).evaluate(
        """plot => plot._fullData.map(trace => Object.fromEntries(['type', 'name', 'x', 'y', 'z', 'customdata']
            .filter(key => trace[key]).map(key => [key, trace[key].map ? Array.from(trace[key]) : trace[key]])))"""
    )
