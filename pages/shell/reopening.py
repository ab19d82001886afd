"""Saved analyses that are opened in the app, and the wait for their data. Every screen imports this, so it is light."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import streamlit as st

from pages.shell.navigation import screen
from pages.shell.tabs import choose_tab
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.work import Source, Work
from pca_core.errors import DataError
from pca_core.phrases import shortened
from pca_core.reading import read
from pca_core.samples import SAMPLES

if TYPE_CHECKING:
    from pca_core.export.saved import SavedAnalysis

_KEY = "waiting analysis"


@dataclass
class Waiting:
    """It outlives a change of data, so it is not kept in the visitor's notes."""

    saved: "SavedAnalysis"
    found: dict[str, Source] = field(default_factory=dict)
    """The files that it was made from, by digest, as they turn up."""

    def recognises(self, source: Source) -> bool:
        from pca_core.export.saved import digest

        origin, fingerprint = self.saved.origin, digest(source.content)
        if fingerprint in (origin.sha256, origin.sheet_sha256):
            self.found[fingerprint] = source
        return fingerprint in self.found

    @property
    def data(self) -> Source | None:
        origin = self.saved.origin
        return Source.of_sample(origin.sample) if origin.sample in SAMPLES else self.found.get(origin.sha256 or "")

    @property
    def sheet(self) -> Source | None:
        return self.found.get(self.saved.origin.sheet_sha256 or "")

    @property
    def lacking(self) -> list[str]:
        origin = self.saved.origin
        sheet = [f"the sample sheet {origin.sheet_name}"] if origin.sheet_sha256 and not self.sheet else []
        return [shortened(name, 60) for name in [*([] if self.data else [origin.name]), *sheet]]


def waiting() -> Waiting | None:
    held: Waiting | None = st.session_state.get(_KEY)
    return held


def take(visitor: Visitor, source: Source) -> bool:
    """Deal with an upload if it is a saved analysis, or a file that a waiting one was made from. For callbacks."""
    content = source.content
    if isinstance(content, bytes) and b"{" in content[:16] and b'"eigenlens-analysis"' in content:
        open_analysis(visitor, source)
        return True
    if (held := waiting()) and held.recognises(source):
        visitor.error = None
        if not _resume(visitor, held) and source is held.data:
            visitor.open(source)  # of use even if its sample sheet never comes
        return True
    return False


def open_analysis(visitor: Visitor, source: Source) -> None:
    from pca_core.export.saved import load

    try:
        held = Waiting(load(source.content))
        for work in filter(None, [visitor.work, visitor.own, visitor.refused]):
            _look_in(work, held)
    except DataError as error:
        visitor.error = f"Could not open {source.name}. {error}"
        return
    st.session_state[_KEY], visitor.error = held, None
    _resume(visitor, held)


def banner(visitor: Visitor) -> None:
    if (held := waiting()) is None:
        return
    shown, lacking = visitor.work.source, held.lacking
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        them = "it" if len(lacking) == 1 else "them"
        st.markdown(
            f"**A saved analysis is waiting for {plain(' and '.join(lacking))}.** "
            f"Upload {them} in the sidebar, unchanged, to restore everything.",
            width="stretch",
        )
        if not shown.sample:
            about = (
                "The same columns, transforms, scaling and k, fitted anew. Excluded rows and flips do not carry over."
            )
            label = f"Apply its recipe to {plain(shortened(shown.name))}"
            st.button(label, help=about, on_click=_apply_recipe, args=(visitor, held), size="small")
        if st.button("Project new rows", help="Place rows on its axes, without the original data.", size="small"):
            choose_tab("export", "Save and reopen")
            st.switch_page(screen("export"))
        st.button("Dismiss", on_click=st.session_state.pop, args=(_KEY, None), type="tertiary", size="small")


def _look_in(work: Work, held: Waiting) -> None:
    for source in filter(None, [work.source, work.metadata]):
        if held.lacking:
            held.recognises(source)


def _resume(visitor: Visitor, held: Waiting) -> bool:
    """Restore the analysis if all of its files are here."""
    if (data := held.data) is None or held.lacking:
        return False
    saved = held.saved
    visitor.restore(Work(data, saved.options, held.sheet, saved.recipe, saved.view, saved.scenes))
    st.session_state.pop(_KEY, None)
    st.toast(f"Opened the saved analysis of {plain(shortened(data.name, 40))}.")
    return True


def _apply_recipe(visitor: Visitor, held: Waiting) -> None:
    from pca_core.export.other_data import choices_for_other_data, options_for_other_data

    work, dataset = visitor.work, visitor.result.dataset
    try:
        _look_in(work, held)  # a sample sheet may have come in through the Data screen
        if _resume(visitor, held):
            return
        options = options_for_other_data(held.saved.options, work.options)
        if options != work.options:
            dataset = read(work.source.content, options, metadata=work.metadata.content if work.metadata else None)
    except DataError as error:
        visitor.error = f"The saved recipe does not suit this file. {error} Nothing was changed."
        return
    recipe, view = choices_for_other_data(held.saved, dataset)
    visitor.restore(replace(work, options=options, recipe=recipe, view=view))
    st.session_state.pop(_KEY, None)
