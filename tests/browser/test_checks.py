from benchmarks.driving import settle
from tests.browser.visiting import click, plot, traces


def test_choose_k_then_click_an_outlier_exclude_it_and_undo(visit):
    page = visit("/checks?sample=wine")
    click(page, "How many components")
    click(page, "Use k = 3")
    click(page, "Outliers")
    page.get_by_text("along the 3 kept components").wait_for()

    beyond = traces(page, "distances")[1]
    at = beyond["x"].index(min(beyond["x"]))
    row = beyond["customdata"][at]
    assert traces(page, "distances")[2]["customdata"] != [row]
    box = plot(page, "distances").locator(".scatterlayer .trace").nth(1).locator(".point").nth(at).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=100)
    settle(page)
    assert traces(page, "distances")[2]["customdata"] == [row]

    click(page, "Exclude and refit")
    page.get_by_text("of 177 rows").wait_for()
    drawn = plot(page, "distances").evaluate("plot => plot.data.flatMap(trace => trace.hovertext)")
    assert f"row {row}" not in drawn
    click(page, "Undo")
    page.get_by_text("of 178 rows").wait_for()
