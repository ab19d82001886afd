"""Both screens as a presenter drives them. The `visit` fixture fails on any error or request to another host."""

from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest

from benchmarks.driving import settle
from pca_core.figures.space import CAMERA
from tests.browser.visiting import click, go, plot, traces, upload
from tests.references import planted

OVERFLOW = """() => {
    const main = document.querySelector('[data-testid=stMain]');
    return [main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth];
}"""
EYE = "document.querySelector('.js-plotly-plot')?._fullLayout?.scene?._scene?.getCamera().eye.x"


def own_file():
    frame = pd.DataFrame(planted(40, 4), columns=["private a", "private b", "private c", "private d"])
    return frame.assign(kind=np.resize(["one", "two"], 40)).to_csv(index=False)


def turn(page, key, place, chart):
    page.keyboard.press(key)
    page.wait_for_function(
        "place => document.querySelector('.st-key-bar, [class*=st-key-step-] input')"
        "?.[place.includes('/') ? 'innerText' : 'value'].includes(place)",
        arg=place,
    )
    page.wait_for_function("() => document.querySelector('[data-testid=stApp]').dataset.testScriptState !== 'running'")
    plot(page, chart).locator(".main-svg").first.wait_for()
    assert not page.locator("[data-testid=stAlert], .katex-error").count()


@pytest.mark.parametrize(("own", "size"), [(False, (1280, 720)), (True, (1920, 1080))], ids=["sample", "upload"])
def test_every_step_and_scene_is_reached_by_keyboard(visit, own, size):
    page = visit("/learn?sample=wine&divisor=n", size=size)
    if own:
        upload(page, own_file())
    for step in range(2, 11):
        turn(page, "PageDown" if step % 2 else "ArrowRight", f"{step}. ", f"step{step}")
    turn(page, "ArrowLeft", "9. ", "step9")
    assert urlsplit(page.url).query == ("own-file=1" if own else "sample=wine&divisor=n&step=9")

    go(page, "Present")
    assert not page.get_by_test_id("stSidebar").is_visible()
    assert not page.get_by_test_id("stHeader").is_visible()
    for scene in range(2, 8):
        assert page.evaluate(OVERFLOW) == [0, 0]
        turn(page, "PageDown" if scene % 2 else "ArrowRight", f"{scene} / 7", "scene")
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert plot(page, "scene").bounding_box()["height"] > 0.7 * size[1]
    for _ in range(4):  # faster than the server answers
        page.keyboard.press("PageUp")
    turn(page, "PageUp", "2 / 7", "scene")
    assert urlsplit(page.url).query == ("own-file=1" if own else "sample=wine&scene=2")


def test_a_link_reopens_a_pinned_scene_in_a_fresh_browser(visit):
    page = visit("/present?sample=wine&scaling=pareto&axes=[2,3]&scene=7")
    click(page, "Scenes")
    page.get_by_role("button", name="Pin as a scene").locator("visible=true").click()
    settle(page)
    page.keyboard.press("Escape")
    turn(page, "PageDown", "8 / 8", "scene")
    settle(page)
    fresh = visit(page.url)
    assert fresh.get_by_role("heading").inner_text().startswith("PC2 and PC3 show")
    assert traces(fresh, "scene") == traces(page, "scene")


def test_the_cloud_orbits_until_it_is_stopped(visit):
    page = visit("/present?scene=6", size=(1000, 600))
    settle(page)
    start = page.wait_for_function(EYE).json_value()
    page.wait_for_function(f"Math.abs({EYE} - {start}) > 0.02")
    click(page, "Stop turning")
    stopped = page.evaluate(EYE)
    assert stopped != pytest.approx(CAMERA[0])
    page.wait_for_timeout(400)
    assert page.evaluate(EYE) == pytest.approx(stopped)


def test_a_cell_picks_the_pair_and_its_line_snaps_to_pc1_with_no_server(visit):
    page = visit("/present?deck=learn&step=4", size=(1280, 720))
    settle(page)  # the chart is drawn again once the window's size is known
    plot(page, "step4").locator(".subplot.xy .point").nth(14).click(force=True, delay=50)
    page.get_by_role("heading", name="have a correlation of 0.96").wait_for()
    turn(page, "PageDown", "5 / 10", "step5")
    settle(page)
    assert page.evaluate(OVERFLOW) == [0, 0]
    page.evaluate("() => { WebSocket.prototype.send = () => { window.askedServer = true; }; }")
    page.locator(".updatemenu-button", has_text="Snap to PC1").click()
    plot(page, "step5").get_by_text("captured 98%").wait_for()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("Space")
    plot(page, "step5").get_by_text("at 180°").wait_for()
    assert not page.evaluate("window.askedServer")
