import re

import pandas as pd
import pytest

from tests.pages.driving import chart, run, start, upload, visitor, widget, words
from tests.references import planted


def numbers(app):
    """The tables under a step, as one line of text."""
    html = next(found.proto.body for found in app.get("html") if "class='numbers'" in found.proto.body)
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def step(app, number):
    box = widget(app.selectbox, "Step")
    return run(box.select(box.options[number - 1]))


def test_the_textbook_can_be_followed_under_both_divisors():
    app = start("learn", sample="textbook")
    assert "mean 3.33 2.33 4.67" in numbers(step(app, 2))
    assert "standard deviation 2.08 1.53 3.06" in numbers(app)
    assert "A −1.12 −0.22 −0.22" in numbers(step(app, 3))
    assert "x1 1.00 0.42 0.42" in numbers(step(app, 4))
    assert "PC1 2.28 PC2 0.72 PC3 0.00" in numbers(step(app, 6))
    run(widget(app.toggle, "Divide by n, not n − 1").set_value(True))
    assert "PC1 1.52 PC2 0.48 PC3 0.00" in numbers(app)
    assert "x1 0.42 0.64 0.64 x2 0.64 0.97 0.97 x3 0.64 0.97 0.97" in numbers(app)
    assert "x1 0.67 0.28 0.28" in numbers(step(app, 4))
    assert "A −0.75 −0.89 B −0.98 0.81 C 1.74 0.08" in numbers(step(app, 7))


@pytest.mark.parametrize("shape", [(3, 2), (8, 400)])
def test_every_step_has_a_formula_numbers_and_a_picture(shape):
    app = upload(start("learn"), pd.DataFrame(planted(*shape)).add_prefix("v").to_csv(index=False))
    for at in range(1, 11):
        step(app, at)
        assert chart(app, f"step{at}")["data"]
        assert app.latex
        assert re.search(r"\d", numbers(app))
        assert not re.search(r"\b(nan|inf)\b", words(app) + numbers(app))
    assert widget(app.button, "Next").disabled


def test_a_step_that_needs_two_variables_says_so_and_can_be_left():
    app = step(upload(start("learn"), "name,size\na,1.5\nb,2.5\nc,7.1\nd,3.3\n"), 7)
    assert "needs two variables" in words(app)
    assert chart(run(widget(app.button, "Next").click()), "step8")


def test_choosing_the_other_variable_swaps_the_pair_and_the_link_holds_it():
    app = step(start("learn", sample="textbook"), 4)
    run(widget(app.selectbox, "Variable across").select("x2"))
    assert "x2 and x1 have a correlation of 0.42" in words(app)
    assert {"step", "first", "second"} <= set(app.query_params)


def test_an_uploads_names_stay_text_and_out_of_the_address():
    app = upload(step(start("learn", sample="wine"), 4), "<b>x,secret\n1.5,2\n2.5,7.5\n4.1,3\n0.2,1.1\n")
    run(widget(app.selectbox, "Variable across").select("secret"))
    assert "&lt;b&gt;x" in numbers(app)
    assert set(app.query_params) == {"own-file"}


def test_the_solver_can_be_chosen_for_the_analysis():
    app = step(start("learn", sample="wine"), 9)
    assert "Three solvers give the same answer" in words(app)
    run(widget(app.selectbox, "Solver for the analysis").select("power"))
    assert visitor(app).result.decomposition.spectrum.route.startswith("power iteration")
