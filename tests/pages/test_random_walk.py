"""A seeded walk over every screen and control. EIGENLENS_WALKS and EIGENLENS_WALK_STEPS make it longer."""

import os
import random

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import element_tree

from pages.shell.navigation import SCREENS, screen
from tests.pages.driving import run, start, tab, visitor, words
from tests.references import planted

WALKS = range(int(os.environ.get("EIGENLENS_WALKS", 3)))
STEPS = int(os.environ.get("EIGENLENS_WALK_STEPS", 70))
SHAPES = [(40, 6), (3, 3), (2, 4), (12, 1), (9, 2), (8, 60), (150, 12)]
POPOVERS = "more", "scenes", "range", "not samples"
KINDS = "button", "selectbox", "toggle", "checkbox", "radio", "slider", "number_input", "button_group", "text_input"


def table(rng, mark):
    """Every name and label in it carries `mark`, by which leftovers show."""
    n, p = rng.choice(SHAPES)
    values = planted(n, p, rank=rng.choice([1, 3]), noise=rng.choice([0, 0.5, 0.5]), seed=rng.randrange(1000))
    values = np.exp(values / 3) if rng.random() < 0.5 else values
    if rng.random() < 0.4:
        values[np.random.default_rng(n).random(values.shape) < 0.1] = np.nan
    if rng.random() < 0.2:
        values[0] *= 1000
    frame = pd.DataFrame(values).add_prefix(f"{mark}v")
    frame.insert(0, f"{mark}name", [f"{mark}row {at}" for at in range(n)])
    frame[f"{mark}kind"] = [f"{mark}<b>{at % rng.choice([2, 3])}" for at in range(n)]
    return frame.to_csv(index=False, sep=rng.choice(",;\t")).encode()


def operate(widget, rng, mark):
    if isinstance(widget, element_tree.Button):
        widget.click()
    elif isinstance(widget, element_tree.Toggle | element_tree.Checkbox):
        widget.set_value(not widget.value)
    elif isinstance(widget, element_tree.TextInput):
        widget.set_value(rng.choice([f"{mark}typed", "1", "", "row", "-200"]))
    elif isinstance(widget, element_tree.NumberInput | element_tree.Slider):
        low = -5 if widget.min is None else widget.min
        high = low + 30 if widget.max is None else min(widget.max, low + 100)
        draw = rng.uniform if isinstance(np.ravel(widget.value).tolist()[0], float) else rng.randint
        ends = [draw(*((low, high) if draw == rng.uniform else (int(low), int(high)))) for _ in np.ravel(widget.value)]
        widget.set_value(tuple(sorted(ends)) if len(ends) > 1 else ends[0])
    elif widget.options:
        # AppTest takes a value and formats it, where a browser sends the label as it stands.
        widget.root.session_state["$$STREAMLIT_INTERNAL_KEY_TESTING"][widget.id] = str
        widget.set_value(rng.choice(widget.options))


def step(app, rng, mark, number):
    luck = rng.random()
    if luck < 0.18:
        name = rng.choice(list(SCREENS))
        app.switch_page(str(screen(name)))
        return name
    if luck < 0.27 and app.file_uploader:
        content = table(rng, f"zq{number}x") if rng.random() < 0.85 else rng.randbytes(rng.choice([0, 50]))
        rng.choice(app.file_uploader).set_value(("file.csv", content, "text/csv"))
        return "upload"
    if luck < 0.32:
        rows = range(len(visitor(app).result.dataset))
        visitor(app).selection = np.unique(rng.choices(rows, k=rng.choice([1, 3, 500])))
        return "select"
    if luck < 0.47 and app.tabs:
        tab(app, title := rng.choice(app.tabs).label)
        return title
    area = app.main if rng.random() < 0.8 else app
    widgets = [widget for kind in KINDS for widget in area.get(kind) if not widget.disabled]
    if widgets:
        operate(widget := rng.choice(widgets), rng, mark)
        return widget.label
    return "nothing"


@pytest.mark.parametrize("seed", WALKS)
def test_no_walk_fails_or_shows_leftovers_from_other_data(seed):
    rng, app, mark, trail = random.Random(seed), start(), "zq-none", []
    marks = set()
    for number in range(STEPS):
        before = visitor(app).work.source
        trail.append(step(app, rng, mark, number))
        print(trail[-1])
        for key in POPOVERS:
            app.session_state[key] = True
        run(app)

        now = visitor(app)
        if now.work.source is not before:
            first = now.result.dataset.columns[0] if not now.work.source.sample else ""
            mark = (
                f"zq{number}x"
                if trail[-1] == "upload"
                else first.partition("x")[0] + "x"
                if "zq" in first
                else "zq-none"
            )
            marks.add(mark)
            assert not len(now.selection)
            assert trail[-1] == "Showing" or not (now.work.scenes or now.view.names or now.view.groups)
        assert now.result.recipe == now.recipe
        shown = words(app) + " ".join(chart.proto.spec for chart in app.get("plotly_chart"))
        assert not [old for old in marks - {mark, "zq-none"} if old in shown]
