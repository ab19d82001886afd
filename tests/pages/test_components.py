import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.pages.driving import array, chart, go, run, start, tab, upload, visitor, widget, words
from tests.references import planted, reference

TABS = "Loadings", "Circle", "Contributions", "Other columns", "Other software"


def test_the_switch_changes_the_numbers_and_their_label():
    app = start("components", sample="wine", scaling="center")
    run(widget(app.segmented_control, "As").set_value("Table"))
    result = visitor(app).result
    for quantity, table in ("Eigenvectors", result.components), ("Correlations", result.correlations):
        run(widget(app.segmented_control, "Numbers").set_value(quantity))
        assert_allclose(app.dataframe[0].value, table)
        assert f"{quantity}. Click a heading" in words(app)


def test_varimax_matches_r_and_hides_small_loadings():
    app = start("components", sample="wine", k="3")
    run(widget(app.toggle, "Varimax rotation").set_value(True))
    run(widget(app.segmented_control, "As").set_value("Table"))
    run(widget(app.selectbox, "Hide small").set_value(0.4))
    expected = pd.DataFrame(reference("wine")[1]["standardized"]["varimax_loadings"])
    assert_allclose(app.dataframe[0].value, expected.where(expected.abs() >= 0.4), rtol=1e-5)


def test_a_name_reaches_explore_but_a_rotated_name_does_not():
    app = start("components")
    run(widget(app.text_input, "Name of PC1").set_value("Size"))
    run(widget(app.toggle, "Varimax rotation").set_value(True))
    assert widget(app.text_input, "Name of RC1").value == ""
    run(widget(app.text_input, "Name of RC1").set_value("Petals"))
    linked = start("components", **app.query_params)
    assert "RC1 · Petals rises" in words(linked)
    assert "PC1 · Size" in words(go(app, "explore")) and "Petals" not in words(app)


def test_a_spectrum_is_drawn_as_lines_and_can_be_cropped_and_restored():
    spectra = pd.DataFrame(planted(15, 30), columns=range(1500, 1800, 10))
    app = upload(start("components"), spectra.to_csv(index=False))
    run(widget(app.number_input, "Crop up to").set_value(1655.0))
    assert array(chart(app, "weights")["data"][0]["x"]).tolist() == [*range(1500, 1651, 10)]
    assert "14 of 30 variables cropped" in words(app)
    run(widget(app.number_input, "Crop from").set_value(1700.0))
    assert "wider range" in app.toast[0].value and len(visitor(app).result.variables) == 16
    assert visitor(run(widget(app.button, "Use all").click())).recipe.roles == ()


def test_a_group_that_goes_with_a_component_is_named():
    assert "species accounts for 93% of PC1." in words(tab(start("components"), "Other columns"))


def test_later_components_can_be_reached():
    app = start("components", sample="breast-cancer", k="12")
    run(widget(app.selectbox, "Components").set_value(11))
    assert chart(app, "weights")["layout"]["xaxis"]["ticktext"] == ["PC11", "PC12"]


@pytest.mark.parametrize(
    "table", ["a,b\n1,2\n2,4\n4,8\n", "a,*b*\n1.5,2\n2,1\n4,8\n", "g,a,b,c\nx,1,2,\nx,2,1,4\ny,4,8,1\ny,3,3,2\n"]
)
def test_every_tab_works_on_a_tiny_table(table):
    app = upload(start("components"), table)
    for rotated in False, True:
        visitor(app).change(rotated=rotated, hide_below=0.5)
        for name in TABS:
            assert not tab(app, name).error
            assert app.get("plotly_chart") or app.table or app.info
