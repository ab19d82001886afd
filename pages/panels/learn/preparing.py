"""Steps 1 to 3: the table, its variables, and their scaling."""

from functools import partial

from pages.panels.learn import choices
from pages.panels.learn.slide import Slide, matrix, tex
from pages.shell.visitor import Visitor
from pca_core.analysis.headline import missing_sentence
from pca_core.analysis.lessons import distances, excerpts, spread
from pca_core.analysis.lessons.excerpts import written
from pca_core.figures.lessons import columns
from pca_core.figures.theme import Canvas
from pca_core.phrases import counted, percent, shortened
from pca_core.recipe import SCALINGS
from pca_core.result import Result

SCALED = {
    "standardize": r"\frac{x - \bar{x}}{s}",
    "center": r"x - \bar{x}",
    "minmax": r"\frac{x - \bar{x}}{\max - \min}",
    "unit-rows": r"x - \bar{x}",
    "pareto": r"\frac{x - \bar{x}}{\sqrt{s}}",
    "robust": r"\frac{x - \bar{x}}{\mathrm{IQR}}",
}


def data(visitor: Visitor, canvas: Canvas) -> Slide:
    result, p = visitor.result, len(visitor.result.variables)
    own, noise = visitor.cached(
        "bunching", result.decomposition, lambda: (distances.own_bunching(result), distances.noise_bunching(p))
    )
    return Slide(
        f"{counted(len(result.rows), 'row')}, each a point in {counted(p, 'dimension')}",
        "Every variable is an axis, and nobody can picture more than three. Worse, as unrelated dimensions are added, "
        "all points come to lie about equally far apart, so near and far lose their meaning. Related variables "
        f"resist that, and PCA finds the few directions that they share. {missing_sentence(result) or ''}",
        [r"d(a, b) = \sqrt{(a_1 - b_1)^2 + \dots + (a_p - b_p)^2}"],
        columns.distances(own, noise, canvas),
        [
            matrix(_data_title(result), excerpts.data_corner(result)),
            matrix("This data, by dimensions", own.table(3)),
            matrix("Random, by dimensions", noise.table(3)),
        ],
    )


def moments(visitor: Visitor, canvas: Canvas) -> Slide:
    result, start = visitor.result, choices.variable(visitor, "start", 0)
    found = spread.distributions(result, start)
    one, n = next(one for one in found if one.name == result.variables[start]), len(result.rows)
    terms = [tex(value, bracket=True) for value in one.first[: 3 if n == 3 else 2]] + [r"\dots"] * (n > 3)
    return Slide(
        f"{shortened(one.name)} has mean {written(one.mean)} and standard deviation {written(one.sd)}",
        "The mean is a variable's centre, and the variance its typical squared distance from there: this is what PCA "
        "tries to keep. The standard deviation, its square root, is drawn as a bar around the mean. Each bell curve "
        "has the same mean and spread; PCA does not need the data to follow it.",
        [
            rf"\bar{{x}} = \frac{{{' + '.join(terms)}}}{{{n}}} = {tex(one.mean)}",
            rf"s^2 = \frac{{\sum (x_i - \bar{{x}})^2}}{{n - 1}} = {tex(one.variance)}, \;\; s = {tex(one.sd)}",
        ],
        columns.bells(found, canvas),
        [matrix(f"Over all {counted(n, 'row')}", spread.summary(found))],
        partial(choices.variable_control, visitor, "Variable", "start", start),
    )


def scaling(visitor: Visitor, canvas: Canvas) -> Slide:
    result, mode = visitor.result, visitor.recipe.scaling
    shares, terms = spread.variance_shares(result), spread.scaling_terms(result, 3)
    before, after = excerpts.data_corner(result, 3), excerpts.prepared_corner(result, 3)
    loudest, (mean, scale) = shares.loudest, terms.values[:, 0]
    share_before, share_after = (percent(side[loudest], shares.digits) for side in shares)
    difference = f"{tex(before.values[0, 0])} - {tex(mean, bracket=True)}"
    return Slide(
        f"Unscaled, {shortened(result.variables[loudest])} holds {share_before} of the variance; "
        f"after {mode}, {share_after}",
        "PCA follows variance, and variance follows units: a length in millimetres has a million times the variance "
        "of the same length in metres. So each variable is centred on its mean, and then scaled. "
        f"Your choice, {mode}: “{SCALINGS[mode]}”",
        [
            f"z = {SCALED[mode]}",
            rf"z_{{11}} = \frac{{{difference}}}{{{tex(scale)}}} = {tex(after.values[0, 0])}",
        ],
        columns.before_and_after(result, visitor.view, canvas),
        [matrix(_data_title(result), before), "→", matrix("For each variable", terms), "→", matrix("Z, scaled", after)],
    )


def _data_title(result: Result) -> str:
    steps = [*map(str, result.recipe.transforms), *["unit-rows"] * result.model.preparation.unit_rows]
    return f"X, after {shortened(', '.join(steps), 30)}" if steps else "X, the data"
