import hashlib
import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from pca_core import DataError, ReadOptions, Recipe, Role, Transform, View, fit, read
from pca_core.export.saved import load, save
from pca_core.view import Scene
from tests.commands import measurements, read_table

VERSION_1 = Path(__file__).with_name("version_1")
DATA = measurements(columns=14, gaps=0.05).to_csv().encode()
RECIPE = Recipe((("m1x", Role.ASIDE),), (2,), "iterative", (Transform("log"), Transform("top", count=12)), k=3)
VIEW = View("3D", colour="kind", camera=(1.0,) * 9, names=((1, "Size"),), groups=(("mine", (1, 5)),))


@pytest.fixture(scope="module")
def result():
    return fit(read(DATA), RECIPE, flips=(2, 11))


def test_every_choice_comes_back(result):
    options, scenes = ReadOptions(missing_codes=("x",)), (Scene("First", Recipe(scaling="center"), VIEW),)
    saved = load(save(result, DATA, options=options, view=VIEW, scenes=scenes, sheet=("s.csv", b"sheet")))
    assert (saved.options, saved.recipe, saved.view, saved.scenes) == (options, result.recipe, VIEW, scenes)
    assert saved.origin.sha256 == hashlib.sha256(DATA).hexdigest()
    assert saved.origin.sheet_sha256 == hashlib.sha256(b"sheet").hexdigest()


def test_the_model_comes_back_exactly_with_its_leading_components(result):
    model, new = load(save(result)).model, measurements(columns=14, gaps=0.1, seed=1)
    assert_allclose(model.transform(new), result.transform(new), atol=1e-12)
    assert_array_equal(model.axes(range(1, 11)), result.model.axes(range(1, 11)))
    assert (len(result.model.eigenvalues), len(model.eigenvalues)) == (12, 10)
    assert len(load(save(fit(read(DATA), k=13))).model.eigenvalues) == 13


def test_no_row_of_the_data_is_saved(result):
    assert b"s17" not in save(result, DATA)
    assert len(save(fit(measurements(2000)))) < 1.1 * len(save(fit(measurements(50))))


def test_a_version_1_file_still_opens_and_gives_its_scores():
    saved, scores = load(VERSION_1 / "analysis.json"), read_table(VERSION_1 / "scores.csv")
    data = read(VERSION_1 / "data.csv", saved.options)
    assert_allclose(saved.model.transform(data).loc[scores.index], scores, atol=1e-9)
    assert_allclose(fit(data, saved.recipe).scores, scores, atol=1e-6)
    assert (saved.view.title(1), saved.scenes[0].title) == ("PC1 · Size", "Unscaled")
    assert saved.limits_at(0.01).t2 > saved.limits_at(0.05).t2


def changed(path, value):
    plain = part = json.loads((VERSION_1 / "analysis.json").read_bytes())
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return json.dumps(plain).encode()


DAMAGE = [
    (["version"], 2, "newer Eigenlens"),
    (["version"], "1", "no format version"),
    (["format"], "other", "not a saved analysis"),
    (["model"], {}, "'inputs' is missing"),
    (["model", "center"], [1.0], "center has the wrong size"),
    (["model", "scale", 0], 0, "scale is not positive"),
    (["model", "components", 0, 0], np.nan, "no number"),
    (["model", "components", 0, 0], 0.99, "not unit vectors"),
    (["model", "components", 0], [1.0], "differ in length"),
    (["model", "filler", "mean", 0], "1", "no number"),
    (["model", "varying", 0], -1, "out of range"),
    (["model", "k"], 99, "out of range"),
    (["recipe", "scaling"], "magic", "no scaling called"),
    (["recipe", "transforms"], [], "does not fit the recipe"),
    (["view", "groups"], [["mine", [10**6]]], "row that the data did not have"),
]


@pytest.mark.parametrize(("path", "value", "message"), DAMAGE)
def test_damage_is_named(path, value, message):
    with pytest.raises(DataError, match=message):
        load(changed(path, value))


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\x00\x80", b"[" * 100_000, DATA], ids=range(5))
def test_another_file_is_no_analysis(content):
    with pytest.raises(DataError, match="not a saved analysis"):
        load(content)


def test_a_file_that_was_cut_short_says_so(result):
    with pytest.raises(DataError, match="cut short"):
        load(save(result)[:-100])


def paths(plain, path=()):
    parts = plain.items() if isinstance(plain, dict) else enumerate(plain[:1]) if isinstance(plain, list) else ()
    return [found for key, part in parts for found in [(*path, key), *paths(part, (*path, key))]]


@settings(max_examples=300)
@given(st.data(), st.sampled_from([None, True, -1, 0, 10**400, 1.5, np.inf, "x", [], [[]], {}, {"a": 1}]))
def test_whatever_is_changed_gives_a_message_or_a_model_that_works(data, value):
    path = data.draw(st.sampled_from(paths(json.loads((VERSION_1 / "analysis.json").read_bytes()))))
    with suppress(DataError):
        model = load(changed(path, value)).model
        assert model.project(np.ones((2, len(model.preparation.inputs))), model.kept).shape == (2, model.k)
