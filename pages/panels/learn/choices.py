"""What a learner chooses: variables, and the covariance's divisor."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.shell import address
from pages.shell.visitor import Visitor
from pages.shell.widgets import column_box, showing
from pca_core.analysis.lessons.covariance import DIVISORS, telling_pair

DIVISOR = "learn divisor"
PAIR = "first", "second"
LINKED = (*PAIR, "variable", "start", "divisor")
"""The notes that a sample's address holds. Variables go by name, so that setting one aside moves no other."""


def follow_link(visitor: Visitor) -> None:
    for name in LINKED:
        if value := address.arrived_with(name):
            visitor.notes[f"learn {name}"] = value
    address.publish(visitor, **{name: visitor.notes.get(f"learn {name}") for name in LINKED})


def divisor(visitor: Visitor) -> str:
    chosen = visitor.notes.get(DIVISOR)
    return str(chosen) if chosen in DIVISORS else "n-1"


def variable(visitor: Visitor, role: str, default: int) -> int:
    name, names = visitor.notes.get(f"learn {role}"), visitor.result.variables
    return names.index(name) if name in names else default


def pair(visitor: Visitor) -> tuple[int, int]:
    usual = visitor.cached("telling pair", visitor.result.decomposition, lambda: telling_pair(visitor.result))
    first, second = (variable(visitor, role, default) for role, default in zip(PAIR, usual, strict=True))
    return (first, second) if first != second else usual


def choose_pair(visitor: Visitor, first: int, second: int) -> None:
    if first != second:
        visitor.notes |= {
            f"learn {role}": visitor.result.variables[at] for role, at in zip(PAIR, (first, second), strict=True)
        }


def variable_control(visitor: Visitor, label: str, role: str, chosen: int) -> None:
    _variable_box(
        visitor, label, chosen, lambda at: visitor.notes.update({f"learn {role}": visitor.result.variables[at]})
    )


def pair_control(visitor: Visitor) -> None:
    """Choosing the other box's variable swaps the two."""
    chosen = pair(visitor)

    def choose(side: int, at: int) -> None:
        other = chosen[side] if at == chosen[1 - side] else chosen[1 - side]
        choose_pair(visitor, *((other, at) if side else (at, other)))

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        for side, label in enumerate(["Variable across", "Variable up"]):
            _variable_box(visitor, label, chosen[side], partial(choose, side), labelled=False)


def pair_and_divisor_controls(visitor: Visitor) -> None:
    pair_control(visitor)
    about = (
        "Eigenlens, like R, divides the covariance by n − 1; many tutorials divide by n. That shrinks every "
        "eigenvalue alike and changes no direction or score. Standard deviations keep n − 1, and so does the analysis."
    )
    by_n = showing("divisor", divisor(visitor) == "n", lambda on: visitor.notes.update({DIVISOR: "n" if on else "n-1"}))
    st.toggle("Divide by n, not n − 1", help=about, **by_n)


def _variable_box(
    visitor: Visitor, label: str, chosen: int, choose: Callable[[int], object], labelled: bool = True
) -> None:
    names, look = visitor.result.variables, {"label_visibility": "visible" if labelled else "collapsed"}
    column_box(label, names, names[chosen], lambda name: choose(names.index(name)), names.__contains__, **look)
