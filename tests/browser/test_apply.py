import pandas as pd
from playwright.sync_api import expect

from benchmarks.driving import settle
from pca_core.samples import SAMPLES
from tests.browser.visiting import choose, click, plot, traces


def test_compress_then_place_a_new_row_then_feed_a_model(visit):
    page = visit("/apply?sample=digits")
    assert traces(page, "pictures")[0]["type"] == "heatmap"
    tick = plot(page, "compression").locator(".xtick", has_text="20").bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 60)
    expect(page.get_by_text("20 components take")).to_be_visible(timeout=45_000)

    click(page, "Place new rows")
    row = pd.read_csv(SAMPLES["digits"].path).iloc[:1, ::-1].to_csv(index=False).encode()
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(
        {"name": "new.csv", "mimeType": "text/csv", "buffer": row}
    )
    expect(page.get_by_text("The new row lies within the limits")).to_be_visible(timeout=45_000)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Scores, T² and Q").click()
    saved = pd.read_csv(download.value.path())
    drawn = next(trace for trace in traces(page, "new-rows") if trace.get("name") == "new")
    assert abs(saved["PC1"][0] - drawn["x"][0]) < 1e-5

    choose(page, "Showing", "Sample: Iris flowers")
    click(page, "Feed a model")
    click(page, "Test it")
    expect(page.get_by_text("2 components predict species")).to_be_visible(timeout=45_000)
