import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.tree import DecisionTreeClassifier

from pca_core import fit
from pca_core.analysis import trials
from pca_core.analysis.downstream import PENALTIES, cross_validate, held_out_rows
from pca_core.analysis.predictions import ALL_VARIABLES
from pca_core.analysis.targets import holds_classes, likely_target, target_columns
from pca_core.errors import DataError
from pca_core.recipe import Transform
from pca_core.view import NAMED_GROUPS, View
from tests.references import planted

MEASURES, CULTIVAR = load_wine(return_X_y=True, as_frame=True)
WINE = MEASURES.assign(cultivar=CULTIVAR.map("class {}".format))


def by_hand(values, truth, folds, estimator, k):
    """Scaling, PCA and model, each fitted on the training rows alone."""
    predicted = np.empty_like(truth)
    for test in folds:
        train = np.setdiff1d(np.arange(len(truth)), test)
        z = (values - values[train].mean(axis=0)) / values[train].std(axis=0, ddof=1)
        features = PCA(k, svd_solver="full").fit(z[train]).transform(z) if k else z
        predicted[test] = estimator.fit(features[train], truth[train]).predict(features[test])
    return predicted


@pytest.fixture(scope="module")
def classified():
    return cross_validate(fit(WINE), "cultivar")


@pytest.mark.parametrize("k", [1, 2, 6, ALL_VARIABLES])
def test_classes_are_predicted_as_by_scikit_learn_inside_each_fold(classified, k):
    truth = CULTIVAR.to_numpy()
    expected = by_hand(MEASURES.to_numpy(), truth, held_out_rows(classified.target), LogisticRegression(tol=1e-8), k)
    np.testing.assert_array_equal(classified.predicted[k], expected)
    assert classified.score(k) == pytest.approx(metrics.accuracy_score(truth, expected))
    np.testing.assert_array_equal(classified.confusion(k), metrics.confusion_matrix(truth, expected))
    np.testing.assert_allclose(classified.report(k).T, metrics.precision_recall_fscore_support(truth, expected))


def test_the_verdict_follows_the_scores(classified):
    assert classified.chance == pytest.approx(71 / 178)
    assert classified.headline(1) == "1 component predicts cultivar worse than all 13 variables"
    assert classified.headline(13) == "13 components predict cultivar about as well as all 13 variables"


def test_a_tree_gets_the_prepared_variables():
    found = cross_validate(fit(WINE), "cultivar", "tree")
    tree = DecisionTreeClassifier(random_state=0)
    expected = by_hand(MEASURES.to_numpy(), CULTIVAR.to_numpy(), held_out_rows(found.target), tree, ALL_VARIABLES)
    assert found.score() == pytest.approx(metrics.accuracy_score(CULTIVAR, expected), abs=0.012)


def test_a_variable_that_becomes_the_target_leaves_the_variables():
    found, truth = cross_validate(fit(WINE), "alcohol"), MEASURES["alcohol"].to_numpy()
    others = MEASURES.drop(columns="alcohol").to_numpy()
    expected = by_hand(others, truth, held_out_rows(found.target), RidgeCV(PENALTIES), 3)
    np.testing.assert_allclose(found.predicted[3], expected)
    assert found.score(3) == pytest.approx(metrics.r2_score(truth, expected))
    assert found.variables == 12 and "taken out of the variables" in found.notices[0]


@pytest.mark.parametrize("learner", ["linear", "tree"])
def test_shuffled_labels_score_at_chance_with_far_more_variables_than_rows(learner):
    labels = np.arange(60) % 2
    values = np.random.default_rng(0).standard_normal((60, 2000)) + 4 * np.outer(labels, np.arange(2000) < 100)
    result = fit(pd.DataFrame(values).assign(kind=labels.astype(str)))
    assert cross_validate(result, "kind", learner).score(1) == 1
    shuffled = cross_validate(result, "kind", learner, shuffled=True)
    assert shuffled.scores["score"].mean() == pytest.approx(0.5, abs=0.12)
    assert shuffled.score() == pytest.approx(0.5, abs=0.2)
    assert shuffled.headline(2) == "No model predicts kind clearly better than guessing"


def test_a_random_quantity_cannot_be_predicted_from_wide_data():
    found = cross_validate(fit(np.random.default_rng(0).standard_normal((50, 1500))), "column_1")
    assert max(*found.scores["score"], found.score()) < 0.1
    assert not found.beats_chance


