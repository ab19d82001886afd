from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import ReadOptions, Recipe, Role, View, fit, read
from pca_core.export.saved import save
from pca_core.samples import SAMPLES
from pca_core.view import Scene
from tests.commands import awkward_table, measurements
from tests.pages.driving import chart, go, points, run, start, tab, upload, visitor, widget, words

DATA = measurements().to_csv().encode()
RECIPE = Recipe((("m1x", Role.ASIDE), ("m7x", Role.ASIDE)), (3,), scaling="pareto", k=3, flips=(1,))
VIEW = View(
    axes=(1, 3), arrows=True, names=((1, "Size"),), groups=(("mine", (1, 2)),), rotated_names=((2, "v0", "Warmth"),)
)
SCENES = (Scene("First", Recipe(), View()),)
RESULT = fit(read(DATA, name="<b>x</b>.csv"), RECIPE)


@pytest.fixture(scope="module")
def saved():
    return save(RESULT, DATA, options=ReadOptions(), view=VIEW, scenes=SCENES)


def give(app, label, content):
    return run(widget(app.main.file_uploader, label).set_value(("given", content, "text/plain")))


def assert_restored(app):
    work = visitor(app).work
    assert (work.recipe, work.view, work.scenes) == (RECIPE, VIEW, SCENES)
    assert_allclose(visitor(app).result.scores, RESULT.scores)
    assert "waiting" not in words(app)


def test_no_file_is_made_until_it_is_asked_for():
    app = start("export", sample="wine")
    buttons = app.get("download_button")
    assert len(buttons) == 10
    assert all(button.proto.deferred_file_id and not button.proto.url for button in buttons)
    assert "178 rows and 13 variables" in app.code[0].value


def test_every_chart_is_previewed_on_white():
    app = tab(upload(start("export"), awkward_table().to_csv()), "Charts")
    assert_allclose(points(chart(app, "paper")["data"]), visitor(app).result.score_values([1, 2]), rtol=1e-5)
    for name in "biplot", "scores-3d", "scatter-matrix", "scree", "loadings", "correlation-circle", "outliers":
        shown = chart(run(widget(app.radio, "Chart").set_value(name)), "paper")
        assert shown["layout"]["paper_bgcolor"] == "white"
        assert "<b>x</b>" not in str(shown)


def test_the_data_may_come_first(saved):
    app = tab(upload(start("export"), DATA), "Save and reopen")
    assert_restored(give(app, "Open a saved analysis", saved))


def test_the_analysis_may_come_first_and_the_data_under_another_name(saved):
    app = upload(start(), saved, "analysis.json")
    assert "waiting for <b>x</b>.csv" in words(app)
    assert not any("<b>" in found.value for found in app.markdown)
    assert_restored(upload(app, DATA, "renamed.csv"))


def test_a_sample_reopens_by_itself():
    result = fit(read(SAMPLES["wine"].path), scaling="center")
    app = upload(start(), save(result, SAMPLES["wine"].path, sample="wine"))
    assert (visitor(app).work.source.sample, visitor(app).recipe.scaling) == ("wine", "center")


def test_it_waits_for_the_sample_sheet_too():
    sheet = measurements()[["kind"]].rename(columns={"kind": "batch"}).to_csv().encode()
    saved = save(fit(read(DATA, metadata=sheet)), DATA, view=View(colour="batch"), sheet=("sheet.csv", sheet))
    app = upload(upload(start(), saved), DATA)
    assert "waiting for the sample sheet sheet.csv" in words(app)
    assert chart(upload(app, sheet), "projection")["layout"]["legend"]["title"]["text"].strip() == "batch"
    assert visitor(app).work.metadata.content == sheet


def test_other_data_is_offered_the_recipe(saved):
    other = measurements(40, 7, seed=1)
    app = upload(upload(start(), saved), other.to_csv())
    assert visitor(app).recipe == Recipe()
    app = run(widget(app.button, "Apply its recipe to mine.csv").click())
    assert visitor(app).recipe == Recipe((("m1x", Role.ASIDE),), scaling="pareto", k=3)
    assert visitor(app).view == replace(VIEW, names=(), rotated_names=(), groups=())
    assert_allclose(visitor(app).result.scores, fit(other.drop(columns="m1x"), scaling="pareto", k=3).scores)


def test_alone_it_projects_new_rows(saved):
    new = measurements(9, seed=2)
    app = run(widget(upload(start(), saved).button, "Project new rows").click())
    app = give(go(app, "export"), "New rows", new.to_csv().encode())
    assert_allclose(np.asarray(app.dataframe[0].value.iloc[:, :3]), RESULT.transform(new))
    assert visitor(app).work.source.sample == "iris"
    assert "m0x" in give(app, "New rows", new.drop(columns="m0x").to_csv().encode()).error[0].value
    assert "waiting" not in words(run(widget(app.button, "Dismiss").click()))


def test_a_damaged_or_newer_analysis_changes_nothing(saved):
    app = start()
    assert "is damaged" in words(upload(app, saved[:-50]))
    assert "newer Eigenlens" in words(upload(app, saved.replace(b'"version": 1', b'"version": 2')))
    assert visitor(app).work.source.sample == "iris"
