import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from pca_core import fit
from pca_core.analysis import story
from pca_core.analysis.lessons import covariance, distances, failures, projecting, race, spread
from pca_core.figures.lessons import columns, pairs
from pca_core.figures.lessons.converging import converging
from pca_core.figures.lessons.failures import gallery
from pca_core.figures.lessons.projecting import flattening, rebuilt_variable
from pca_core.figures.story import kept_bars, profiles, scene_figure
from pca_core.figures.theme import SCREEN, Canvas
from pca_core.view import View
from tests.references import planted, standardized

VIEW, ROOM = View(), Canvas(1200, 530, 21)


def every_figure(result):
    pair = covariance.subspace(result, covariance.telling_pair(result))
    return [
        columns.distances(distances.own_bunching(result), distances.noise_bunching(2), SCREEN),
        columns.bells(spread.distributions(result, 0), SCREEN),
        columns.before_and_after(result, VIEW, SCREEN),
        pairs.matrix_and_pair(result, VIEW, pair, "n", SCREEN),
        pairs.turning_line(result, VIEW, pair, SCREEN),
        pairs.eigenvectors(result, VIEW, pair, "n", SCREEN),
        flattening(result, VIEW, covariance.subspace(result, covariance.with_third(result, pair.columns)), SCREEN),
        rebuilt_variable(result, VIEW, projecting.rebuilt(result), 0, SCREEN),
        converging(race.race(result).convergence, SCREEN),
        gallery(failures.failures(), SCREEN),
        *(scene_figure(scene, result, VIEW, ROOM) for scene in story.STORY if story.can_show(result, scene)),
    ]


def xy(trace, axes="xy"):
    return np.column_stack([trace[axis] for axis in axes]).astype(float)


@pytest.mark.parametrize("shape", [(3, 2), (12, 60), (30_000, 5)])
def test_every_figure_is_valid_bounded_and_keeps_names_as_text(shape):
    frame = pd.DataFrame(planted(*shape), columns=[f"<a href=x>{at}" for at in range(shape[1])])
    frame["kind"] = np.resize(["<i>one", "<i>two"], len(frame))
    for figure in every_figure(fit(frame)):
        go.Figure(figure.to_dict())
        sent = str(figure.to_dict())
        assert "<a" not in sent
        assert "<i>" not in sent
        assert len(sent) < 1_000_000


def test_every_frame_of_the_turning_line_reads_what_its_residuals_show():
    values = planted(40, 3)
    result, points = fit(values), standardized(values)[:, :2]
    figure = pairs.turning_line(result, VIEW, covariance.subspace(result, (0, 1)), SCREEN)
    readings = {}
    for frame in map(go.Frame.to_plotly_json, figure.frames):
        ends = xy(frame["data"][0]).reshape(-1, 3, 2)
        captured, residual = readings[frame["name"]] = frame["data"][2]["y"]
        assert ends[:, 0] == pytest.approx(points, abs=1e-6)
        assert residual == pytest.approx(100 * np.sum((ends[:, 0] - ends[:, 1]) ** 2) / np.sum(points**2), abs=1e-3)
        assert captured + residual == pytest.approx(100)
    assert max(readings, key=readings.get) == "PC1"
    assert readings["PC1"][0] == pytest.approx(50 * (1 + abs(np.corrcoef(points.T)[0, 1])))


def test_the_cloud_starts_as_the_data_and_ends_on_its_best_plane():
    result = fit(planted(40, 3))
    frames = flattening(result, VIEW, covariance.subspace(result, (0, 1, 2)), SCREEN).frames
    scores = result.score_values([1, 2, 3])
    assert xy(frames[0].to_plotly_json()["data"][0], "xyz") == pytest.approx(scores, abs=1e-6)
    assert xy(frames[-1].to_plotly_json()["data"][0], "xyz") == pytest.approx(scores * [1, 1, 0], abs=1e-6)


def test_a_cell_leads_to_the_variables_that_it_shows():
    values = planted(40, 20)
    result = fit(values)
    pair = covariance.subspace(result, (17, 2))
    shade, _, dots = pairs.matrix_and_pair(result, VIEW, pair, "n-1", SCREEN).data
    assert pairs.cell_variables(result, pair, 5, 1) == (17, 1)
    assert shade.z[1][5] == pytest.approx(np.corrcoef(values.T)[1, 17])
    assert xy(dots) == pytest.approx(standardized(values)[:, [17, 2]], abs=1e-6)


def test_scenes_say_when_they_show_only_a_part():
    result = fit(planted(500, 40))
    assert profiles(result, VIEW, ROOM).layout.xaxis.title.text == "10 leading variables of 40 · 200 of 500 rows drawn"
    bars = kept_bars(result, ROOM)
    assert bars.layout.xaxis.title.text.endswith("best and worst 6 of 40")
    assert bars.data[0].x[-1] == pytest.approx(100 * result.variable_cos2.sum(axis=1).min())
