"""A place in a row of slides, moved by buttons, keys or a presenter's clicker."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from pages.shell import address
from pages.shell.visitor import Visitor

_SCRIPT = (Path(__file__).parent / "deck.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Deck:
    """`name` is 'step' or 'scene': what a slide is called, in the address too."""

    name: str
    count: int
    notes: dict[str, Any] | None = None
    """Where the place is kept if it belongs to the data. Without them it outlasts a change of data."""

    @property
    def _memory(self) -> Any:
        return st.session_state if self.notes is None else self.notes

    @property
    def at(self) -> int:
        """From 0."""
        return min(int(self._memory.get(f"at {self.name}", 0)), self.count - 1)

    def go(self, place: int) -> None:
        self._memory[f"at {self.name}"] = max(0, min(place, self.count - 1))

    def back_button(self) -> None:
        self._button("Back", -1, ":material/chevron_left:")

    def next_button(self) -> None:
        self._button("Next", 1, ":material/chevron_right:")

    def listen(self, visitor: Visitor) -> None:
        """Follow the link and the keys, and keep the place in the address. Call this first."""
        linked = address.arrived_with(self.name) or ""
        if linked.isdecimal() and len(linked) < 5:
            self.go(int(linked) - 1)
        address.publish(visitor, **{self.name: str(self.at + 1) if self.at else None})
        st.components.v2.component("eigenlens_deck", js=_SCRIPT)(
            key="deck",
            data={"at": self.at, "count": self.count},
            on_go_change=lambda: self.go(int(st.session_state["deck"]["go"] or 0)),
        )

    def _button(self, label: str, by: int, icon: str) -> None:
        st.button(
            label,
            icon=icon,
            icon_position="left" if by < 0 else "right",
            disabled=not 0 <= self.at + by < self.count,
            on_click=lambda: self.go(self.at + by),
        )
