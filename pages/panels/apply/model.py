"""Does PCA help a model?"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from pages.panels.apply import verdict
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import column_box, remembered, showing
from pca_core.analysis.downstream import LEARNERS, cross_validate
from pca_core.analysis.grouping import has_column
from pca_core.analysis.targets import holds_classes, likely_target, target_columns
from pca_core.view import NAMED_GROUPS

TARGET, OUTCOME = "target", "model outcome"
KINDS = {True: "Classes", False: "A quantity"}


class Question(NamedTuple):
    column: str
    classify: bool
    learner: str
    shuffled: bool


def show(visitor: Visitor) -> None:
    result, view = visitor.result, visitor.view
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question = _question(visitor)
        asked = st.button("Test it", type="primary")
    groups = view.groups if question.column == NAMED_GROUPS else ()
    key = question, groups, replace(result.recipe, k=None, flips=())
    if asked:
        with working("Cross-validating…") as progress:
            column, classify, learner, shuffled = question
            found = cross_validate(
                result, column, learner, classify=classify, shuffled=shuffled, view=view, progress=progress
            )
        visitor.notes[OUTCOME] = key, found
    held_key, predictions = visitor.notes.get(OUTCOME, (None, None))
    if held_key == key:
        verdict.show(visitor, predictions, question.shuffled)
        return
    with st.container(gap=None):
        st.subheader("Does PCA help a model?", anchor=False)
        st.markdown(
            f"Press **Test it** to predict {plain(question.column)} from 1, 2, 3… components and from all variables. "
            "Each model is scored on rows that neither it nor its PCA has seen."
        )


def _question(visitor: Visitor) -> Question:
    result, view = visitor.result, visitor.view
    column = _target(visitor)
    classify = visitor.cached(
        "holds classes", (column, result.recipe.roles), lambda: holds_classes(result, view, column)
    )
    if column in result.dataset.position:
        about = "Classes are scored by accuracy, and a quantity by R², the share of its variance that is predicted."
        kind = remembered(f"kind of {column}", classify)
        classify = st.selectbox(
            "As", list(KINDS), format_func=KINDS.__getitem__, help=about, filter_mode=None, width=130, **kind
        )
    learner = st.selectbox(
        "Model",
        list(LEARNERS),
        format_func=lambda name: LEARNERS[name][classify],
        filter_mode=None,
        width=190,
        **showing(
            f"learner {classify}",
            visitor.notes.get("learner", "linear"),
            lambda name: visitor.notes.update(learner=name),
        ),
    )
    about = "A check on the method: with the target dealt out at random, no model should beat guessing."
    return Question(
        column, classify, learner, st.toggle("Shuffle the target", help=about, **remembered("shuffled", False))
    )


def _target(visitor: Visitor) -> str:
    result, view = visitor.result, visitor.view
    columns = visitor.cached("targets", (result, bool(view.groups)), lambda: target_columns(result, view))
    asked = has_column(result, view, visitor.notes.get(TARGET))
    chosen: str = visitor.notes[TARGET] if asked else likely_target(result, columns)
    column_box(
        "Predict",
        columns,
        chosen,
        lambda name: visitor.notes.update({TARGET: name}),
        partial(has_column, result, view),
        help="The target. If it is one of the variables, it is taken out of them for this test.",
        width=230,
    )
    return chosen
