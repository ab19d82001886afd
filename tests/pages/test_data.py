import io

import pandas as pd
import pytest

from pca_core.options import ReadOptions
from pca_core.recipe import Transform
from tests.pages.driving import chart, run, start, tab, upload, visitor, widget, words
from tests.references import planted

GAPPY = "name;a;b;c\nu;1,5;2;7\nv;2,5;;3\nw;4,5;8;42\nx;3,5;3;1\ny;0,5;6;2\n"


def opened(table, name="Table"):
    return tab(upload(start("data"), table), name)


def test_controls_show_what_was_detected_and_change_only_their_own_field():
    app = opened(GAPPY)
    assert [widget(app.selectbox, label).value for label in ("Separator", "Decimal mark")] == [";", ","]
    assert app.dataframe[0].value["a"].tolist() == [1.5, 2.5, 4.5, 3.5, 0.5]
    run(widget(app.number_input, "Header row").set_value(2))
    assert visitor(app).work.options == ReadOptions(header_row=2)
    assert len(app.dataframe[0].value) == 4
    assert visitor(run(widget(app.button, "Detect again").click())).work.options == ReadOptions()


def test_another_sheet_can_be_chosen():
    book = io.BytesIO()
    with pd.ExcelWriter(book, engine="xlsxwriter") as writer:
        for name, rows in ("First", 9), ("Second", 5):
            pd.DataFrame(planted(rows, 3), columns=list("abc")).to_excel(writer, sheet_name=name, index=False)
    app = opened(book.getvalue())
    assert "Read 5 rows" in words(run(widget(app.selectbox, "Sheet").set_value("Second")))


def test_pasted_cells_open_as_a_table():
    app = start("data")
    app.text_area[0].set_value("who\tx\ty\np\t1\t2.5\nq\t4\t1\nr\t2\t7\n")
    assert visitor(run(widget(app.button, "Open them").click())).result.variables == ("x", "y")


def test_a_refused_file_can_be_retried_or_left():
    table = "a;b\n1;2.5\n4;1.5\n2;7.5\n".encode("cp500")
    app = upload(start("data"), table)
    assert "Try another way to read mine.csv" in words(app)
    assert "Read 150 rows" in words(run(widget(app.button, "Back to Iris flowers").click()))
    upload(app, "a,b,c\n1.5,,\n,2.5,\n,,4.5\n3.5,,\n,5.5,\n,,1.5\n")
    assert visitor(app).refused and list(app.dataframe[0].value) == ["a", "b", "c"]
    run(widget(app.radio, "Rule for missing values").set_value("mean"))
    assert visitor(app).work.source.name == "mine.csv" and not app.error


def test_a_sample_sheet_lists_what_did_not_match_and_can_be_removed():
    app = opened(GAPPY)
    run(app.main.file_uploader[0].set_value(("sheet.csv", b"name,site\nv,N\nu,N\nw,S\nx,S\nghost,S\n", "text/csv")))
    assert "'y'" in words(app) and "'ghost'" in words(app)
    assert "site" in app.dataframe[0].value
    assert "site" not in run(widget(app.button, "Remove").click()).dataframe[0].value


def test_a_full_match_is_said_whatever_other_notices_mention():
    rows = "".join(f"r{at},{at}.5,{at % 3},{at % 4}.5\n" for at in range(33))
    app = opened(f"name,a,b,sample sheet\n{rows}w,2,7,lost\n")
    assert any("sample sheet" in notice for notice in visitor(app).result.dataset.notices)
    names = visitor(app).result.dataset.column("name")
    sheet = pd.DataFrame({"name": names, "site": ["N", "S"] * 17}).to_csv(index=False).encode()
    assert "every sample matched" in words(run(app.main.file_uploader[0].set_value(("sheet.csv", sheet, "text/csv"))))


def test_an_offer_turns_the_table():
    counts = pd.DataFrame(planted(30, 4), [f"ENSG{at:011}" for at in range(30)], [f"GSM1000{at}" for at in range(4)])
    app = opened(counts.to_csv())
    run(widget(app.button, "Read samples from columns").click())
    assert widget(app.toggle, "Samples are in columns").value and "Read 4 rows" in words(app)


def test_one_click_changes_a_role_and_text_cannot_be_a_variable():
    app = opened(GAPPY, "Columns")
    assert "20% missing" in words(app) and "names the rows" in words(app)
    assert "Variable" not in widget(app.segmented_control, "Role of name").options
    run(widget(app.segmented_control, "Role of b").set_value("set aside"))
    assert visitor(app).result.variables == ("a", "c") and "by choice" in words(app)


def test_a_range_of_the_listed_columns_changes_at_once():
    app = opened(pd.DataFrame(planted(9, 40)).add_prefix("v").to_csv(index=False), "Columns")
    assert "Columns 1 to 15 of 40" in words(app)
    for change in (
        lambda: widget(app.text_input, "Find a column").set_value("V3"),
        lambda: widget(app.selectbox, "From column").set_value("v32"),
        lambda: widget(app.button, "Set aside").click(),
    ):
        app.session_state["range"] = True
        run(change())
    assert list(visitor(app).result.set_aside) == [f"v{at}" for at in range(32, 40)]


def test_the_rule_and_the_codes_for_missing_values_can_be_changed():
    app = opened(GAPPY, "Missing values")
    assert "missing in b (20.0%)" in words(app) and "Filled in 1 cell" in words(app)
    run(widget(app.radio, "Rule for missing values").set_value("drop"))
    assert "Left out 1 row" in words(app)
    visitor(app).change(missing_codes=("42",))
    assert "Left out 2 rows" in words(tab(app, "Missing values"))
    assert "Left out 1 row" in words(run(app.multiselect[0].set_value([])))


def test_transforms_are_added_tuned_reordered_and_removed():
    app = opened(pd.DataFrame(planted(9, 20)).add_prefix("v").to_csv(index=False), "Transforms")
    for label in "Savitzky-Golay filter", "Standard normal variate (SNV)":
        run(widget(app.button, label).click())
    assert "After SNV" in str(chart(app, "transform")["layout"]["annotations"])
    run(widget(app.number_input, "Window").set_value(4))
    assert "odd window" in app.error[0].value and widget(app.number_input, "Window").value == 11
    run(widget(app.number_input, "Derivative").set_value(1))
    run(widget(app.button, "Earlier").click())
    assert visitor(app).recipe.transforms == (Transform("savgol", derivative=1), Transform("snv"))
    run(widget(app.button, "Remove").click())
    assert visitor(app).recipe.transforms == (Transform("snv"),)


@pytest.mark.parametrize("table", ["a\n1.5\n2\n4\n", "a,*b*,empty\n1.5,inf,\n2,1,\n4,8,\n3,2,\n"])
def test_every_tab_works_on_a_tiny_table(table):
    app = opened(table)
    for name in "Columns", "Missing values", "Transforms", "Correlations", "Notes":
        assert not tab(app, name).error
    assert all(notice in words(app) for notice in visitor(app).result.notices)
