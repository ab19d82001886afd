from itertools import combinations

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose

from pca_core import DataError, Role, View, figures, fit
from pca_core.analysis.headline import driving_variables
from pca_core.figures.cloud import POINT_BUDGET
from pca_core.figures.labels import label_offsets
from pca_core.figures.loading_map import heatmap
from pca_core.figures.theme import GREY
from tests.pages.driving import points
from tests.references import planted, reference


def table(n=120, p=6, groups=3):
    frame = pd.DataFrame(planted(n, p), columns=[f"v{at}" for at in range(p)])
    return frame.assign(kind=[f"g{at % groups}" for at in range(n)], half=["a", "b"] * (n // 2))


def plotted(figure, axes="xy"):
    return points(figure.to_dict()["data"], axes)


def legend(figure):
    return {trace.name: trace.marker.color for trace in figure.data if trace.showlegend is not False}


def notes(figure):
    return " ".join(annotation["text"] for annotation in figure.to_dict()["layout"]["annotations"])


@pytest.mark.parametrize("chart", ["2D", "3D", "Matrix"])
@pytest.mark.parametrize("colour", [None, "", "v1"])
def test_every_option_gives_a_valid_figure(chart, colour):
    frame = table()
    frame.iloc[10:30, 1] = np.nan
    result = fit(frame, excluded_rows=[0, 1])
    view = View(chart, colour=colour, shape="half", arrows=True, labels="all", outline="prediction", centroids=True)
    figure = go.Figure(figures.projection(result, view, selected=[5]).to_dict())
    assert "Hollow: 2 excluded rows · Grey rim: has filled-in cells" in notes(figure)


def test_a_figure_can_be_restyled_like_any_other():
    figure = figures.scatter(fit(table())).update_layout(title_text="Mine").update_traces(marker_size=3)
    assert figure.to_dict()["layout"]["title"] == {"text": "Mine"}
    assert figure.to_dict()["data"][0]["marker"]["size"] == 3


def test_any_components_are_plotted_whatever_k_is_in_equal_units():
    result = fit(table(), k=1)
    flat, deep = figures.scatter(result, axes=(4, 2)), figures.scatter_3d(result, axes=(1, 2, 5))
    assert_allclose(plotted(flat), result.scores_on([4, 2]), 1e-6)
    assert_allclose(plotted(deep, "xyz"), result.scores_on([1, 2, 5]), 1e-6)
    assert flat.layout.xaxis.title.text == f"PC4 ({result.explained_ratio['PC4']:.1%})"
    assert flat.layout.yaxis.scaleanchor == "x"
    scene = deep.layout.scene
    units = [np.ptp(scene[f"{axis}axis"].range) / scene.aspectratio[axis] for axis in "xyz"]
    assert_allclose(units, units[0])


def test_arrows_share_one_stated_factor():
    result = fit(reference("wine")[0], k=3)
    flat = figures.biplot(result)
    tips = np.array([(arrow.x, arrow.y) for arrow in flat.layout.annotations if arrow.axref == "x"])
    factor = float(notes(flat).partition("loadings × ")[2])
    assert_allclose(np.sort(tips, axis=0), np.sort(factor * result.loadings.to_numpy()[:, :2], axis=0))
    deep = figures.scatter_3d(result, arrows=True)
    tips = np.column_stack([deep.data[-1][axis][1::3] for axis in "xyz"])
    factor = float(notes(deep).partition("loadings × ")[2])
    assert_allclose(np.sort(tips, axis=0), np.sort(factor * result.loadings.to_numpy(), axis=0))


def test_labels_of_crowded_points_do_not_collide():
    crowd, size = np.random.default_rng(0).normal([80, 20], 8, (10, 2)), np.array([90.0, 16.0])
    centres = crowd + label_offsets(crowd, np.tile(size, (10, 1)), np.array([[-300, -200], [300, 200]]), 12)
    assert all((np.abs(one - other) >= size).any() for one, other in combinations(centres, 2))


def test_300_groups_do_not_flood_the_legend():
    figure = figures.scatter(fit(table(900, groups=300)), colour="kind")
    assert len(legend(figure)) == 11
    assert legend(figure)["290 others"] == GREY
    assert len(plotted(figure)) == 900


def test_a_group_keeps_its_colour_when_another_is_excluded():
    before = legend(figures.scatter(fit(table())))
    frame = table()
    frame.loc[frame.kind == "g0", ["v0", "v1", "v2", "v3"]] = np.nan
    assert legend(figures.scatter_3d(fit(frame))) == {"g1": before["g1"], "g2": before["g2"]}


def test_dates_colour_as_a_scale():
    frame = table().assign(day=pd.date_range("2020-01-01", periods=120).strftime("%d/%m/%Y"))
    assert figures.scatter(fit(frame), colour="day").layout.coloraxis.colorbar.ticktext[-1] == "2020-04-29"


def test_a_large_table_draws_a_labelled_sample_with_extremes_and_small_groups():
    frame = table(60_000)
    frame.loc[[7, 8, 9], "kind"] = "rare"
    result = fit(frame)
    figure = figures.scatter(result)
    drawn = np.concatenate([trace.customdata for trace in figure.data if trace.customdata is not None]) - 1
    assert len(drawn) < 1.05 * POINT_BUDGET
    assert {7, 8, 9, *result.scores.iloc[:, :2].idxmax(), *result.scores.iloc[:, :2].idxmin()} <= set(drawn)
    assert f"{len(drawn):,} of 60,000 rows drawn" in notes(figure)
    assert go.Figure(figure.to_dict()).data[0].type == "heatmap"


def test_an_ellipse_says_its_kind_and_never_sets_the_range():
    result = fit(table(30))
    with_ellipses = figures.scatter(result, outline="prediction", labels="none")
    assert with_ellipses.layout.xaxis.range == figures.scatter(result, labels="none").layout.xaxis.range
    assert "where 95% of new points fall" in notes(with_ellipses)
    assert "Hulls for groups under 10" in notes(figures.scatter(fit(table(24)), outline="confidence"))


def test_too_few_components():
    with pytest.raises(DataError, match="3D needs three components"):
        figures.scatter_3d(fit(planted(20, 2)))
    assert "one direction only" in notes(figures.scatter(fit(planted(20, 1))))


def test_names_stay_text():
    frame = table(20).rename(columns={"v0": "<b>x</b>", "kind": "%{x}"}).assign(name="<a href='y'>$z$</a>")
    result = fit(frame, roles=[("name", Role.LABEL)])
    for figure in figures.biplot(result, colour="%{x}"), figures.loadings(result):
        written = str(figure.to_dict())
        assert "&lt;b&gt;x&lt;/b&gt;" in written
        assert not any(live in written for live in ("<b>x", "<a href", "%{x}:", "$z$"))


def test_scree_marks_k():
    result = fit(reference("wine")[0], k=3)
    figure = figures.scree(result)
    assert go.Figure(figure.to_dict()).layout.shapes[0].x0 == 3.5
    assert_allclose(figure.data[0].y, 100 * result.explained_ratio[:10])
    assert_allclose(figure.data[1].y, 100 * result.explained_ratio.cumsum()[:10])


def test_loadings_of_a_wide_table_show_the_top_ones_and_say_so():
    result = fit(planted(20, 20_000), k=3)
    figure = figures.loadings(result)
    shown = list(go.Figure(figure.to_dict()).layout.yaxis.ticktext)
    assert "top 13 of 20,000" in figure.layout.xaxis.title.text
    assert set(result.loadings.abs().idxmax()) <= set(shown)
    assert_allclose(figure.data[0].z, result.loadings.loc[shown])


def test_a_narrow_heatmap_drops_only_leading_zeros():
    figure = heatmap(np.array([[9.999, -0.5]]), ["a"], ["PC1", "PC2"], "Loadings", figures.Canvas(width=100), 13)
    assert list(figure.data[1].text) == ["10.00", "−.50"]


def test_the_theme_keeps_a_figures_own_legend_and_styles_its_toolbar():
    layout = go.Figure(figures.scatter(fit(table())).to_dict()).layout
    assert (layout.legend.orientation, layout.legend.title.text.strip(), layout.legend.font.size) == ("h", "kind", 13)
    assert layout.modebar.color == GREY


def test_no_label_of_a_sheaf_of_arrows_lies_back_across_it():
    angles = np.linspace(-0.3, 0.3, 20)
    tips, size = 200 * np.column_stack([np.cos(angles), np.sin(angles)]), np.array([110, 16])
    centres = tips + label_offsets(tips, np.tile(size, (20, 1)), np.array([[-300, -200], [340, 200]]), 12, tips)
    placed = centres[np.isfinite(centres[:, 0])]
    inner = (np.linspace(0.1, 0.7, 50)[:, None, None] * tips).reshape(-1, 2)
    assert len(placed) >= 10 and not (np.abs(placed[:, None] - inner) < size / 2).all(axis=2).any()


def test_the_loadings_show_the_variables_that_the_headline_names():
    result = fit(planted(80, 60), k=10)
    shown = figures.loadings(result).layout.yaxis.ticktext
    named = [result.variables[at] for axis in result.model.axes([1, 2]).T for at in driving_variables(axis)]
    assert set(named) <= set(shown)
