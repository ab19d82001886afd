"""From a table and a recipe to a result, in stages, so that a change redoes only what it must."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pca_core.dataset import Dataset, Floats, Positions, Verdict
from pca_core.decomposition import Decomposition
from pca_core.errors import DataError
from pca_core.frames import Table, as_dataset
from pca_core.model import Model
from pca_core.phrases import counted, listed, percent
from pca_core.preparing import columns
from pca_core.preparing.missing import Complete, complete
from pca_core.preparing.preparation import Preparation
from pca_core.preparing.scaling import column_scales, row_lengths
from pca_core.preparing.transforms import Step, learn_step
from pca_core.progress import Progress, silent
from pca_core.recipe import Recipe, Role, Transform
from pca_core.result import Result
from pca_core.solving.moments import Moments
from pca_core.solving.solvers import LEADING, solve

T = TypeVar("T")

DEFAULT_SHARE = 0.8
DEFAULT_K_RANGE = (2, 10)
SD_RANGE = (1e-70, 1e70)
"""Beyond this, the fourth powers that the limits and checks need leave the range of a float."""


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
    plain: dict[str, Any] = {
        name: value.item() if isinstance(value, np.generic) else tuple(value) if isinstance(value, list) else value
        for name, value in choices.items()
    }
    recipe = replace(recipe or Recipe(), **plain)
    for names, role in (exclude, Role.ASIDE), (include, Role.VARIABLE):
        recipe = recipe.with_role([names] if isinstance(names, str) else map(str, names), role)
    return Stages(as_dataset(data)).fit(recipe, progress)


class Transformed(NamedTuple):
    """The complete rows after the recipe's transforms."""

    values: Floats
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    notices: tuple[str, ...]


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
        k, k_notices = choose_k(recipe.k, spectrum.eigenvalues / total)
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
            needed = _components_needed(found, recipe.k)
            if needed <= len(found.spectrum.eigenvalues):
                return found
            wanted[0] = needed

    def _decompose(self, whole: Complete, recipe: Recipe, wanted: int, progress: Progress) -> Decomposition:
        progress("Finding the components", 0.0)
        key, unit_rows = (whole, recipe.transforms), recipe.scaling == "unit-rows"
        table = self.get("transform", key, lambda: transformed(whole, recipe.transforms))
        moments, varying = self.get("moments", (key, unit_rows), lambda: _varying_moments(table, unit_rows))
        names, constant = _split(table.names, varying)
        scale, scale_notices = column_scales(recipe.scaling, moments.values, moments.sd, names)
        preparation = Preparation(
            whole.names, whole.filler, table.steps, unit_rows, varying, names, moments.mean, scale
        )
        spectrum = solve(moments, scale, recipe.solver, max(wanted, recipe.k if isinstance(recipe.k, int) else 0))
        for array in spectrum.eigenvalues, spectrum.vectors, whole.rows:
            array.flags.writeable = False
        notices = (*whole.notices, *table.notices, *scale_notices, *spectrum.notices)
        return Decomposition(whole, moments, preparation, spectrum, constant, notices)


def transformed(whole: Complete, transforms: Sequence[Transform]) -> Transformed:
    values, names, steps, notices = whole.values, whole.names, [], []
    for transform in transforms:
        step = learn_step(transform, values, names)
        if step.keep is not None and len(step.keep) < len(names):
            notices.append(f"Kept the {len(step.keep):,} most variable of {counted(len(names), 'variable')}.")
        values, names = step.apply(values), step.names(names)
        steps.append(step)
    return Transformed(values, names, tuple(steps), tuple(notices))


def choose_k(asked: int | float | None, ratios: Floats) -> tuple[int, tuple[str, ...]]:
    """The count that a recipe's `k` stands for, and a notice if it is not what was asked."""
    rank, cumulative = int(np.count_nonzero(ratios)), np.cumsum(ratios)
    if isinstance(asked, int):
        notice = f"k is {rank}, not {asked}: the data has only {counted(rank, 'component')} with any variance."
        return min(asked, rank), (notice,) if asked > rank else ()
    enough = int(np.searchsorted(cumulative, (asked or DEFAULT_SHARE) - 1e-12)) + 1
    if asked is not None:
        return min(enough, rank), ()
    least, most = DEFAULT_K_RANGE
    k = min(max(enough, least), most, rank)
    notice = f"k stops at {k}, which keeps {percent(cumulative[k - 1])}; raise it to reach {DEFAULT_SHARE:.0%}."
    return k, (notice,) if enough > most == k else ()


def _components_needed(found: Decomposition, k: int | float | None) -> int:
    """How many components to compute for this k; more than `found` holds only if it is partial."""
    eigenvalues = found.spectrum.eigenvalues
    if k is None or eigenvalues[-1] == 0:
        return 0
    if isinstance(k, int):
        return min(k, found.dimensions)
    short = (k - 1e-12) * found.total_variance - eigenvalues.sum()
    if short <= 0:
        return 0
    return int(min(max(2 * len(eigenvalues), len(eigenvalues) + short / eigenvalues[-1]), found.dimensions))


def _split(names: tuple[str, ...], keep: Positions) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if len(keep) == len(names):
        return names, ()
    kept = np.isin(np.arange(len(names)), keep)
    return tuple(compress(names, kept)), tuple(compress(names, ~kept))


def _varying_moments(table: Transformed, unit_rows: bool) -> tuple[Moments, Positions]:
    values = table.values / row_lengths(table.values) if unit_rows else table.values
    moments = Moments.of(values)
    extreme = ~((moments.sd > SD_RANGE[0]) & (moments.sd < SD_RANGE[1]))
    constant = moments.constant & ~extreme
    constant[extreme] = (values[:, extreme] == values[0, extreme]).all(axis=0)
    if out_of_range := [*compress(table.names, extreme & ~constant)]:
        raise DataError(
            f"The values of {listed(out_of_range)} are too large or too small to square (their spread must lie "
            f"between {SD_RANGE[0]:g} and {SD_RANGE[1]:g}). Change their units, or set them aside."
        )
    if constant.all():
        raise DataError("All rows are the same, so there is no variance to analyse. Give rows that differ.")
    varying = np.flatnonzero(~constant)
    return moments.only(varying) if constant.any() else moments, varying
