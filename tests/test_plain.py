import json

import pytest

from pca_core import DataError, Recipe, Role, Transform, View
from pca_core.plain import from_plain, to_plain
from pca_core.view import Scene


@pytest.mark.parametrize("k", [None, 1, 1.0, 0.9])
@pytest.mark.parametrize("changes_only", [False, True])
def test_values_survive_json(k, changes_only):
    recipe = Recipe(roles=(("a", Role.GROUP),), transforms=(Transform("log", base=10),), k=k, flips=(2,))
    scene = Scene("title", recipe, View(colour="a", groups=(("g", (1, 2)),)))
    again = from_plain(Scene, json.loads(json.dumps(to_plain(scene, changes_only))))
    assert again == scene
    assert type(again.recipe.k) is type(k)


@pytest.mark.parametrize(
    "plain", [[], {"k": "3"}, {"k": True}, {"flips": [1.5]}, {"roles": [["a"]]}, {"scaling": "x"}, {"extra": 1}]
)
def test_damage_is_a_data_error(plain):
    with pytest.raises(DataError):
        from_plain(Recipe, plain)
