import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from benchmarks.driving import settle
from tests.browser.visiting import choose, click, go, plot, traces, upload
from tests.pages.driving import points
from tests.references import planted, standardized, svd_pca


def drag(page, *path):
    page.mouse.move(*path[0])
    page.mouse.down()
    for point in path[1:]:
        page.mouse.move(*point, steps=4)
    page.mouse.up()
    settle(page)


def pixel(page, name, x, y):
    """Where a point in a chart's units lies on the page."""
    return plot(page, name).evaluate(
        """(plot, [x, y]) => {
            const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
        }""",
        [x, y],
    )


def eye(page):
    return plot(page, "projection").evaluate("plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)")


def test_upload_scaling_k_and_3d_plot_the_right_numbers_under_a_steady_camera(visit):
    values = planted(90, 5) * [1, 1.5, 2, 2.5, 3]
    page = visit()
    upload(page, pd.DataFrame(values, columns=list("abcde")).assign(kind=list("xyz") * 30).to_csv(index=False))
    before = svd_pca(standardized(values))[2][:, :3]
    assert_allclose(points(traces(page, "projection")), before[:, :2], atol=1e-5)
    for name in "projection", "scree":
        expect(plot(page, name)).to_be_in_viewport(ratio=1)

    click(page, "3D")
    start = eye(page)
    drag(page, (600, 450), (700, 480))
    turned = eye(page)
    assert not np.allclose(turned, start, atol=0.05)

    choose(page, "Scaling", "center")
    page.mouse.click(*pixel(page, "scree", 4, 50))
    expect(page.get_by_role("heading", name="4 components keep")).to_be_visible()
    choose(page, "Colour", "Colour: b")
    go(page, "Data")
    go(page, "Explore")
    centred = svd_pca(values)[2][:, :3]
    unmirrored = centred * np.sign((centred * before).sum(axis=0))
    assert_allclose(points(traces(page, "projection"), "xyz"), unmirrored, atol=1e-4)
    assert_allclose(eye(page), turned, atol=0.01)


def test_lasso_explain_exclude_and_undo(visit):
    page = visit()
    drag(page, *(pixel(page, "projection", *at) for at in [(-3, -2.8), (-1.2, -2.8), (-1.2, 2.85), (-3, 2.85)]))
    expect(page.get_by_text("Selected: 50 rows")).to_be_visible()
    expect(page.get_by_text("petal length (cm), which is lower")).to_be_visible()
    with page.expect_download() as download:
        click(page, "Download")
    assert set(pd.read_csv(download.value.path()).species) == {"setosa"}

    click(page, "Exclude and refit")
    expect(page.get_by_role("heading", name="in 100 rows")).to_be_visible()
    assert len(points(traces(page, "projection"))) == 150
    click(page, "Undo")
    expect(page.get_by_role("heading", name="in 150 rows")).to_be_visible()

    click(page, "More")
    before = points(traces(page, "projection"))
    click(page, "Flip PC1")
    assert_allclose(points(traces(page, "projection")), before * [-1, 1])


def test_a_lasso_selects_rows_that_are_not_drawn(visit):
    values = planted(40_000, 3)
    values[:15_000] += 100
    page = visit()
    upload(page, pd.DataFrame(values, columns=list("abc")).to_csv(index=False, float_format="%.3f"))
    drag(page, *(pixel(page, "projection", *at) for at in [(1, -0.6), (2.42, -0.6), (2.42, 0.6), (1, 0.6)]))
    expect(page.get_by_text("Selected: 15,000 rows")).to_be_visible()
