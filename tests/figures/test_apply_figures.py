import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn.datasets import load_digits

from pca_core import fit, read
from pca_core.analysis.compression import variable_errors
from pca_core.analysis.denoising import Denoising
from pca_core.analysis.downstream import cross_validate
from pca_core.analysis.images import image_frame, original_pictures
from pca_core.analysis.new_rows import flagging_limits, place
from pca_core.figures.against_k import compression_curve, denoising_curve, score_curve
from pca_core.figures.confusion import confusion_matrix, predicted_against_true
from pca_core.figures.newcomers import FARTHEST, POINT_BUDGET, new_rows_on_axes
from pca_core.figures.pictures import component_pictures, error_picture, picture_lines
from pca_core.figures.rebuilding import MOST_POINTS, curves, error_bars
from pca_core.samples import SAMPLES
from tests.references import planted


def valid(figure):
    return go.Figure(figure.to_dict())


def named(figure, name):
    return next(trace for trace in figure.data if trace.name == name)


@pytest.mark.parametrize("p", [1, 2, 40])
def test_every_k_can_be_clicked_on_the_compression_curve(p):
    result = fit(planted(60, p))
    figure = compression_curve(result)
    targets = valid(figure) and figure.data[-1]
    np.testing.assert_allclose(figure.data[0].y, 100 * (1 - result.cumulative_ratio), atol=1e-9)
    starts = np.add(targets.x, targets.offset)
    np.testing.assert_allclose([*starts, starts[-1] + targets.width[-1]], np.arange(p + 1) + 0.5)


def test_the_denoising_curve_ends_at_the_noise():
    result = fit(planted(60, 12))
    figure = denoising_curve(Denoising(result, result.variables, 0.1), 3)
    assert valid(figure) and named(figure, "Rebuilt").y[-1] == pytest.approx(named(figure, "Noisy").y[0])


def test_pictures_are_upright_and_side_by_side():
    result = fit(read(SAMPLES["digits"].path))
    frame = image_frame(result.dataset)
    originals = original_pictures(result, frame, np.arange(3))
    figure = picture_lines({"Original": originals, "Rebuilt": originals / 2}, ["a", "b", "c"])
    np.testing.assert_array_equal(figure.data[0].z[9:, 18:], load_digits().images[2] / 2)
    assert valid(figure).layout.yaxis.autorange == "reversed"

    figure = component_pictures(result, frame)
    first = result.components["PC1"].reindex(frame.columns, fill_value=0)
    np.testing.assert_allclose(figure.data[0].z[:, :8].ravel(), first / first.abs().max(), atol=1e-6)
    assert valid(figure) and valid(error_picture(variable_errors(result)["rmse"].to_numpy(), result.variables, frame))


def test_a_very_long_curve_is_thinned_and_says_so():
    figure = curves(np.arange(20_000.0), {"Original": np.zeros(20_000)}, "Value")
    assert len(figure.data[0].x) <= MOST_POINTS and "one in 4" in valid(figure).layout.xaxis.title.text


@pytest.mark.parametrize("p", [1, 4])
def test_new_rows_are_drawn_at_their_scores(p):
    rows = planted(60, p)
    rows[-1] *= 100
    result = fit(rows[:55], k=1)
    figure = new_rows_on_axes(result, place(result.model, rows[55:]), flagging_limits(result))
    drawn = np.concatenate([named(figure, "new").x, named(figure, "new, beyond").x])
    assert valid(figure)
    np.testing.assert_allclose(drawn, result.transform(rows[55:])["PC1"], rtol=1e-5)


def test_very_many_new_rows_are_sampled_but_the_farthest_stays():
    rows = planted(30_000, 4)
    rows[-1] = 500
    result = fit(rows[:300], k=2)
    figure = new_rows_on_axes(result, place(result.model, rows), flagging_limits(result))
    assert sum(len(trace.x) for trace in figure.data if trace.meta) <= POINT_BUDGET + FARTHEST
    assert "new row 30000" in named(figure, "new, beyond").hovertext
    assert "of 30,000 new rows drawn" in valid(figure).layout.annotations[0].text


def test_odd_names_stay_text():
    table = pd.DataFrame(planted(30, 3), [f"<b>x</b>{at}" for at in range(30)], ["<b>x</b>", "%{x}<i>", "c"])
    result = fit(table.assign(kind=["<b>x</b>", "<i>"] * 15))
    classes, quantity = cross_validate(result, "kind"), cross_validate(result, "<b>x</b>")
    for figure in (
        error_bars(variable_errors(result)),
        confusion_matrix(classes, 2),
        score_curve(quantity, 2),
        predicted_against_true(quantity, 2),
        new_rows_on_axes(result, place(result.model, table), flagging_limits(result)),
        picture_lines({"Original": np.ones((1, 4, 4))}, ["<b>x</b>"]),
    ):
        written = json.dumps(json.loads(valid(figure).to_json()))
        assert "&lt;b&gt;x" in written and "<b>x" not in written and "<i>" not in written
