"""The story that Present tells about any result: its scenes, and a computed headline for each."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

import numpy as np

from pca_core.analysis import headline
from pca_core.analysis.association import between_groups
from pca_core.analysis.correlation import correlations
from pca_core.analysis.grouping import FEW, Groups, colour_column, coloured_by
from pca_core.analysis.lessons.projecting import kept_by_variable, worst_kept
from pca_core.phrases import coefficient, counted, listed, percent, shortened
from pca_core.result import Result
from pca_core.view import View

STORY = {
    "data": "The data",
    "scree": "Scree plot",
    "loadings": "Loadings",
    "2D": "2D projection",
    "biplot": "Biplot",
    "3D": "3D projection",
    "kept": "What k keeps",
}
_LEAST_RANK = {"biplot": 2, "3D": 3}
LONG_ARROWS = 6
RELATED = 0.3
SLIGHT = 0.015


class Caption(NamedTuple):
    headline: str
    detail: str


def can_show(result: Result, scene: str) -> bool:
    return result.model.rank >= _LEAST_RANK.get(scene, 1)


def caption(scene: str, result: Result, view: View) -> Caption:
    return _CAPTIONS[scene](result, view)


def view_title(result: Result, view: View) -> str:
    """A title for a pinned view."""
    if view.chart == "Matrix":
        return "The first components, pair by pair"
    axes = view.shown(3 if view.chart == "3D" else 2, result.model.rank)
    titles, colour = listed([view.title(axis) for axis in axes]), colour_column(result, view)
    shown = f"{titles} show{'s' * (len(axes) == 1)} {percent(result.share_of(axes))} of the variance"
    return f"{shown}, coloured by {shortened(colour)}" if colour else shown


def recipe_sentence(result: Result) -> str:
    """How a pinned scene was fitted."""
    excluded = len(result.recipe.excluded_rows)
    parts = [*map(str, result.recipe.transforms), f"scaling: {result.recipe.scaling}"]
    parts += [f"{counted(excluded, 'row')} excluded"] * bool(excluded)
    return " · ".join([_size(result), *parts])


def _size(result: Result) -> str:
    return f"{counted(len(result.rows), 'row')} × {counted(len(result.variables), 'variable')}"


def _data(result: Result, _: View) -> Caption:
    pairs = comb(len(result.variables), 2)
    task = f": seeing every pair would take {pairs:,} scatter plots" if pairs > 1 else ""
    return Caption(_size(result) + task, " ".join(["Each line is one row.", *headline.preparation_sentences(result)]))


def _scree(result: Result, view: View) -> Caption:
    first = f"{view.title(1)} alone carries {percent(result.share_of([1]))} of the variance"
    return Caption(first, f"Each bar is one component. {headline.variance_sentence(result)}.")


def _loadings(result: Result, view: View) -> Caption:
    first, *second = headline.driver_sentences(result, view)
    key = "Blue rises with the component, and orange falls."
    return Caption(first.removesuffix("."), " ".join([*second[: result.k - 1], key]))


def _plane(result: Result, view: View) -> Caption:
    axes = view.shown(2, result.model.rank)
    shown = f"One flat picture shows {percent(result.share_of(axes))} of the variance"
    dominant = headline.dominant_row(result)
    finding = dominant.sentence if dominant else _separation(result, view, axes)
    return Caption(shown, f"Each point is one row. {finding or 'Rows that lie close are alike on these components.'}")


def _separation(result: Result, view: View, axes: tuple[int, ...]) -> str | None:
    """The largest share of an axis's variance that lies between the colour's groups."""
    groups = coloured_by(result, view)
    if not isinstance(groups, Groups) or not 1 < len(groups.names) <= min(FEW, len(result.rows) // 2):
        return None
    if (between := between_groups(result, result.score_values(axes), groups)) is None:
        return None
    title, share = view.title(axes[int(between.shares.argmax())]), percent(between.shares.max())
    return f"Grouping by {shortened(groups.column)} accounts for {share} of the spread along {title}."


def _biplot(result: Result, view: View) -> Caption:
    lengths = np.linalg.norm(result.loading_values(view.shown(2, result.model.rank)), axis=1)
    longest = np.sort(np.argsort(-lengths, kind="stable")[:LONG_ARROWS])
    related = correlations(result, longest)
    first, second = max(zip(*np.triu_indices(len(longest), 1), strict=True), key=lambda cell: abs(related[cell]))
    r, names = related[first, second], listed([shortened(result.variables[longest[at]]) for at in (first, second)])
    finding = f"{names} {'rise together' if r > 0 else 'pull in opposite ways'} (correlation {coefficient(r)})"
    return Caption(
        finding if abs(r) >= RELATED else "The leading variables are only weakly related to each other",
        "Each arrow points the way in which its variable rises.",
    )


def _space(result: Result, view: View) -> Caption:
    axes = view.shown(3, result.model.rank)
    gain = f"takes the variance shown from {percent(result.share_of(axes[:2]))} to {percent(result.share_of(axes))}"
    if (added := result.share_of(axes[2:])) < SLIGHT:
        gain = f"adds just {percent(added, 1)} of the variance"
    return Caption(f"A third axis {gain}", "Drag to turn the cloud yourself.")


def _kept(result: Result, _: View) -> Caption:
    worst = worst_kept(result)
    least = percent(kept_by_variable(result)[worst])
    lost = f"Least well kept: {shortened(result.variables[worst])}, at {least}."
    p = len(result.variables)
    columns = f"{counted(result.k, 'column')} in place of {p:,}" if result.k < p else counted(p, "component")
    return Caption(
        f"{columns} keep{'s' * (result.k == 1)} {percent(result.variance_kept)} of the variance",
        "Every variable is rebuilt exactly." if least == percent(1) else lost,
    )


_CAPTIONS: dict[str, Callable[[Result, View], Caption]] = dict(
    zip(STORY, (_data, _scree, _loadings, _plane, _biplot, _space, _kept), strict=True)
)