def test_a_held_out_row_has_no_say_in_the_preparation_of_its_fold():
    table = pd.DataFrame(planted(60, 12)).add_prefix("x").assign(y=planted(60, 12)[:, 0])
    table.iloc[::4, 3] = np.nan
    choices = {"transforms": (Transform("top", count=6),), "exclude": ["y"]}
    before = cross_validate(fit(table, **choices), "y")
    wild, *mates = held_out_rows(before.target)[0]
    table.iloc[wild, :12] = 1000.0 * np.arange(12)
    after = cross_validate(fit(table, **choices), "y")
    np.testing.assert_allclose(after.predicted[2][mates], before.predicted[2][mates])


def test_the_score_does_not_depend_on_a_common_unit():
    scores = [cross_validate(fit(MEASURES * unit, scaling="center"), "hue").scores for unit in (1, 1e-6)]
    np.testing.assert_allclose(*scores, rtol=1e-5)


def test_every_row_that_is_left_out_is_accounted_for(monkeypatch):
    table = WINE.copy()
    table.loc[[3, 4], "cultivar"] = None
    table.loc[5, "cultivar"] = "rare"
    found = cross_validate(fit(table, excluded_rows=(0,)), "cultivar", "tree")
    assert list(found.target.rows[:3]) == [1, 2, 6] and "rare" not in found.target.classes
    assert [notice.split(" ", 2)[2][:6] for notice in found.notices] == ["1 row ", "2 rows", "rare: "]
    monkeypatch.setattr(trials, "MOST_ROWS", 50)
    assert "sample of 50 of the 178 rows" in cross_validate(fit(WINE), "cultivar", "tree").notices[0]


def test_a_gap_that_only_a_held_out_row_has_is_reported():
    table = WINE.copy()
    table.iloc[0, 0] = np.nan
    assert "Took 1 held-out row as average" in cross_validate(fit(table, missing="mean"), "cultivar", "tree").notices[0]


def test_named_groups_can_be_the_target():
    view = View(groups=(("early", tuple(range(20))), ("late", tuple(range(150, 170)))))
    assert target_columns(fit(WINE), view)[:3] == [NAMED_GROUPS, "cultivar", "alcohol"]
    assert cross_validate(fit(WINE), NAMED_GROUPS, view=view).confusion().to_numpy().tolist() == [[20, 0], [0, 20]]


@pytest.mark.parametrize(
    ("table", "exclude", "expected"),
    [(WINE, ["ash"], "cultivar"), (MEASURES, ["ash"], "ash"), (MEASURES, [], "proline")],
)
def test_the_first_target_is_a_group_or_a_column_set_aside_or_the_last(table, exclude, expected):
    result = fit(table, exclude=exclude)
    assert likely_target(result, target_columns(result, View())) == expected


def test_few_repeated_numbers_are_classes_but_a_short_table_is_not():
    assert holds_classes(fit(MEASURES.assign(code=CULTIVAR)), View(), "code")
    assert not holds_classes(fit(MEASURES.head(8)), View(), "alcohol")


@pytest.mark.parametrize(
    ("table", "column", "classify", "message"),
    [
        (WINE, "nothing", None, "no column called"),
        (WINE, "cultivar", False, "holds text"),
        (WINE, "alcohol", True, "too many for classes"),
        (WINE.head(5), "alcohol", None, "at least 6 rows"),
        (WINE.head(20), "cultivar", None, "the same in every"),
        (WINE[["alcohol"]], "alcohol", None, "only variable"),
    ],
)
def test_an_impossible_question_gets_its_cause(table, column, classify, message):
    with pytest.raises(DataError, match=message):
        cross_validate(fit(table), column, classify=classify)


def test_a_few_far_rows_do_not_hide_that_a_model_beats_guessing():
    rng = np.random.default_rng(0)
    size = np.r_[rng.lognormal(size=298), 400, 900]
    result = fit(pd.DataFrame(size[:, None] * rng.normal(1, 0.02, (300, 3)), columns=["a", "b", "c"]))
    found = cross_validate(result, "c", "linear", classify=False)
    assert found.score() > 0.9
    assert found.beats_chance
    assert not cross_validate(result, "c", "linear", classify=False, shuffled=True).beats_chance
