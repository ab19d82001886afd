"""The report, its methods paragraph, the charts for paper and the notebook's summary."""

import html
import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from pca_core import Transform, View, fit, read
from pca_core.analysis.assumptions import assumptions
from pca_core.export.charts import CHARTS, INK, PAPERS, charts_of, on_paper
from pca_core.export.methods import methods
from pca_core.export.report import report
from pca_core.recipe import SCALINGS, TRANSFORMS
from tests.commands import awkward_table, measurements
from tests.references import standardized, svd_pca


def fitted(table, **choices):
    return fit(read(table.to_csv().encode(), name="lab.csv"), **choices)


def test_the_report_holds_the_findings_charts_checks_and_methods():
    table, view = measurements(), View(names=((1, "Size"),), rotated=True)
    result = fitted(table, k=2)
    page = report(result, view)
    eigenvalues = svd_pca(standardized(table.drop(columns="kind")))[0]
    for part in f"keep {eigenvalues[:2].sum() / 8:.0%}", f"{eigenvalues[1]:.4g}", "PC1 · Size", methods(result, view):
        assert part in html.unescape(page)
    assert all(check.title in page for check in assumptions(result))
    figures = dict(re.findall(r'id="([\w-]+)-figure">(.*?)</script>', page))
    assert list(figures) == ["scores", "scree", "loadings", "rotated-loadings", "outliers"]
    assert all(go.Figure(json.loads(figure)).data for figure in figures.values())


@pytest.mark.parametrize("render", [report, lambda result: result._repr_html_()], ids=["report", "notebook"])
def test_names_are_never_markup(render):
    page = render(fitted(awkward_table().rename(columns={"kind": "<u>y</u>"}), k=8)).split("<script>")[0]
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert "&lt;u&gt;y" in page
    assert not re.search("<b>x|<i>|<u>", page)


def test_the_notebook_summary_has_a_line_for_each_kept_component():
    result = fitted(measurements(), k=3)
    summary = result._repr_html_()
    assert "60 rows × 8 variables" in summary
    assert re.findall(r"<th>(PC\d)", summary) == ["PC1", "PC2", "PC3"]
    assert f"{result.explained_ratio.iloc[2]:.1%}" in summary


def test_the_methods_state_each_choice():
    table = measurements(gaps=0.05)
    table.iloc[9, :7] = np.nan
    steps = Transform("log", base=10, offset=0), Transform("top", count=6)
    result = fitted(table, transforms=steps, scaling="pareto", k=0.9, flips=(2,), excluded_rows=(4,), solver="power")
    cells = table.drop(["s4", "s9"]).isna().sum().sum()
    for phrase in [
        "58 of 60 rows and 6 variables from lab.csv",
        "The column kind did not enter",
        "1 row was excluded by choice (s4)",
        "1 row with over half of the values missing was left out",
        f"{cells} missing values ({cells / (58 * 8):.1%}) were replaced by the conditional mean",
        "log10(x), then the 6 variables of highest variance were kept",
        "Pareto",
        "power iteration",
        "the fewest that reach 90%",
        "except for PC2",
    ]:
        assert phrase in methods(result)


def test_the_methods_differ_wherever_the_analysis_does_and_claim_nothing_else():
    whole, gappy = measurements(columns=12), measurements(gaps=0.05)
    paragraphs = [methods(fitted(whole, scaling=scaling)) for scaling in SCALINGS]
    paragraphs += [methods(fitted(whole, transforms=(Transform(kind),))) for kind in TRANSFORMS]
    paragraphs += [methods(fitted(gappy, missing=rule)) for rule in ("drop", "mean", "iterative")]
    assert len({re.sub(r"[\d.]", "", paragraph) for paragraph in paragraphs}) == len(paragraphs)
    assert not re.search("missing|excluded|except|Before scaling|varimax", paragraphs[0])


@pytest.mark.parametrize("name", CHARTS)
def test_charts_on_paper_are_dark_on_white_with_vector_points(name):
    figure = on_paper(name, fit(measurements(2500), k=3), View(), PAPERS["One column"].canvas)
    checked = go.Figure(figure.to_dict())
    assert (checked.layout.paper_bgcolor, checked.layout.font.color) == ("white", INK)
    assert not any(trace.type.endswith("gl") for trace in checked.data)


def test_only_charts_that_the_data_allows_are_offered():
    assert list(charts_of(fit(measurements(columns=1)), View(rotated=True))) == [
        "scores",
        "scree",
        "loadings",
        "outliers",
    ]


@pytest.mark.parametrize(
    ("variances", "rule"),
    [
        ([1] * 30, "10 components were kept (the default's upper limit)"),
        ([100, 1, 1], "2 components were kept (the default's lower limit)"),
        ([9, 9, 9, 1], "3 components were kept (the fewest that reach 80%)"),
    ],
)
def test_the_methods_give_the_rule_that_set_k(variances, rule):
    values = np.random.default_rng(0).standard_normal((500, len(variances))) * np.sqrt(variances)
    assert rule in methods(fit(values, scaling="center"))
