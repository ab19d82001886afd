"""Which scenes are shown, in which order: the default story's, by name, and the pinned ones."""

import json
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.panels.present.pinning import pin_button
from pages.shell import address
from pages.shell.visitor import Visitor
from pages.shell.widgets import showing
from pca_core.analysis.story import STORY, can_show
from pca_core.errors import DataError
from pca_core.plain import from_plain, to_plain
from pca_core.view import Scene

Slide = str | Scene
ORDER, PIN = "running order", "pin"
"""The note lists default scenes by name, with a `PIN` wherever the next of the work's scenes goes."""


def slides(visitor: Visitor) -> list[Slide]:
    """Scenes that were pinned since the order was last changed come at the end."""
    pinned = iter(visitor.work.scenes)
    placed = [next(pinned, None) if name == PIN else name for name in visitor.notes.get(ORDER, STORY)]
    shown = [slide for slide in placed if isinstance(slide, Scene) or (slide and can_show(visitor.result, slide))]
    return [*shown, *pinned] or [next(iter(STORY))]


def follow_link(visitor: Visitor) -> None:
    """Take the order and the pinned scenes from a sample's link, and keep them there."""
    order, pinned = address.arrived_with("order"), address.arrived_with("pinned")
    if order and visitor.work.source.sample:
        visitor.notes[ORDER] = [name for name in order.split(",") if name in (*STORY, PIN)]
    if pinned and visitor.work.source.sample and not visitor.error:
        try:
            visitor.change(scenes=tuple(from_plain(Scene, scene) for scene in json.loads(pinned)))
        except (DataError, ValueError, TypeError, RecursionError):
            visitor.error = "The pinned scenes in this link are damaged, so they are left out. Ask for a new link."
        st.rerun()
    scenes = to_plain(visitor.work.scenes, changes_only=True)
    address.publish(
        visitor,
        order=",".join(visitor.notes.get(ORDER, ())) or None,
        pinned=json.dumps(scenes, separators=(",", ":")) if scenes else None,
    )


def editor(visitor: Visitor) -> None:
    popover = st.popover("Scenes", icon=":material/list:", key="scenes", on_change="rerun")
    if not popover.open:
        return
    shown = slides(visitor)
    with popover, st.container(key="running-order", width=680, gap="xxsmall"):
        for at in range(len(shown)):
            _row(visitor, shown, at)
        with st.container(horizontal=True):
            pin_button(visitor)
            st.button(
                "Restore the default story",
                disabled=ORDER not in visitor.notes,
                on_click=visitor.notes.pop,
                args=(ORDER, None),
            )


def _row(visitor: Visitor, shown: list[Slide], at: int) -> None:
    slide, others = shown[at], [*shown[:at], *shown[at + 1 :]]

    def retitle(scene: Scene, title: str) -> None:
        _arrange(visitor, [*others[:at], replace(scene, title=title.strip() or scene.title), *others[at:]])

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.markdown(f"**{at + 1}**", width=30)
        if isinstance(slide, Scene):
            title = showing(f"title {at}", slide.title, partial(retitle, slide))
            st.text_input(f"Title of scene {at + 1}", max_chars=120, label_visibility="collapsed", **title)
        else:
            st.markdown(STORY[slide], width="stretch")
        changes = {
            "Earlier": [*others[: at - 1], slide, *others[at - 1 :]] if at else None,
            "Later": [*others[: at + 1], slide, *others[at + 1 :]] if at < len(others) else None,
            "Delete": others,
        }
        for label, order in changes.items():
            st.button(
                label, f"{label} {at}", on_click=_arrange, args=(visitor, order), disabled=not order, size="small"
            )


def _arrange(visitor: Visitor, order: list[Slide]) -> None:
    visitor.notes[ORDER] = [PIN if isinstance(slide, Scene) else slide for slide in order]
    visitor.change(scenes=tuple(slide for slide in order if isinstance(slide, Scene)))
