"""The shell's scripts lean on how Streamlit calls Plotly. These fail if an upgrade changes that."""

import pytest

from benchmarks.driving import settle
from pca_core.figures.space import CAMERA
from tests.browser.visiting import choose, click, plot, traces

COUNT_DRAWS = """() => {
    const react = Plotly.react;
    window.draws = [];
    Plotly.react = async (plot, figure) => {
        await react(plot, figure);
        if (plot.closest(".stPlotlyChart"))
            draws.push([plot._fullData?.length ?? 0, plot._fullLayout?._redrawFromAutoMarginCount ?? 0]);
    };
}"""
SCENE = "plot => plot._fullLayout.scene._scene"


def test_a_changed_chart_is_drawn_once(visit):
    page = visit("/present?sample=wine")
    page.wait_for_function("() => window.eigenlensRehearse && window.Plotly")
    page.evaluate(COUNT_DRAWS)
    page.keyboard.press("PageDown")
    plot(page, "scene").get_by_text("cumulative").wait_for()
    settle(page)
    assert [draw for draw in page.evaluate("draws") if draw[0]] == [[3, 0]]


def test_one_scene_serves_every_3d_chart_and_keeps_nothing_of_the_last(visit):
    page = visit("/present?sample=wine&deck=learn&step=6", size=(1000, 600))
    page.keyboard.press("PageDown")
    page.locator(".updatemenu-button", has_text="Flatten").click()
    plot(page, "step7").evaluate("plot => { window.first = plot; window.gl = plot._fullLayout.scene._scene.glplot; }")
    page.wait_for_function("() => first._fullData[0].z.every(z => Math.abs(z) < 1e-6)")
    click(page, "Story")
    for _ in range(5):
        page.keyboard.press("PageDown")
    page.get_by_role("heading", name="A third axis").wait_for()
    settle(page)
    found = plot(page, "scene")
    assert found.evaluate(f"plot => ({SCENE})(plot).glplot === gl")
    assert found.evaluate(f"plot => ({SCENE})(plot).axesOptions.labelEnable") == [True] * 3
    assert found.evaluate(f"plot => ({SCENE})(plot).getCamera().eye.z") == pytest.approx(CAMERA[2])
    assert sum(len(trace["x"]) for trace in traces(page, "scene")) == 178
    assert not page.locator(".updatemenu-button, .annotation-text").count()


def test_a_choice_made_inside_a_step_reaches_the_whole_page(visit):
    page = visit("/learn?sample=wine&step=9")
    choose(page, "Solver for the analysis", "power")
    assert "solver=power" in page.url


def test_a_phone_gets_charts_of_its_own_width(visit):
    page = visit("/learn?sample=wine&step=4", size=(390, 844))
    page.wait_for_function("() => document.querySelector('.js-plotly-plot')?.layout?.yaxis2?.domain?.[1] < 0.5")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_phones_menu_closes_once_a_screen_is_chosen(visit):
    page = visit("/", size=(390, 844))
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Data").click()
    settle(page)
    assert "/data" in page.url
    assert page.get_by_test_id("stSidebar").evaluate("menu => menu.getBoundingClientRect().right") <= 1


def test_a_scene_that_is_used_again_is_saved_as_it_was_turned(visit):
    page = visit("/?sample=iris&chart=3D")
    choose(page, "Scaling", "center")
    choose(page, "Scaling", "pareto")
    box = plot(page, "projection").bounding_box()
    page.mouse.move(box["x"] + 250, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 330, box["y"] + 230, steps=4)
    page.mouse.up()
    page.wait_for_url("**camera=**")
    assert plot(page, "projection").evaluate("plot => plot.layout.scene.camera.eye.x") < CAMERA[0] - 0.5
