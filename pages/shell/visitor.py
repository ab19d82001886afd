"""One visitor's work and results. Nothing here is shared between visitors."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from threading import Lock
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from pages.shell.work import Source, Work
from pca_core import limits
from pca_core.analysis.alignment import aligned_flips
from pca_core.dataset import Positions
from pca_core.errors import DataError, MemoryShortError
from pca_core.fitting import Stages
from pca_core.progress import Progress
from pca_core.reading import read
from pca_core.recipe import Recipe
from pca_core.result import Result
from pca_core.view import View

T = TypeVar("T")

FIRST_SAMPLE = "iris"
ROOM = 4
"""An upload is parsed only if this many times its size is free: for its numbers, and for working copies of them."""
NO_ROWS: Positions = np.empty(0, dtype=np.intp)


class Visitor:
    """Widget callbacks propose a change; `settle` tries it before any screen draws, and keeps the old work if it fails.

    So on a screen, `work` and `result` always exist and belong together.
    """

    work: Work
    result: Result
    stages: Stages

    def __init__(self) -> None:
        self.ready = False
        self.error: str | None = None
        self.refused: Work | None = None
        """A new file that could not be analysed, kept so that the Data screen can try other reading options."""
        self.own: Work | None = None
        """The latest work on the visitor's own file, which stays while they look at a sample."""
        self.selection = NO_ROWS
        """Rows of the dataset."""
        self.exclusions: list[tuple[int, ...]] = []
        """Earlier states of the excluded rows, for undo."""
        self.notes: dict[str, Any] = {}
        """What single screens remember about this dataset. Emptied when it changes."""
        self.generation = 0
        """Counts datasets. Part of every widget's key, so that none carries a value over to other data."""
        self._pending: tuple[Work, bool] | None = None
        self._lock = Lock()

    @property
    def recipe(self) -> Recipe:
        return self.work.recipe

    @property
    def view(self) -> View:
        return self.work.view

    @property
    def unsettled(self) -> bool:
        """Whether a change was proposed that only a run of the whole page can try."""
        return self._pending is not None

    def change(self, **choices: Any) -> None:
        """Propose new values for fields of the work, or of its options, recipe or view. For callbacks."""
        work, exact = self._pending or (self.work, False)
        try:
            self._pending = work.changed(**choices), exact
        except DataError as error:
            self.error = str(error)

    def restore(self, work: Work) -> None:
        """Propose this work exactly as it is: no sign is aligned and no choice is dropped. For callbacks."""
        self._pending = work, True

    def open(self, source: Source) -> None:
        """Propose another file. Only the scaling carries over."""
        self.restore(Work(source, recipe=Recipe(scaling=self.recipe.scaling) if self.ready else Recipe()))

    def exclude(self, rows: Positions | list[int]) -> None:
        """Propose a refit without these rows of the dataset."""
        self.change(recipe=self.recipe.without_rows(rows))

    def undo_exclusion(self) -> None:
        self.change(excluded_rows=self.exclusions[-1] if self.exclusions else ())

    def cached(self, stage: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The latest value per stage, dropped with the dataset. Key on `result` or `result.decomposition`."""
        return self.stages.get(stage, key, compute)

    def settle(self, progress: Progress) -> None:
        with self._lock:  # a rerun can start while the one before it is still parsing
            pending = self._pending
            if pending is not None:
                self._attempt(*pending, progress)
                if self._pending is pending:
                    self._pending = None
            if not self.ready:
                self._adopt(Work(Source.of_sample(FIRST_SAMPLE)), True, progress)

    def _attempt(self, work: Work, exact: bool, progress: Progress) -> None:
        try:
            self._adopt(work, exact, progress)
            self.error = self.refused = None
        except DataError as error:
            new_file = not self.ready or work.source is not self.work.source
            worth_retrying = new_file and not work.source.sample and not isinstance(error, MemoryShortError)
            self.refused = work if worth_retrying else None
            still = self.work.source.name if self.ready else "a sample"
            self.error = (
                f"Could not open {work.source.name}. {error} You are looking at {still}."
                if new_file
                else f"{error} Nothing was changed."
            )

    def _adopt(self, work: Work, exact: bool, progress: Progress) -> None:
        same_data = self.ready and work.reading == self.work.reading
        stages = self.stages if same_data else self._read(work, progress)
        if not (same_data or exact):
            work = work.carried(self.stages.dataset, stages.dataset)
        result = self.result if same_data and work.recipe == self.recipe else stages.fit(work.recipe, progress)
        if same_data and not exact and _fit_choices(work.recipe) != _fit_choices(self.recipe):
            result = stages.fit(replace(work.recipe, flips=aligned_flips(result, self.result)))
            work = replace(work, recipe=result.recipe)

        if not same_data:
            self.selection, self.exclusions, self.notes = NO_ROWS, [], {}
            self.generation += 1
        elif work.recipe.excluded_rows != self.recipe.excluded_rows:
            undone = self.exclusions[-1:] == [work.recipe.excluded_rows]
            self.exclusions = self.exclusions[:-1] if undone else [*self.exclusions, self.recipe.excluded_rows]
            self.selection = NO_ROWS
        self.work, self.result, self.stages, self.ready = work, result, stages, True
        self.own = self.own if work.source.sample else work

    @staticmethod
    def _read(work: Work, progress: Progress) -> Stages:
        if isinstance(work.source.content, bytes):
            limits.check_memory(ROOM * len(work.source.content))
        metadata = work.metadata.content if work.metadata else None
        return Stages(
            read(work.source.content, work.options, metadata=metadata, name=work.source.name, progress=progress)
        )


def _fit_choices(recipe: Recipe) -> Recipe:
    return replace(recipe, k=None, flips=())


def current() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    visitor: Visitor = st.session_state["visitor"]
    return visitor
