"""Each column's role, with the reason, its gaps and its distribution."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import remembered, showing
from pca_core.analysis.inventory import Profile, profile, roles, roles_sentence
from pca_core.analysis.roles import assigned
from pca_core.dataset import Verdict
from pca_core.figures.inventory import sparkline
from pca_core.figures.theme import ACCENT, GREY
from pca_core.phrases import counted, percent, shortened
from pca_core.recipe import Role

PER_PAGE = 15
WIDTH = 1150
EVERY_ROLE = "any role"
ROLES = (
    "- **Variable**: goes into the PCA.\n- **Row label**: names the rows.\n"
    "- **Group**: stays out, and sorts the rows into groups.\n- **Set aside**: stays out, but can colour the picture."
)


def show(visitor: Visitor) -> None:
    result = visitor.result
    verdicts = visitor.cached("roles", result, lambda: roles(result))
    with st.container(width=WIDTH):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{roles_sentence(verdicts)}**", help=ROLES, width="stretch")
            names = _search(verdicts)
            _many(visitor, names)
        rows = st.container(key="column-rows", gap="xxsmall")
        shown = _page(visitor, names)
    profiles = visitor.cached("profiles", shown, lambda: [profile(result.dataset, name) for name in shown])
    with rows:
        for name, found in zip(shown, profiles, strict=True):
            _row(visitor, name, verdicts[name], found)
        if not names:
            st.info("No column matches. Change the name or the role that you are looking for.")


def _page(visitor: Visitor, names: list[str]) -> tuple[str, ...]:
    starts = range(0, len(names), PER_PAGE)
    if len(starts) < 2:
        return tuple(names)
    with st.container(horizontal=True, vertical_alignment="center"):
        first = starts[st.pagination(len(starts), key=f"column page {len(starts)}-{visitor.generation}") - 1]
        shown = tuple(names[first : first + PER_PAGE])
        st.caption(f"Columns {first + 1:,} to {first + len(shown):,} of {len(names):,}")
    return shown


def _search(verdicts: dict[str, Verdict]) -> list[str]:
    text = st.text_input(
        "Find a column", placeholder="Find a column", label_visibility="collapsed", width=170, **remembered("seek", "")
    )
    role = st.selectbox(
        "Role to list",
        [EVERY_ROLE, *map(str, Role)],
        format_func=str.capitalize,
        label_visibility="collapsed",
        filter_mode=None,
        width=130,
        **remembered("listed role", EVERY_ROLE),
    )
    sought = str(text).strip().casefold()
    return [name for name, its in verdicts.items() if role in (EVERY_ROLE, its.role) and sought in name.casefold()]


def _many(visitor: Visitor, names: list[str]) -> None:
    popover = st.popover("Change a range", disabled=not names, key="range", on_change="rerun")
    if not (popover.open and names):
        return
    with popover, st.container(width=380):
        first = st.selectbox("From column", names, **remembered("range from", names[0], names))
        last = st.selectbox("To column", names, **remembered("range to", names[-1], names))
        start, stop = sorted([names.index(first), names.index(last)])
        chosen = names[start : stop + 1]
        numeric = [name for name in chosen if name in visitor.result.dataset.position]
        text = f" Text cannot be a variable: {len(chosen) - len(numeric):,} of them." * (len(numeric) < len(chosen))
        st.caption(f"Give {counted(len(chosen), 'listed column')} this role.{text}")
        with st.container(horizontal=True):
            for role, targets in (Role.VARIABLE, numeric), (Role.GROUP, chosen), (Role.ASIDE, chosen):
                st.button(role.capitalize(), on_click=_assign, args=(visitor, targets, role), disabled=not targets)


def _row(visitor: Visitor, name: str, verdict: Verdict, found: Profile) -> None:
    possible = [str(role) for role in Role if role is not Role.VARIABLE or name in visitor.result.dataset.position]
    title, picture, facts, choice, reason = st.columns([18, 12, 21, 31, 18], gap="xsmall", vertical_alignment="center")
    title.text(shortened(name, 48))
    colour = ACCENT if verdict.role is Role.VARIABLE else GREY
    picture.image(sparkline(found.counts, colour), alt=f"Distribution: {found.summary}")
    facts.caption(found.summary + (f" · :orange[{percent(found.missing)} missing]" if found.missing else ""))
    with choice, st.container(horizontal_alignment="right"):
        st.segmented_control(
            plain(f"Role of {name}"),
            possible,
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            size="small",
            **showing(f"role of {name}", str(verdict.role), partial(_assign, visitor, [name])),
        )
    reason.caption(plain(verdict.reason))


def _assign(visitor: Visitor, names: Sequence[str], role: str) -> None:
    visitor.change(roles=assigned(visitor.result.dataset, visitor.recipe, names, Role(role)).roles)
