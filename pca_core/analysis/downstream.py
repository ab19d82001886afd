"""Does PCA help a model? Cross-validation with the preparation and the PCA fitted inside each fold."""

import warnings
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pca_core.analysis.predictions import ALL_VARIABLES, Predictions
from pca_core.analysis.targets import Target, target_of
from pca_core.analysis.trials import table_of, trial_recipe, tried_counts
from pca_core.dataset import Dataset, Floats, Positions
from pca_core.errors import DataError
from pca_core.fitting import Stages
from pca_core.phrases import counted
from pca_core.progress import Progress, silent
from pca_core.recipe import Recipe, require_one_of
from pca_core.result import Result
from pca_core.view import View

LEARNERS = {"linear": ("Ridge regression", "Logistic regression"), "tree": ("Decision tree", "Decision tree")}
"""What each kind of model is called for a quantity, and for classes."""
FOLDS = 5
MOST_ITERATIONS = 300
NEWTON_WEIGHTS = 200
"""Up to this many weights Newton's method is cheap, and unlike L-BFGS it does not mind unscaled variables."""
PENALTIES = np.logspace(-6, 6, 13)


class _Fold(NamedTuple):
    """Training rows first, then the held-out ones, both as the training rows' own PCA sees them."""

    train: Positions
    prepared: Floats
    scores: Floats
    unprepared: int


def cross_validate(
    result: Result,
    column: str,
    learner: str = "linear",
    *,
    classify: bool | None = None,
    shuffled: bool = False,
    view: View | None = None,
    progress: Progress = silent,
) -> Predictions:
    """Predict `column` from k components, for a ladder of k, and from all variables, under the result's recipe.

    `shuffled` deals the column's values out at random first, which shows what chance scores.
    """
    require_one_of("model", learner, LEARNERS)
    names = tuple(name for name in result.model.preparation.inputs if name != column)
    if not names:
        raise DataError(f"{column} is the only variable, so nothing is left to predict it from. Choose another column.")
    target = target_of(result, view or View(), column, classify)
    if shuffled:
        target = target._replace(values=np.random.default_rng(1).permutation(target.values))
    table, folds = table_of(result.dataset.observed(target.rows, names), names), held_out_rows(target)
    predicted: dict[int, NDArray[Any]] = {}
    unprepared = unsettled = variables = 0
    for number, test in enumerate(folds):
        task = f"Fold {number + 1} of {len(folds)}"
        progress(task, number / len(folds))
        fold = _fold(table, _fold_recipe(result), test)
        if not predicted:
            counts = [*tried_counts(fold.scores.shape[1], result.k), ALL_VARIABLES]
            predicted = {k: np.empty_like(target.values) for k in counts}
        for done, (k, guesses) in enumerate(predicted.items()):
            progress(task, (number + done / len(predicted)) / len(folds))
            features = fold.prepared if k == ALL_VARIABLES else fold.scores[:, :k]
            guesses[test], settled = _predict(learner, target, features, fold.train)
            unsettled += not settled
        unprepared, variables = unprepared + fold.unprepared, max(variables, fold.prepared.shape[1])
    notices = [*target.notices]
    if len(names) < len(result.model.preparation.inputs):
        notices.append(f"{column} was taken out of the variables, so these components differ from the other screens'.")
    if unprepared:
        notices.append(f"Took {counted(unprepared, 'held-out row')} as average: the other folds could not fill it in.")
    if unsettled:
        notices.append(f"{counted(unsettled, 'fit')} did not converge, so scores may be low. Try standardize.")
    return Predictions(
        target, predicted, LEARNERS[learner][bool(target.classes)], len(folds), variables, tuple(notices)
    )


def held_out_rows(target: Target) -> list[Positions]:
    """Seeded folds, as positions among the target's rows. Each class is spread evenly across them."""
    order, count = np.random.default_rng(0).permutation(len(target.rows)), FOLDS
    if target.classes:
        order = order[np.argsort(target.values[order], kind="stable")]
        count = min(FOLDS, int(np.bincount(target.values).max()))
    return [np.sort(order[start::count]) for start in range(count)]


def _fold_recipe(result: Result) -> Recipe:
    """The rows with gaps that reach a fold are those that the result filled in, so no fold may drop them."""
    return trial_recipe(result, "mean" if result.recipe.missing == "mean" else "iterative")


def _fold(table: Dataset, recipe: Recipe, test: Positions) -> _Fold:
    fitted = Stages(table).fit(replace(recipe, excluded_rows=tuple(test.tolist())))
    model = fitted.model
    held_out = model.preparation.apply(fitted.input_values(test))
    unprepared = int(np.isnan(held_out).any(axis=1).sum())
    prepared = np.vstack([fitted.decomposition.prepared(), np.nan_to_num(held_out)])
    # One factor for all variables frees the penalty from the file's units, and keeps their proportions.
    prepared /= np.median(fitted.decomposition.sd)
    return _Fold(fitted.rows, prepared, prepared @ model.axes(model.kept), unprepared)


def _predict(learner: str, target: Target, features: Floats, train: Positions) -> tuple[NDArray[Any], bool]:
    """The predictions for the rows of `features` after the training rows, and whether the fit converged."""
    estimator = _estimator(learner, len(target.classes), features.shape[1])
    with warnings.catch_warnings(action="ignore"):  # lack of convergence becomes a notice instead
        estimator.fit(features[: len(train)], target.values[train])
    return estimator.predict(features[len(train) :]), np.max(getattr(estimator, "n_iter_", 0)) < MOST_ITERATIONS


def _estimator(learner: str, classes: int, features: int) -> Any:
    from sklearn import linear_model, tree  # slow to import

    if learner == "tree":
        if classes:
            return tree.DecisionTreeClassifier(random_state=0)
        return tree.DecisionTreeRegressor(min_samples_leaf=5, random_state=0)
    if not classes:
        return linear_model.RidgeCV(PENALTIES)
    solver = "newton-cholesky" if features * classes <= NEWTON_WEIGHTS else "lbfgs"
    return linear_model.LogisticRegression(solver=solver, max_iter=MOST_ITERATIONS)
