"""The story on the stage: one headline and one chart at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.panels.present import running_order, stage
from pages.panels.present.deck import Deck
from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import showing
from pages.shell.window import fitted, window
from pca_core.analysis import story
from pca_core.errors import DataError
from pca_core.figures.story import scene_figure, staged
from pca_core.figures.theme import Canvas
from pca_core.fitting import Stages
from pca_core.recipe import SCALINGS, Recipe
from pca_core.result import Result
from pca_core.view import Scene

TRIAL = "trial on a pinned scene"
"""The note holds a scene and the recipe that is being tried on it."""


def show(visitor: Visitor) -> None:
    running_order.follow_link(visitor)
    slides = running_order.slides(visitor)
    deck = Deck("scene", len(slides), visitor.notes)
    deck.listen(visitor)
    slide = slides[deck.at]
    if visitor.notes.get(TRIAL, [slide])[0] != slide:
        del visitor.notes[TRIAL]
    result = None
    with filling("stage", stage.bar_height(), least=240):
        try:
            result = _pinned(visitor, slide) if isinstance(slide, Scene) else _default(visitor, slide)
        except DataError as error:
            visitor.notes.pop(TRIAL, None)
            st.info(plain(f"This scene cannot be shown. {error}"))
    with stage.bar(deck, "explore"):
        if result and isinstance(slide, Scene):
            stage.questions(result, partial(_trial_controls, visitor, slide, result))
        else:
            stage.questions(visitor.result, partial(stage.own_controls, visitor))
        running_order.editor(visitor)
        st.button("Teach", icon=":material/school:", on_click=stage.teach, args=(True,))
        if result and (slide.view.chart if isinstance(slide, Scene) else slide) == "3D":
            stage.orbit()


def _default(visitor: Visitor, name: str) -> Result:
    result, view = visitor.result, visitor.view
    _draw(visitor, (name, result, view), story.caption(name, result, view), partial(scene_figure, name, result, view))
    return result


def _pinned(visitor: Visitor, scene: Scene) -> Result:
    recipe = visitor.notes.get(TRIAL, (scene, scene.recipe))[1]
    result = visitor.result if recipe == visitor.recipe else _fitted_apart(visitor, recipe)
    title = scene.title if recipe == scene.recipe else story.view_title(result, scene.view)
    caption = story.Caption(title, story.recipe_sentence(result))
    _draw(visitor, (result, scene.view), caption, partial(staged, result, scene.view))
    return result


def _fitted_apart(visitor: Visitor, recipe: Recipe) -> Result:
    """In stages of its own, so that the visitor's analysis stays as it is."""
    stages = visitor.cached("scene stages", None, lambda: Stages(visitor.result.dataset))
    with working("Fitting the pinned scene…") as progress:
        return visitor.cached("scene result", recipe, lambda: stages.fit(recipe, progress))


def _draw(visitor: Visitor, key: tuple[Any, ...], caption: story.Caption, build: Callable[[Canvas], go.Figure]) -> None:
    (width, height), rem = window(), stage.rem()
    canvas = Canvas(round(width - 4 * rem), round(height - stage.bar_height() - 4.3 * rem), round(1.1 * rem))
    canvas = fitted(canvas)
    with st.container(gap="xsmall"):
        st.header(plain(caption.headline), anchor=False)
        st.container(key="detail").markdown(plain(caption.detail))
    figure = visitor.cached("scene figure", (*key, canvas), lambda: build(canvas))
    chart(figure, "scene", caption.headline, toolbar=False)


def _trial_controls(visitor: Visitor, scene: Scene, result: Result) -> None:
    def attempt(**choice: Any) -> None:
        visitor.notes[TRIAL] = scene, replace(result.recipe, **choice)

    scaling = showing("trial scaling", result.recipe.scaling, lambda name: attempt(scaling=name))
    st.selectbox("Scaling", list(SCALINGS), filter_mode=None, **scaling)
    st.number_input("Components (k)", 1, result.most_components, **showing("trial k", result.k, lambda k: attempt(k=k)))
    st.caption("For this scene only, until you leave it.")
