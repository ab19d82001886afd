import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from pca_core import fit, read
from pca_core.analysis import bootstrap
from pca_core.analysis.culprits import culprits
from pca_core.analysis.outliers import Limits, fitted_limits
from pca_core.analysis.retention import retention
from pca_core.analysis.sensitivity import sensitivity
from pca_core.analysis.stability import stability
from pca_core.figures.culprits import culprit_bars
from pca_core.figures.distances import distances
from pca_core.figures.intervals import eigenvalue_intervals, loading_intervals
from pca_core.figures.retention import thresholds
from pca_core.figures.scalings import scalings
from pca_core.samples import SAMPLES
from pca_core.view import View
from tests.references import planted


def valid(figure):
    go.Figure(figure.to_dict())
    return figure


@pytest.fixture(scope="module")
def wine():
    return fit(read(SAMPLES["wine"].path), k=3)


def test_distances_separates_rows_by_the_limits_and_skips_those_with_no_values():
    t2, q = np.array([1, 9, 2, np.nan]), np.array([1, 1, 7, np.nan])
    figure = valid(distances(t2, q, ["a", "<b>", "c", "d"], Limits(5, 3), selected=2))
    assert [list(trace.customdata) for trace in figure.data] == [[1], [2, 3], [3]]
    assert list(figure.data[1].hovertext) == ["&lt;b&gt;", "c"]
    assert (figure.layout.shapes[0].x0, figure.layout.shapes[1].y0) == (5, 3)


def test_without_a_q_limit_t2_is_drawn_by_row():
    figure = valid(distances(np.array([1.0, 9]), np.zeros(2), ["a", "b"], Limits(5, None)))
    assert (list(figure.data[1].x), list(figure.data[1].y)) == ([2], [9])


def test_distances_of_no_rows_is_an_empty_chart():
    assert not len(valid(distances(np.empty(0), np.empty(0), [], Limits(5, 3))).data[0].x)


def test_many_rows_are_sampled_but_the_farthest_is_drawn_on_a_log_axis():
    t2, q = np.random.default_rng(0).chisquare(3, (2, 50_000))
    q[123] = 1e6
    figure = valid(distances(t2, q, lambda at: [f"r{row}" for row in at], Limits(11, 11)))
    assert sum(len(trace.x) for trace in figure.data) <= 3000 + ((t2 > 11) | (q > 11)).sum()
    assert "r123" in figure.data[1].hovertext
    assert figure.layout.yaxis.type == "log"
    assert "of 50,000 rows drawn" in figure.layout.xaxis.title.text


def test_thresholds_draws_the_shares_and_what_each_rule_asks(wine):
    found = retention(wine)
    bars, shuffled, kaiser, stick = valid(thresholds(found)).data
    assert bars.y == pytest.approx(100 * wine.explained_ratio.to_numpy()[:12])
    assert [int((bars.y > line.y).cumprod().sum()) for line in (shuffled, kaiser, stick)] == [3, 3, 2]


def test_intervals_are_drawn_around_the_results_own_numbers(wine):
    found = stability(wine)
    segments, dots = valid(eigenvalue_intervals(wine, found)).data[:2]
    assert dots.y[0] == wine.eigenvalues["PC1"]
    assert list(segments.y[:2]) == found.eigenvalues.loc["PC1", ["low", "high"]].tolist()
    figure = valid(loading_intervals(wine, found, 1, View(names=((1, "Body"),))))
    assert figure.layout.yaxis.ticktext[-1] == "flavanoids"
    assert figure.data[1].x[-1] == wine.loadings.loc["flavanoids", "PC1"]
    assert figure.layout.xaxis.title.text == "Loading on PC1 · Body"


def test_culprit_bars_lead_with_the_largest_part(wine):
    table = culprits(wine, 69)
    figure = valid(culprit_bars(table, "q"))
    assert figure.layout.yaxis.ticktext[0] == table["q"].idxmax() == "magnesium"
    assert figure.data[0].x[0] == pytest.approx(100 * table["q"].max() / wine.q.iloc[69])


@pytest.mark.parametrize(("colour", "traces"), [(None, 18), ("", 6), ("proline", 6)])
def test_scalings_has_a_panel_for_each_with_every_row(wine, colour, traces):
    figure = valid(scalings(wine, sensitivity(wine), View(colour=colour)))
    assert len(figure.data) == traces
    assert sum(len(trace.x) for trace in figure.data) == 6 * 178


def test_users_text_is_never_markup(monkeypatch):
    monkeypatch.setattr(bootstrap, "MOST_ROUNDS", 50)
    frame = pd.DataFrame(planted(20, 4), [f"<a href>{at}" for at in range(20)], [f"<a href>{at}" for at in range(4)])
    result = fit(frame, k=2)
    for figure in (
        distances(result.t2, result.q, result.row_names(result.rows), fitted_limits(result), selected=0),
        culprit_bars(culprits(result, 0), "t2"),
        loading_intervals(result, stability(result), 1),
        scalings(result, sensitivity(result)),
    ):
        assert "<a href" not in str(valid(figure).to_dict())
        assert "&lt;a href" in str(figure.to_dict())
