import numpy as np
import pandas as pd
import pytest

from pca_core.samples import SAMPLES
from tests.pages.driving import array, chart, run, start, tab, upload, visitor, widget, words
from tests.references import planted

IRIS = pd.read_csv(SAMPLES["iris"].path)
NEW_ROWS, MODEL = "Place new rows", "Feed a model"


def give(app, table, name="new.csv"):
    return run(app.main.file_uploader[0].set_value((name, table.to_csv(index=False).encode(), "text/csv")))


def press(app, label):
    return run(widget(app.button, label).click())


def markup(app):
    return [found.value for kind in (app.markdown, app.subheader, app.caption) for found in kind]


def test_any_row_stands_beside_its_reconstruction():
    app = run(widget(start("apply").number_input, "Row").set_value(7))
    assert "2 components take 53% of the space and lose 4% of the variance" in words(app)
    table = app.dataframe[0].value
    np.testing.assert_allclose(table["original"], IRIS.iloc[6, :4].astype(float))
    np.testing.assert_allclose(table["rebuilt"], visitor(app).result.reconstruct().iloc[6])


def test_digits_are_pictures_from_which_noise_is_removed():
    app = start("apply", sample="digits")
    result = visitor(app).result
    assert chart(app, "pictures")["layout"]["yaxis"]["ticktext"] == ["Original", "Rebuilt"]
    assert chart(app, "component-pictures")["layout"]["xaxis"]["ticktext"][0] == "PC1"
    app = run(widget(app.slider, "Add noise").set_value(25))
    assert chart(app, "pictures")["layout"]["yaxis"]["ticktext"] == ["Original", "Noisy", "Rebuilt"]
    assert "cuts the error" in words(app) and visitor(app).result is result


def test_spectra_are_curves():
    spectra = pd.DataFrame(planted(30, 20), columns=[f"{900 + 2 * at} nm" for at in range(20)])
    app = upload(start("apply"), spectra.to_csv(index=False))
    original, _ = chart(app, "curves")["data"]
    np.testing.assert_allclose(array(original["x"]), np.arange(900, 940, 2))
    np.testing.assert_allclose(array(original["y"]), spectra.iloc[0])
    app = run(widget(app.slider, "Add noise").set_value(10))
    assert [trace["name"] for trace in chart(app, "curves")["data"]] == ["Noisy", "Original", "Rebuilt"]


def test_new_rows_are_placed_and_the_result_does_not_move():
    app = tab(start("apply"), NEW_ROWS)
    result, new = visitor(app).result, IRIS.iloc[:3, ::-1].copy()
    new.iloc[1, 1], new.iloc[2, 1] = 30, np.nan
    app = give(app, new)
    assert "1 of 2 new rows (50.0%) lies beyond the limits" in words(app)
    assert "Could not place 1 row (new row 3)" in words(app)
    table = app.dataframe[0].value
    assert list(table.index) == [2, 1, 3] and visitor(app).result is result
    np.testing.assert_allclose(table.loc[1, ["PC1", "PC2"]].astype(float), result.scores.iloc[0])
    assert "See new rows on the existing axes" in words(press(app, "Remove"))


def test_a_missing_column_is_named_and_another_file_can_be_tried():
    app = give(tab(start("apply"), NEW_ROWS), IRIS.iloc[:, 1:])
    assert f"lack 1 column: {IRIS.columns[0]}" in words(app)
    assert "The new row lies within the limits" in words(give(app, IRIS.head(1)))


def test_the_model_runs_on_request_and_outlives_k_but_not_the_scaling():
    app = tab(start("apply"), MODEL)
    assert not app.get("plotly_chart")
    app = press(app, "Test it")
    assert "2 components predict species" in words(app)
    assert app.dataframe[0].value["rows"].tolist() == [50, 50, 50]
    app = run(widget(app.sidebar.number_input, "Components (k)").set_value(4))
    assert "4 components predict species about as well as all 4 variables" in words(app)
    assert not run(widget(app.sidebar.selectbox, "Scaling").set_value("center")).get("plotly_chart")


def test_a_shuffled_target_is_called_chance_and_a_variable_gets_regression():
    app = run(widget(tab(start("apply"), MODEL).toggle, "Shuffle the target").set_value(True))
    assert "No model predicts species clearly better than guessing" in words(press(app, "Test it"))
    app = press(run(widget(app.selectbox, "Predict").set_value(IRIS.columns[0])), "Test it")
    assert "Ridge regression" in words(app) and "with all variables" in words(app)


def test_odd_names_stay_text():
    table = pd.DataFrame(planted(20, 3), columns=["=1+1", "<b>x</b>", "a\"b'c"])
    table["![x](y)"] = ["![x](y)", "<b>x</b>"] * 9 + ["![x](y)", "![z](y)"]
    app = tab(upload(start("apply"), table.to_csv(index=False)), NEW_ROWS)
    prose = markup(app)
    prose += markup(give(app, table.assign(**{"<b>x</b>": [np.nan] + [1.0] * 19}), "![x](y).csv"))
    prose += markup(tab(app, MODEL))
    prose += markup(press(app, "Test it"))
    assert "![x](y)" in words(app) and "![z](y)" in words(app)
    assert not [line for line in prose if "![" in line or "<b>" in line]


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(planted(3, 2), columns=["a", "b"]),
        pd.DataFrame({"a": np.arange(12) ** 1.5, "b": 2 * np.arange(12) ** 1.5}),
        pd.DataFrame(planted(8, 400)).add_prefix("gene ").mask(lambda cells: cells > 3),
    ],
    ids=["three rows", "one component", "wide with gaps"],
)
def test_every_job_works_on_awkward_shapes(table):
    app = upload(start("apply"), table.to_csv(index=False))
    assert "of the variance" in words(app)
    assert len(give(tab(app, NEW_ROWS), table).dataframe[0].value) == len(table)
    assert ("at least 6 rows" if len(table) < 6 else "by guessing") in words(press(tab(app, MODEL), "Test it"))
