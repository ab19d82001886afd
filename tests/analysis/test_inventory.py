import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_core import DataError, fit, read
from pca_core.analysis import inventory
from pca_core.analysis.correlation import clustered, correlation_matrix, correlation_sentence
from pca_core.analysis.roles import assigned, band, cropped
from pca_core.analysis.transforming import comparison, with_transform
from pca_core.recipe import TRANSFORMS, Recipe, Role, Transform
from tests.references import planted

SMALL = b"name,kind,a,b,c\nw,x,1,,5\nx,x,2,4,5\ny,y,9,1,5\nz,,4,2,5\nv,y,3,7,5\nu,x,3,3,5\n"


def spectra(p=20):
    frame = pd.DataFrame(planted(12, p), columns=[str(1000 + 10 * at) for at in range(p)])
    return read(frame.assign(fat=np.linspace(0.5, 3, 12) ** 2).to_csv(index=False).encode())


def test_the_preview_holds_the_corners_and_says_so():
    values = planted(600, 70)
    table, extent = inventory.preview(fit(values).dataset)
    assert extent == "Showing the first 480 and last 20 of 600 rows, and the first 50 and last 10 of 70 columns."
    assert (table.index[0], table.index[-1], table.shape) == (1, 600, (500, 60))
    assert table.iloc[-1, -1] == values[-1, -1]


def test_profiles_count_gaps_and_values():
    dataset = read(SMALL)
    numbers, words, constant = (inventory.profile(dataset, name) for name in ("b", "kind", "c"))
    assert numbers.counts.tolist() == np.histogram([4, 1, 2, 7, 3], inventory.BINS)[0].tolist()
    assert (numbers.summary, constant.summary, words.counts.tolist()) == ("1 to 7", "always 5", [3, 2])
    assert_allclose([numbers.missing, words.missing, constant.missing], [1 / 6, 1 / 6, 0])
    assert inventory.missing_shares(dataset).to_dict() == {"b": pytest.approx(1 / 6)}


def test_years_have_no_thousands_separator():
    dataset = read(b"year,pay,age\n2007,21000,30\n2009,54000,41\n2008,33000,25\n")
    assert [inventory.profile(dataset, name).summary for name in ("year", "pay")] == [
        "2007 to 2009",
        "21,000 to 54,000",
    ]


def test_every_column_has_a_role_and_a_reason():
    found = inventory.roles(fit(read(SMALL), transforms=(Transform("top", count=1),)))
    assert inventory.roles_sentence(found) == "2 variables, 1 row label, 1 group and 1 set aside."
    assert [found[name].reason for name in "abc"] == ["numbers", "not among the most variable", "constant"]


def test_giving_a_role_back_leaves_the_recipe_as_it_was():
    dataset = read(SMALL)
    changed = assigned(dataset, assigned(dataset, Recipe(), ["a"], Role.ASIDE), ["kind"], Role.LABEL)
    assert fit(dataset, changed).label == "kind"
    assert assigned(dataset, assigned(dataset, changed, ["a"], Role.VARIABLE), ["name"], Role.LABEL) == Recipe()


def test_cropping_can_be_widened_again_and_keeps_a_hole():
    whole = fit(spectra(), exclude=["1050"])
    narrow = fit(whole.dataset, cropped(whole, band(whole), 1015, 1100))
    assert narrow.variables == ("1020", "1030", "1040", "1060", "1070", "1080", "1090", "1100")
    assert (band(narrow).ends, band(narrow).low, band(narrow).high) == ((1000, 1190), 1020, 1100)
    assert cropped(narrow, band(narrow), 1000, 1190) == whole.recipe
    with pytest.raises(DataError, match="wider range"):
        cropped(narrow, band(narrow), 1100, 1020)
    assert band(fit(read(SMALL))) is None


@pytest.mark.parametrize("kind", TRANSFORMS)
@pytest.mark.parametrize("width", [4, 5, 600])
def test_a_new_transform_starts_with_settings_that_work(kind, width):
    values = planted(10, width) if kind == "log" else np.exp(planted(10, width))
    (transform,) = with_transform(fit(values), kind)
    assert fit(values, transforms=(transform,)).model.rank >= 2


def test_transforms_fall_into_their_usual_order_and_each_can_be_compared():
    counts = np.random.default_rng(0).poisson(3, (6, 40)).astype(float)
    result = fit(counts)
    for kind in "top", "log", "cpm":
        result = fit(counts, transforms=with_transform(result, kind))
    assert [*map(str, result.recipe.transforms)] == ["counts per million", "log2(x + 1)", "the 20 most variable"]
    per_million = 1e6 * counts / counts.sum(axis=1, keepdims=True)
    assert_allclose(comparison(result, 1).before.values, per_million)
    assert_allclose(comparison(result, 1).after.values, np.log2(per_million + 1))
    assert comparison(result, 2).after.names == result.variables


@pytest.mark.parametrize(("n", "p"), [(50, 6), (8, 30), (200, 120)])
def test_correlations_match_pandas(n, p):
    frame = pd.DataFrame(planted(n, p)).add_prefix("v")
    matrix, which = correlation_matrix(fit(frame, scaling="center"))
    assert len(matrix) == min(p, 100) and str(p) in which
    assert_allclose(matrix, frame[matrix.index].corr(), atol=1e-12)


def test_clustering_brings_related_variables_together():
    rng = np.random.default_rng(0)
    values = np.tile(rng.standard_normal((80, 2)), 2) * [1, 1, -1, 1] + rng.normal(0, [0.1, 0.4, 0.1, 0.4], (80, 4))
    matrix, _ = correlation_matrix(fit(pd.DataFrame(values, columns=["a1", "b1", "a2", "b2"])))
    assert "".join(name[0] for name in clustered(matrix)) in ("aabb", "bbaa")
    assert "a1 and a2 (r = −0.99)" in correlation_sentence(matrix)
