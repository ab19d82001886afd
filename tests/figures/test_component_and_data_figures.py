from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose

from pca_core import fit
from pca_core.analysis.association import associations
from pca_core.analysis.basis import Basis
from pca_core.analysis.transforming import comparison
from pca_core.figures import inventory, weights
from pca_core.figures.circle import MOST_ARROWS, MOST_DOTS, correlation_circle
from pca_core.figures.transforming import before_and_after
from pca_core.recipe import TRANSFORMS, Transform
from pca_core.view import View
from tests.references import planted

MARKUP = "<b>x</b>"


def valid(figure):
    go.Figure(figure.to_dict())
    assert MARKUP not in str(figure.to_dict())
    return figure


@pytest.fixture(scope="module")
def basis():
    frame = pd.DataFrame(planted(40, 6), columns=[MARKUP, *"bcdef"])
    return Basis(fit(frame, k=3, exclude="f"), View(names=((1, MARKUP), (2, "Conscientiousness"))))


def test_bars_and_cells_put_each_weight_beside_its_variable(basis):
    table = basis.table("Loadings")
    bars, cells = valid(weights.bars(table, "Loadings", even=0.2)), valid(weights.cells(table, "Loadings"))
    assert_allclose([trace.x[bars.layout.yaxis.ticktext.index("c")] for trace in bars.data], table.loc["c"])
    assert_allclose(cells.data[0].z[cells.layout.yaxis.ticktext.index("c")], table.loc["c"])
    assert cells.layout.xaxis.ticktext[1] == "PC2<br>Conscientiousness"


def test_weak_associations_stay_pale(basis):
    cells = valid(weights.association_map(basis.table("cos²") / 10, "η²")).data[0]
    assert (cells.zmin, cells.zmax) == (-1, 1)


def test_long_lines_are_thinned_but_keep_their_spikes():
    values = np.random.default_rng(0).standard_normal(20_001)
    values[[7, 20_000]] = -50, 50
    figure = valid(weights.lines(pd.DataFrame({"PC1": values, "PC2": -values}), np.arange(20_001) / 2, "Loadings"))
    x, y = figure.data[0].x, figure.data[0].y
    assert len(x) <= weights.LINE_POINTS and "highs and lows" in figure.layout.xaxis.title.text
    assert (x[y.argmin()], x[y.argmax()]) == (3.5, 10_000)


def test_the_circle_draws_correlations_with_supplementary_columns_dashed(basis):
    active, extra = valid(correlation_circle(basis, (3, 1), associations(basis).correlations)).data
    dataset, scores = basis.result.dataset, basis.result.scores
    for trace, name in (active, "c"), (extra, "f"):
        at = trace.hovertext.index(name)
        assert_allclose([trace.x[at], trace.y[at]], [dataset.column(name).corr(scores[pc]) for pc in ("PC3", "PC1")])
    assert extra.line.dash == "dash"


def test_the_circle_is_bounded_on_a_wide_table_and_says_so():
    dots, arrows = valid(correlation_circle(Basis(fit(planted(10, 5000), k=2), View()))).data
    assert len(dots.x) <= MOST_DOTS
    assert arrows.name == f"Variables: longest {MOST_ARROWS} of 5,000"


@pytest.mark.parametrize("kind", TRANSFORMS)
def test_every_transform_has_a_before_and_an_after(kind):
    result = fit(np.exp(planted(40, 15)), transforms=(Transform(kind, count=4),))
    figure = valid(before_and_after(comparison(result, 0)))
    before, after = figure.data[0], figure.data[len(figure.data) // 2]
    assert (before.yaxis, after.yaxis) == (None, "y2")
    assert not np.array_equal(before.y, after.y)


def test_pictures_of_the_table(basis):
    matrix = pd.DataFrame(basis.result.dataset.numbers, columns=basis.result.dataset.numeric).corr()
    assert_allclose(valid(inventory.correlation_map(matrix)).data[0].z, matrix, atol=1e-6)
    assert valid(inventory.gaps(pd.Series({MARKUP: 0.5, "b": 0.25}))).data[0].x.tolist() == [50, 25]
    heights = [float(bar.get("height")) for bar in ElementTree.fromstring(inventory.sparkline(np.array([1000, 0, 1])))]
    assert heights == [24, 0, 1.5]
