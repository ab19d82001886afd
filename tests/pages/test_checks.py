import numpy as np
import pandas as pd
import pytest

from tests.pages.driving import array, chart, run, start, tab, upload, visitor, widget, words
from tests.references import planted

PANELS = "Assumptions", "How many components", "Outliers", "Stability", "Other scalings"


def press(app, label):
    return run(widget(app.button, label).click())


def csv(values, **columns):
    return pd.DataFrame(values).add_prefix("v").assign(**columns).to_csv(index=False)


def test_a_remedy_is_one_click_and_can_be_undone():
    app = start("checks", sample="wine")
    run(widget(app.selectbox, "Scaling").set_value("center"))
    assert "PC1 is almost entirely proline, because of its units." in words(app)
    press(app, "Standardize")
    assert "All 6 assumptions hold" in words(app)
    press(app, "Undo")
    assert visitor(app).recipe.scaling == "center"


def test_the_recommended_k_is_applied_without_shuffling_again(monkeypatch):
    app = tab(start("checks", sample="wine"), "How many components")
    assert "Keep 3 components" in words(app)
    monkeypatch.setattr("pca_core.analysis.retention.parallel_analysis", None)
    press(app, "Use k = 3")
    assert visitor(app).result.k == 3
    assert "k is 3" in words(app)


def test_an_outlier_is_explained_excluded_and_brought_back():
    values = planted(80, 10, rank=3, noise=0.2)
    values[20, 3] += 5
    app = tab(upload(start("checks"), csv(values)), "Outliers")
    assert "high v3" in words(app)
    press(app, "Exclude and refit")
    assert visitor(app).recipe.excluded_rows == (20,)
    run(widget(app.selectbox, "Row to explain").select_index(3))
    at = int(array(chart(app, "distances")["data"][-1]["customdata"])[0]) - 1
    row = int(visitor(app).result.rows[at])
    press(app, "Exclude and refit")
    assert set(visitor(app).recipe.excluded_rows) == {20, row}
    press(app, "Undo")
    assert visitor(app).recipe.excluded_rows == (20,)


def test_looser_limits_flag_more_rows_and_all_can_be_excluded():
    app = tab(start("checks", sample="wine"), "Outliers")
    strict = len(array(chart(app, "distances")["data"][1]["x"]))
    run(widget(app.selectbox, "Limits").set_value(0.05))
    flagged = array(chart(app, "distances")["data"][1]["customdata"]) - 1
    assert len(flagged) > strict
    press(app, f"Exclude all {len(flagged)}")
    assert visitor(app).recipe.excluded_rows == tuple(flagged)


def test_stability_offers_to_exclude_the_row_that_creates_a_component():
    values = planted(60, 6, rank=2)
    values[9] += 80
    app = tab(upload(start("checks"), csv(values)), "Stability")
    assert "One row, row 10, supplies" in words(app)
    press(app, "Exclude and refit")
    assert visitor(app).recipe.excluded_rows == (9,)
    assert "supplies" not in words(app)


@pytest.mark.parametrize(
    "values",
    [
        planted(3, 2),
        planted(12, 60),
        planted(30, 1) * [1, 2],
        np.where(np.eye(40, 6) > 0, np.nan, planted(40, 6)),
        np.eye(12, 4) * 1.5,
    ],
    ids=["3 rows", "wide", "one component", "gaps", "sparse"],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_panel_has_a_finding_on_awkward_tables(values):
    app = upload(start("checks"), csv(values))
    assert visitor(app).work.source.sample is None
    for name in PANELS:
        tab(app, name)
        assert app.subheader or (len(values) == 3 and "at least 10" in words(app))
        assert "nan" not in words(app).split()
