import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_core import DataError, Recipe, Role, Transform, fit
from pca_core.export.saved import load, save
from pca_core.fitting import Stages
from pca_core.frames import as_dataset
from tests.references import planted, reference

VALUES = planted(20, 3)


def test_changing_k_or_a_flip_refits_nothing_and_scalings_share_moments():
    stages = Stages(as_dataset(planted(500, 8)))
    first = stages.fit(Recipe(k=2)).decomposition
    assert stages.fit(Recipe(k=0.99, flips=(1,))).decomposition is first
    for scaling in "center", "minmax", "pareto", "robust":
        assert stages.fit(Recipe(scaling=scaling)).decomposition.moments is first.moments


def test_tall_data_is_never_copied_whole():
    values = planted(100_000, 40)
    tracemalloc.start()
    fit(values)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < values.nbytes / 4


def test_default_k_keeps_80_percent_between_2_and_10():
    assert fit(reference("wine")[0]).k == 5
    assert fit(planted(100, 6, rank=1, noise=0.01)).k == 2
    capped = fit(np.random.default_rng(0).standard_normal((200, 50)))
    assert capped.k == 10
    assert "k stops at 10" in capped.notices[-1]


def test_k_as_a_share_or_a_numpy_number():
    frame = reference("wine")[0]
    assert [fit(frame, k=k).k for k in (0.3, 0.95, 1.0, np.int64(4))] == [1, 10, 13, 4]


@pytest.mark.parametrize(
    ("choices", "recipe"),
    [
        ({"excluded_rows": np.array([2, 1, 2])}, Recipe(excluded_rows=(1, 2))),
        ({"excluded_rows": range(2), "flips": 2}, Recipe(excluded_rows=(0, 1), flips=(2,))),
        ({"recipe": Recipe(excluded_rows={np.int64(3)})}, Recipe(excluded_rows=(3,))),
        ({"transforms": ["snv"]}, Recipe(transforms=(Transform("snv"),))),
        ({"transforms": Transform("top", count=np.int64(2))}, Recipe(transforms=(Transform("top", count=2),))),
        ({"roles": {"column_1": "row label"}}, Recipe(roles=(("column_1", Role.LABEL),))),
    ],
)
def test_choices_in_any_usual_form_give_a_recipe_that_can_be_saved(choices, recipe):
    result = fit(VALUES, **choices)
    assert repr(result.recipe) == repr(recipe)
    assert load(save(result)).recipe == recipe


def test_a_transforms_settings_must_be_numbers():
    with pytest.raises(DataError, match="must be numbers"):
        Transform("log", base="e")


def test_constant_columns_are_set_aside_and_said():
    frame = pd.DataFrame(VALUES, columns=list("abc")).assign(flat=0.1, zero=0.0)
    result = fit(frame)
    assert result.set_aside == {"flat": "constant", "zero": "constant"}
    assert "Set aside: flat and zero (constant)." in result.notices
    assert_allclose(result.transform(frame.to_numpy()), fit(VALUES).scores)


def test_robust_scaling_falls_back_to_the_standard_deviation():
    rare = np.r_[np.zeros(18), 1, 2]
    result = fit(np.c_[VALUES, rare], scaling="robust")
    assert result.model.preparation.scale[3] == pytest.approx(rare.std(ddof=1))
    assert "interquartile range of column_4 is 0" in result.notices[0]


@pytest.mark.parametrize("size", [1e300, 1e-300])
def test_unit_rows_is_right_at_the_ends_of_the_float_range(size):
    assert_allclose(fit(VALUES * size, scaling="unit-rows").scores, fit(VALUES, scaling="unit-rows").scores)


@pytest.mark.parametrize(
    ("data", "choices", "message"),
    [
        (VALUES[:1], {}, "at least 2 rows"),
        (np.empty((0, 3)), {}, "at least 2 rows"),
        (VALUES[:, 0], {}, "1 dimensions"),
        ("wine.csv", {}, "pca_core.read"),
        (VALUES * 1j, {}, "real numbers"),
        (pd.DataFrame({"a": list("xyz")}), {}, "No column holds numbers"),
        (pd.DataFrame(VALUES, columns=list("aab")), {}, "More than one column is called a"),
        (np.tile([0.1, 2, 3], (7, 1)), {}, "All rows are the same"),
        (np.full((5, 2), np.nan), {}, "mostly empty"),
        (VALUES * 1e300, {}, "too large or too small"),
        (VALUES * 1e-300, {}, "too large or too small"),
        (VALUES, {"k": 0}, "count from 1"),
        (VALUES, {"k": 2.5}, "share of the variance"),
        (VALUES, {"scaling": "zscore"}, "Choose one of: standardize"),
        (VALUES, {"exclude": ["nope"]}, "no column called 'nope'"),
        (VALUES, {"exclude": ["column_1", "column_2", "column_3"]}, "No variable is left"),
        (VALUES, {"excluded_rows": list(range(20))}, "Exclude fewer rows"),
        (VALUES, {"transforms": [Transform("log")]}, "offset above"),
        (VALUES, {"transforms": [Transform("cpm")]}, "needs counts"),
        (VALUES, {"transforms": [Transform("savgol")]}, "Narrow it"),
        (VALUES * 1e300, {"transforms": "snv"}, "too large or too small"),
        (VALUES * 1e300, {"transforms": "top"}, "too large or too small"),
        (np.where(VALUES > 1, np.nan, VALUES * 1e300), {}, "too large or too small"),
        (np.full((5, 2), np.nan), {"missing": "iterative"}, "is empty. Choose another file"),
        (VALUES, {"scale": "center"}, "no keyword called 'scale'"),
        (VALUES, {"recipe": "center"}, "no Recipe"),
        (VALUES, {"excluded_rows": VALUES[:, 0] > 0}, "value for excluded_rows"),
        (VALUES, {"excluded_rows": ["s1"]}, "value for excluded_rows"),
        (VALUES, {"roles": [("column_1", "colour")]}, "value for roles"),
        (VALUES, {"transforms": [Transform("top", count=2.5)]}, "value for transforms"),
        (VALUES, {"transforms": ["sqrt"]}, "no transform called"),
        (VALUES, {"flips": ["PC1"]}, "value for flips"),
        (VALUES, {"flips": [0]}, "no component 0"),
        (VALUES, {"exclude": "column_1", "include": "column_1"}, "both excluded and included"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_input_names_the_cause(data, choices, message):
    with pytest.raises(DataError, match=message):
        fit(data, **choices)
