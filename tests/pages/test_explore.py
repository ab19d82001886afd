import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pages.shell.text import plain
from pca_core.recipe import SCALINGS
from pca_core.samples import SAMPLES
from tests.pages.driving import array, chart, go, points, run, start, upload, visitor, widget, words
from tests.references import planted, standardized, svd_pca


def csv(values, **columns):
    frame = pd.DataFrame(values, columns=[f"v{at}" for at in range(values.shape[1])])
    return frame.assign(**columns).to_csv(index=False)


def plotted(app):
    return points(chart(app, "projection")["data"])


def test_the_first_visit_shows_a_finished_analysis_and_the_uploader():
    app = start()
    assert "2 components keep 96% of the variance in 150 rows × 4 variables" in words(app)
    assert len(plotted(app)) == 150
    assert len(app.get("plotly_chart")) == 3
    assert len(app.sidebar.file_uploader) == 1
    assert not app.query_params


def test_every_sample_and_scaling_is_explained():
    app = start()
    for key, sample in SAMPLES.items():
        run(widget(app.selectbox, "Showing").set_value(key))
        assert sample.notice in words(app)
        assert sample.credit in words(app)
    for scaling, line in SCALINGS.items():
        assert line in words(run(widget(app.selectbox, "Scaling").set_value(scaling)))


def test_an_upload_is_drawn_with_its_groups_and_labels_and_no_further_click():
    values = planted(40, 4)
    app = upload(start(), csv(values, name=[f"sample {at}" for at in range(40)], kind=["a", "b"] * 20, flat=1))
    assert_allclose(plotted(app), svd_pca(standardized(values))[2][:, :2], atol=1e-5)
    first = chart(app, "projection")["data"][0]
    assert (first["name"], first["hovertext"][0]) == ("a", "<b>sample 0</b>")
    assert "flat (constant)" in words(app)
    assert list(app.query_params) == ["own-file"]


def test_k_as_a_count_or_a_share_refits_nothing():
    app = start(sample="wine")
    fitted = visitor(app).result.decomposition
    assert "3 components keep 67%" in words(run(widget(app.number_input, "Components (k)").set_value(3)))
    run(widget(app.toggle, "By share of variance").set_value(True))
    assert "10 components keep 96%" in words(run(widget(app.slider, "Components (k)").set_value(95)))
    assert visitor(app).result.decomposition is fitted


def test_a_change_of_scaling_neither_rereads_nor_mirrors():
    app = start()
    dataset, before = visitor(app).result.dataset, plotted(app)
    run(widget(app.selectbox, "Scaling").set_value("robust"))
    assert visitor(app).result.dataset is dataset
    assert np.corrcoef(plotted(app)[:, 0], before[:, 0])[0, 1] > 0.8
    assert 1 in visitor(app).recipe.flips


def test_two_large_uploads_that_differ_in_one_cell_share_no_result():
    values, app = planted(60_000, 3).round(3), start()
    for cell in 0.0, 500.0:
        values[31_337, 1] = cell
        upload(app, csv(values))
        eigenvalues = svd_pca(standardized(values))[0]
        assert_allclose(array(chart(app, "scree")["data"][0]["y"]), 100 * eigenvalues / 3, 1e-9)


def test_choices_survive_a_change_of_screen_and_a_look_at_a_sample():
    app = upload(start(), csv(planted(40, 4)))
    run(widget(app.toggle, "Arrows").set_value(True))
    run(widget(app.number_input, "Components (k)").set_value(3))
    go(go(app, "data"), "explore")
    run(widget(app.selectbox, "Showing").set_value("wine"))
    assert not widget(app.toggle, "Arrows").value
    run(widget(app.selectbox, "Showing").set_value("own"))
    assert widget(app.toggle, "Arrows").value
    assert widget(app.number_input, "Components (k)").value == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("a,b\n1,2\n", "2 rows"),
        ("a,b\nx,y\nz,w\n", "No column holds numbers"),
        (b"%PDF-1.7\n\0\1", "PDF"),
    ],
)
def test_a_bad_upload_is_explained_and_the_open_analysis_stays(content, cause):
    app = upload(upload(start(), csv(planted(40, 4))), content, "bad.csv")
    assert cause in app.error[0].value
    assert "You are looking at mine.csv" in words(app)
    assert len(plotted(app)) == 40
    assert not run(widget(app.number_input, "Components (k)").set_value(1)).error


def test_a_server_short_of_memory_declines_an_upload_and_lets_go_of_it(monkeypatch):
    app = upload(start(), csv(planted(40, 4)))
    monkeypatch.setenv("EIGENLENS_MAX_MEMORY_MB", "1")
    upload(app, csv(planted(50_000, 4)), "large.csv")
    assert "MB are free" in app.error[0].value
    assert visitor(app).refused is None
    assert visitor(app).own.source.name == "mine.csv"
    assert len(plotted(start())) == 150


def test_a_serious_failure_is_flagged_with_its_remedy():
    app = start(sample="wine", scaling="center")
    assert "PC1 is almost entirely proline, because of its units" in words(app)
    assert "because of its units" not in words(run(widget(app.button, "Standardize").click()))


def test_a_dominating_row_can_be_excluded_and_brought_back():
    values = planted(40, 4)
    values[6] = 500
    app = run(widget(upload(start(), csv(values)).button, "Exclude it").click())
    assert "in 39 rows" in words(app)
    assert "One row, row 7, supplies" in words(run(widget(app.button, "Undo").click()))


def test_3d_with_two_components_says_why_not():
    assert "3D needs three components" in words(start(sample="textbook", chart="3D"))


def test_a_reload_does_not_pass_a_sample_off_as_the_upload():
    assert "Your file is no longer here" in words(start(**{"own-file": "1"}))


@pytest.mark.parametrize(
    "query", [{"sample": "/etc/passwd"}, {"sample": "iris", "k": "[1"}, {"sample": "iris", "chart": "4D"}]
)
def test_a_broken_link_opens_the_first_sample_and_says_so(query):
    app = start(**query)
    assert "This link cannot be opened" in words(app)
    assert visitor(app).work.source.sample == "iris"


def test_markdown_in_names_is_escaped():
    assert plain("![x](y) *b* $1$") == r"\!\[x\](y) \*b\* \$1\$"
