"""The ten steps, on the Learn screen or on the stage."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

import streamlit as st

from pages.panels.learn import choices, decomposing, doubting, preparing, projecting
from pages.panels.learn.slide import PHONE_HEIGHT, Slide, draw
from pages.panels.present import stage
from pages.panels.present.deck import Deck
from pages.shell.navigation import screen
from pages.shell.text import plain
from pages.shell.visitor import Visitor, current
from pages.shell.waiting import working
from pages.shell.widgets import showing
from pages.shell.window import fitted, on_phone, window
from pca_core.analysis.lessons.race import load_solvers
from pca_core.errors import DataError
from pca_core.figures.lessons.parts import colour_legend
from pca_core.figures.theme import Canvas

STEPS: dict[str, Callable[[Visitor, Canvas], Slide]] = {
    "The data": preparing.data,
    "Mean and variance": preparing.moments,
    "Scaling": preparing.scaling,
    "Covariance": decomposing.covariances,
    "Find the axis": decomposing.axis,
    "Eigenvectors": decomposing.eigenvectors,
    "Project": projecting.projection,
    "Reconstruct": projecting.reconstruction,
    "Three solvers": doubting.solvers,
    "Where PCA fails": doubting.limits,
}
WITH_DOTS = list(STEPS.values())[2:8]
"""The steps whose pictures draw rows in their groups' colours."""
TITLES = [f"{at}. {title}" for at, title in enumerate(STEPS, 1)]
DECK = Deck("step", len(STEPS))
ABOVE = 322
ABOVE_ON_STAGE = 15
"""In rem."""


@st.fragment
def show() -> None:
    """A turn redraws only this, and not the sidebar."""
    if (visitor := current()).unsettled:
        st.rerun()
    stage.teach(False)
    _begin(visitor)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        DECK.back_button()
        _step_control()
        DECK.next_button()
        st.caption("" if on_phone() else "Arrow keys turn; Space plays an animation", width="stretch")
        if st.button("Show to a room", icon=":material/co_present:"):
            stage.teach(True)
            st.switch_page(screen("present"))
    width, height = window()
    _step(visitor, Canvas(round(0.6 * (width - 350)), height - ABOVE, 14 if width < 1700 else 17), ABOVE)


def show_on_stage(visitor: Visitor) -> None:
    _begin(visitor)
    (width, height), rem = window(), stage.rem()
    above = round(ABOVE_ON_STAGE * rem)
    _step(visitor, Canvas(round(0.58 * width), height - above, round(0.9 * rem)), above)
    with stage.bar(DECK, "learn"):
        stage.questions(visitor.result, partial(stage.own_controls, visitor))
        st.button("Story", icon=":material/slideshow:", on_click=stage.teach, args=(False,))
        st.markdown(f"**{list(STEPS)[DECK.at]}**", width="content")


def _begin(visitor: Visitor) -> None:
    st.html(Path(__file__).with_name("lesson.css"))
    choices.follow_link(visitor)
    DECK.listen(visitor)


def _step_control() -> None:
    chosen = showing("step", TITLES[DECK.at], lambda title: DECK.go(TITLES.index(title)))
    st.selectbox(
        "Step", TITLES, label_visibility="collapsed", filter_mode=None, width=165 if on_phone() else 220, **chosen
    )


def _step(visitor: Visitor, canvas: Canvas, above: int) -> None:
    build = list(STEPS.values())[DECK.at]
    try:
        with working("Working out this step…"):
            slide = build(visitor, fitted(canvas, PHONE_HEIGHT))
        if build in WITH_DOTS:
            slide = slide._replace(colours=colour_legend(visitor.result, visitor.view))
        draw(slide, f"step{DECK.at + 1}", above)
    except DataError as error:
        st.info(plain(str(error)))
    if not st.session_state.get("solvers loading"):  # scikit-learn takes seconds to import, and step 9 needs it
        st.session_state["solvers loading"] = True
        Thread(target=load_solvers, daemon=True).start()
