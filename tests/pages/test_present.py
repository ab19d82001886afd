import json

import pandas as pd
import pytest

from pages.shell.navigation import screen
from pca_core import fit
from tests.pages.driving import chart, go, points, run, start, upload, visitor, widget, words
from tests.references import planted


def press(app, label):
    return run(widget(app.button, label).click())


def edit(app, key=None):
    """Press a button among the scenes. AppTest forgets between runs that a popover is open."""
    app.session_state["scenes"] = True
    run(app)
    if key:
        app.session_state["scenes"] = True
        run(next(button for button in app.button if key in (button.key, button.label)).click())
    return app


def headlines(app):
    """Of every scene, leaving the last one on the stage."""
    while not widget(app.button, "Back").disabled:
        press(app, "Back")
    found = [app.header[0].value]
    while not widget(app.button, "Next").disabled:
        found.append(press(app, "Next").header[0].value)
    return found


@pytest.mark.parametrize(("shape", "scenes"), [((3, 2), 6), ((8, 400), 7)])
def test_any_table_has_a_story_and_no_sidebar(shape, scenes):
    app = go(upload(start(), pd.DataFrame(planted(*shape)).add_prefix("v").to_csv(index=False)), "present")
    assert len(set(headlines(app))) == scenes
    assert not app.sidebar.children


def test_scaling_and_k_answer_a_question_from_the_room():
    app = start("present", sample="wine")
    press(app, "Next")
    run(widget(app.selectbox, "Scaling").select("center"))
    assert "PC1 alone carries over 99%" in words(app)
    run(widget(app.number_input, "Components (k)").set_value(4))
    assert "4 components keep" in words(app)


def test_a_pinned_scene_keeps_its_own_recipe_and_leaves_the_visitors_alone():
    app = edit(start("present", sample="wine", scaling="pareto", axes="[1,3]"), "Pin as a scene")
    run(widget(app.selectbox, "Scaling").select("standardize"))
    work, result = visitor(app).work, visitor(app).result
    assert headlines(app)[-1].startswith("PC1 and PC3 show")
    expected = fit(result.dataset, scaling="pareto").score_values([1, 3])
    assert points(chart(app, "scene")["data"]) == pytest.approx(expected, abs=1e-5)

    run(widget(app.selectbox, "Scaling").select("minmax"))
    assert "scaling: minmax" in words(app)
    assert "scaling: pareto" in words(press(press(app, "Back"), "Next"))
    assert visitor(app).work == work
    assert visitor(app).stages.fit(work.recipe).decomposition is result.decomposition


def test_scenes_are_retitled_reordered_and_deleted():
    app = edit(edit(start("present"), "Pin as a scene"), "Pin as a scene")
    assert len(visitor(app).work.scenes) == 1
    default = headlines(app)[:-1]
    run(widget(edit(app).text_input, "Title of scene 8").set_value("Three species"))
    edit(edit(edit(app, "Earlier 7"), "Delete 0"), "Later 0")
    assert headlines(app) == [default[2], default[1], *default[3:6], "Three species", default[6]]
    edit(edit(app, "Delete 5"), "Restore the default story")
    assert headlines(app) == default
    assert not visitor(app).work.scenes


def test_an_uploads_scenes_stay_out_of_the_address():
    app = go(upload(start(), "a,b,secret\n1.5,2,x\n2.5,7.5,y\n4.1,3,x\n0.2,1.1,y\n"), "present")
    press(edit(edit(app, "Pin as a scene"), "Later 0"), "Next")
    assert visitor(app).work.scenes
    assert set(app.query_params) == {"own-file"}


def arrive(**query):
    app = start(sample="iris").switch_page(str(screen("present")))
    app.query_params.update(query)
    return run(app)


@pytest.mark.parametrize("pinned", ["[", "7", '[{"title": 3}]'])
def test_a_link_with_damaged_scenes_says_so_and_shows_the_story(pinned):
    app = arrive(pinned=pinned, scene="99", order="nonsense,scree")
    assert "damaged" in words(app)
    assert "PC1 alone carries" in words(app)


def test_a_scene_that_cannot_be_drawn_says_why_and_can_be_left():
    scene = {"title": "Flat", "recipe": {"excluded_rows": list(range(147))}, "view": {"chart": "3D"}}
    app = arrive(pinned=json.dumps([scene]), scene="8")
    assert "3D needs three components" in words(app)
    assert "2 columns in place of 4" in words(press(app, "Back"))


def test_the_stage_can_teach_and_return_to_the_story():
    app = press(start("present"), "Teach")
    assert chart(app, "step1")
    assert not app.sidebar.children
    assert chart(press(app, "Story"), "scene")


def test_other_data_starts_at_the_first_scene():
    app = press(press(start("present"), "Next"), "Next")
    assert not widget(app.button, "Back").disabled
    app = upload(go(app, "explore"), pd.DataFrame(planted(30, 4), columns=list("abcd")).to_csv(index=False))
    assert widget(go(app, "present").button, "Back").disabled
