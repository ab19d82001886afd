import numpy as np
import pandas as pd
import pytest

from pca_core import fit, read
from pca_core.analysis import story
from pca_core.phrases import percent
from pca_core.samples import SAMPLES
from pca_core.view import View
from tests.references import planted


@pytest.fixture(scope="module")
def iris():
    return fit(read(SAMPLES["iris"].path))


@pytest.mark.parametrize(
    ("scene", "finding"),
    [
        ("data", "150 rows × 4 variables: seeing every pair would take 6 scatter plots"),
        ("scree", "PC1 alone carries 73%"),
        ("loadings", "PC1 rises with petal"),
        ("2D", "shows 96% of the variance"),
        ("biplot", "rise together (correlation 0.96)"),
        ("3D", "from 96% to 99%"),
        ("kept", "2 columns in place of 4 keep 96%"),
    ],
)
def test_headlines_give_the_known_figures_for_iris(iris, scene, finding):
    assert finding in story.caption(scene, iris, View()).headline


def test_the_groups_share_of_an_axis_is_their_share_of_its_sum_of_squares(iris):
    scores = iris.scores["PC1"]
    between = scores.groupby(iris.dataset.column("species").to_numpy()).transform("mean")
    assert f"{between.var() / scores.var():.0%} of the spread along PC1" in story.caption("2D", iris, View()).detail
    assert "Grouping" not in story.caption("2D", iris, View(colour="")).detail


def test_rows_without_a_group_are_no_group_of_their_own():
    table = pd.DataFrame(planted(60, 4), columns=list("abcd"))
    far = fit(table).scores["PC1"] > 0.5
    result = fit(table.assign(kind=pd.Series(["x", "y"] * 30).mask(far)))
    scores = result.scores_on([1, 2])[~far]
    shares = scores.groupby(scores.index % 2).transform("mean").var() / scores.var()
    detail = story.caption("2D", result, View(colour="kind")).detail
    assert f"for {percent(shares.max())} of the spread along {shares.idxmax()}" in detail


def test_the_biplot_claims_only_the_relation_that_is_there():
    a, b = np.random.default_rng(0).standard_normal((2, 500))
    assert "weakly related" in story.caption("biplot", fit(np.column_stack([a, b])), View()).headline
    assert "opposite ways" in story.caption("biplot", fit(np.column_stack([a, 0.3 * b - a])), View()).headline


@pytest.mark.parametrize(("variables", "left_out"), [(1, {"biplot", "3D"}), (2, {"3D"}), (3, set())])
def test_scenes_that_need_more_components_are_left_out(variables, left_out):
    result = fit(planted(20, variables))
    assert {scene for scene in story.STORY if not story.can_show(result, scene)} == left_out


def test_a_pinned_views_title_names_its_axes_and_colour(iris):
    title = story.view_title(iris, View(axes=(1, 3), names=((1, "Size"),)))
    assert title == "PC1 · Size and PC3 show 77% of the variance, coloured by species"


def test_nearly_all_is_not_called_all():
    a, b, c = np.random.default_rng(0).standard_normal((3, 500))
    result = fit(np.column_stack([a, a + 0.03 * b, c]))
    r = np.corrcoef(a, a + 0.03 * b)[0, 1]
    assert r > 0.9995 and f"(correlation {r:.4f})" in story.caption("biplot", result, View()).headline
    assert story.caption("3D", result, View()).headline == "A third axis adds just under 0.1% of the variance"
