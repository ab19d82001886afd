"""Steps 7 and 8: onto the kept components, and back."""

from functools import partial

from pages.panels.learn import choices
from pages.panels.learn.slide import Slide, matrix, tex
from pages.shell.visitor import Visitor
from pca_core.analysis.headline import variance_sentence
from pca_core.analysis.lessons import covariance, projecting
from pca_core.analysis.lessons.excerpts import prepared_corner
from pca_core.figures.lessons.projecting import flattening, rebuilt_variable
from pca_core.figures.theme import Canvas
from pca_core.phrases import counted, percent, shortened


def projection(visitor: Visitor, canvas: Canvas) -> Slide:
    result = visitor.result
    space = covariance.subspace(result, covariance.with_third(result, choices.pair(visitor)))
    z, v, scores = prepared_corner(result), projecting.components_corner(result), projecting.scores_corner(result)
    picture = (
        f"three variables onto their best plane, which keeps {percent(space.share(2))}"
        if len(space.columns) == 3
        else f"both variables onto their best line, which keeps {percent(space.share(1))}"
    )
    product = rf"{tex(z.values[0, 0])} \cdot {tex(v.values[0, 0], True)}"
    return Slide(
        variance_sentence(result),
        "Keep the first k eigenvectors as the columns of V, and drop the rest. Multiplying by V gives each row its "
        f"scores: its place on the new axes. The picture flattens {picture} of their variance.",
        [r"\text{scores} = T = Z \cdot V", rf"t_{{11}} = {product} + \dots = {tex(scores.values[0, 0])}"],
        flattening(result, visitor.view, space, canvas),
        [matrix("Z, scaled", z), "·", matrix("V", v), "=", matrix("T, scores", scores)],
        partial(choices.pair_control, visitor),
    )


def reconstruction(visitor: Visitor, canvas: Canvas) -> Slide:
    result = visitor.result
    variable = choices.variable(visitor, "variable", projecting.worst_kept(result))
    found = visitor.cached("rebuilt", result, lambda: projecting.rebuilt(result))
    again, lost = projecting.rebuilt_corners(result, 3)
    kept, share = projecting.kept_by_variable(result)[variable], percent(projecting.lost_share(result))
    return Slide(
        f"Rebuilt from {counted(result.k, 'component')}, the data loses "
        + ("nothing: lower k to see a loss" if share == percent(0) and result.k > 1 else f"{share} of its variance"),
        "Multiply the scores back by V and undo the scaling, and the table returns without what lay along the dropped "
        f"components: {shortened(result.variables[variable])} keeps {percent(kept)} of its variance. The scores are "
        "uncorrelated, so no component repeats what another one says.",
        [
            r"\hat{Z} = T \cdot V^\top",
            r"\text{lost} = \frac{\lambda_{k+1} + \dots + \lambda_p}{\lambda_1 + \dots + \lambda_p}",
        ],
        rebuilt_variable(result, visitor.view, found, variable, canvas),
        [
            matrix("Rebuilt", again),
            matrix("Lost", lost),
            matrix("Covariance of the scores", projecting.score_covariance(result, choices.divisor(visitor))),
        ],
        partial(choices.variable_control, visitor, "Variable", "variable", variable),
    )
