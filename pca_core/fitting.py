"""From a table and a recipe to a result, in stages, so that a change redoes only what it must."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from pca_core.dataset import Dataset, Positions, Verdict
from pca_core.decomposition import Decomposition
from pca_core.errors import DataError
from pca_core.frames import Table, as_dataset
from pca_core.model import Model
from pca_core.plain import with_choices
from pca_core.preparing import columns
from pca_core.preparing.missing import Complete, complete
from pca_core.preparing.preparation import Preparation
from pca_core.preparing.scaling import column_scales, row_lengths
from pca_core.preparing.spread import split, varying_moments
from pca_core.preparing.transforms import Transformed, transformed
from pca_core.progress import Progress, silent
from pca_core.recipe import Recipe, Role
from pca_core.result import Result
from pca_core.solving.counting import choose_k, components_needed
from pca_core.solving.moments import Moments
from pca_core.solving.solvers import LEADING, solve

T = TypeVar("T")


def fit(
    data: Table,
    recipe: Recipe | None = None,
    *,
    exclude: Iterable[str] = (),
    include: Iterable[str] = (),
    progress: Progress = silent,
    **choices: Any,
) -> Result:
    """Run a PCA. `choices` are fields of `Recipe`: `scaling`, `k`, `solver`, `missing`, `transforms`...

    `exclude` and `include` name columns. The data is not copied: leave it unchanged while you use the result.
    """
    if not isinstance(recipe, Recipe | None):
        raise DataError(f"A {type(recipe).__name__} is no Recipe. Give choices as keywords, such as scaling='center'.")
    recipe = with_choices(recipe or Recipe(), choices)
    recipe = replace(recipe.without_rows(()), flips=tuple(sorted(set(recipe.flips))))  # each row and flip once
    aside, included = _names(exclude), _names(include)
    columns.require_apart(aside, included)
    recipe = recipe.with_role(aside, Role.ASIDE).with_role(included, Role.VARIABLE)
    result = Stages(as_dataset(data)).fit(recipe, progress)
    if "flips" in choices:
        result.model.positions(recipe.flips)  # refuses a component that does not exist
    return result


def _names(given: Iterable[str]) -> list[str]:
    return [str(given)] if isinstance(given, str) or not isinstance(given, Iterable) else [*map(str, given)]


class Stages:
    """The latest value of each stage of work on one dataset. Each user owns one; nothing is cached globally."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._latest: dict[str, tuple[Hashable, Any]] = {}

    def get(self, stage: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The stage's value for `key`, computed only if the key has changed."""
        held = self._latest.get(stage)
        if held is None or held[0] != key:
            held = None
            self._latest.pop(stage, None)  # free the old value before making the new one
            held = self._latest[stage] = key, compute()
        value: T = held[1]
        return value

    def fit(self, recipe: Recipe, progress: Progress = silent) -> Result:
        verdicts = columns.verdicts(self.dataset, recipe)
        names = columns.variables(self.dataset, verdicts)
        whole = self.get(
            "complete",
            (names, recipe.excluded_rows, recipe.missing),
            lambda: complete(self.dataset.matrix(names), names, recipe.excluded_rows, recipe.missing, progress),
        )
        decomposition = self._decomposition(whole, recipe, progress)
        spectrum, total = decomposition.spectrum, decomposition.total_variance
        k, k_notices = choose_k(recipe.k, decomposition.ratios)
        model = Model(
            decomposition.preparation, spectrum.eigenvalues, spectrum.vectors, total, len(whole.rows), k, recipe.flips
        )
        verdicts |= dict.fromkeys(whole.empty_columns, Verdict(Role.ASIDE, "mostly empty"))
        verdicts |= dict.fromkeys(decomposition.constant_columns, Verdict(Role.ASIDE, "constant"))
        return Result(self.dataset, recipe, model, decomposition, verdicts, k_notices)

    def _decomposition(self, whole: Complete, recipe: Recipe, progress: Progress) -> Decomposition:
        key = whole, recipe.transforms, recipe.scaling, recipe.solver
        wanted = self.get("wanted", key, lambda: [LEADING])
        while True:
            found = self.get("decompose", (key, wanted[0]), lambda: self._decompose(whole, recipe, wanted[0], progress))
            needed = components_needed(recipe.k, found.ratios, found.dimensions)
            if needed <= len(found.spectrum.eigenvalues):
                return found
            wanted[0] = needed

    def _decompose(self, whole: Complete, recipe: Recipe, wanted: int, progress: Progress) -> Decomposition:
        progress("Finding the components", 0.0)
        key, unit_rows = (whole, recipe.transforms), recipe.scaling == "unit-rows"
        table = self.get("transform", key, lambda: transformed(whole.values, whole.names, recipe.transforms))
        moments, varying = self.get("moments", (key, unit_rows), lambda: _moments(table, unit_rows))
        names, constant = split(table.names, varying)
        scale, scale_notices = column_scales(recipe.scaling, moments.values, moments.sd, names)
        preparation = Preparation(
            whole.names, whole.filler, table.steps, unit_rows, varying, names, moments.mean, scale
        )
        spectrum = solve(moments, scale, recipe.solver, max(wanted, recipe.k if isinstance(recipe.k, int) else 0))
        for array in spectrum.eigenvalues, spectrum.vectors, whole.rows:
            array.flags.writeable = False
        notices = (*whole.notices, *table.notices, *scale_notices, *spectrum.notices)
        return Decomposition(whole, moments, preparation, spectrum, constant, notices)


def _moments(table: Transformed, unit_rows: bool) -> tuple[Moments, Positions]:
    return varying_moments(table.values / row_lengths(table.values) if unit_rows else table.values, table.names)
