import struct
import zlib

from benchmarks.driving import serving
from pca_core import View, fit, read
from pca_core.export.report import report
from tests.browser.visiting import choose, click, go, traces, upload
from tests.commands import awkward_table, measurements


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.path().read_bytes()


def screen(page):
    return page.get_by_test_id("stMain").inner_text(), traces(page, "projection")


def test_saving_restarting_and_reopening_gives_the_same_screen(visit):
    data = measurements(gaps=0.03).to_csv()
    with serving() as first:
        page = visit(first.url)
        upload(page, data)
        choose(page, "Scaling", "pareto")
        click(page, "Arrows")
        before = screen(page)
        go(page, "Export")
        click(page, "Save and reopen")
        saved = download(page, "Save analysis")
    page = visit()
    upload(page, saved, "analysis.json")
    assert screen(page) != before
    upload(page, data)
    assert screen(page) == before


def test_a_chart_is_saved_for_print_even_from_the_dark_theme(visit):
    page = visit("/export", dark=True)
    click(page, "Charts")
    choose(page, "Size", "One column")
    png, svg = download(page, "Save PNG"), download(page, "Save SVG").decode()
    assert abs(struct.unpack(">I", png[16:20])[0] - 89 / 25.4 * 600) < 1
    assert struct.unpack(">4sIIBI", png[37:54]) == (b"pHYs", 23622, 23622, 1, zlib.crc32(png[37:50]))
    assert svg.count('class="point plotly-customdata"') == 150
    assert 'width="89mm"' in svg
    assert "fill: rgb(255, 255, 255)" in svg
    assert "fill: rgb(31, 37, 48)" in svg
    assert "<image" not in svg


def test_the_report_draws_from_disk_and_asks_for_nothing(browser, tmp_path):
    path, requested, errors = tmp_path / "report.html", [], []
    path.write_text(report(fit(read(awkward_table().to_csv().encode())), View(arrows=True)), encoding="utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.on("request", lambda sent: requested.append(sent.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(path.as_uri())
        page.wait_for_selector("#outliers .point")
        assert page.locator(".chart:has(.main-svg)").count() == 4
        assert page.locator("#scores .scatterlayer .point").count() >= 16
        assert {"=1+1", "<b>x</b>", "![x](y)", "</script><i>"} <= {*page.locator("#loadings text").all_text_contents()}
    assert [url for url in requested if not url.startswith(("data:", "blob:"))] == [path.as_uri()]
    assert not errors
