"""The methods paragraph: exactly what was done, in words that can go into a paper."""

from pca_core.analysis.headline import outside_columns
from pca_core.export.tables import is_rotated
from pca_core.phrases import counted, listed, percent
from pca_core.preparing.filling import Filler
from pca_core.preparing.transforms import Step
from pca_core.result import Result
from pca_core.solving.counting import DEFAULT_SHARE, enough_for
from pca_core.version import RELEASE
from pca_core.view import View

NAMED = 20
_SCALINGS = {
    "standardize": "Each variable was centred and divided by its standard deviation (PCA of the correlation matrix).",
    "center": "Each variable was centred but not scaled (PCA of the covariance matrix).",
    "minmax": "Each variable was mapped to the range 0 to 1, then centred.",
    "unit-rows": "Each row was divided by its Euclidean length, then each variable was centred.",
    "pareto": "Each variable was centred and divided by the square root of its standard deviation (Pareto scaling).",
    "robust": "Each variable was centred on its mean and divided by its interquartile range.",
}
_ROTATION = (
    "For interpretation, the kept components were also rotated by varimax with Kaiser normalization; "
    "only what is marked as rotated reflects this."
)


def methods(result: Result, view: View | None = None) -> str:
    parts = _data, _left_out, _missing, _transforms, _scaling, _solving, _choice_of_k, _signs
    sentences = [sentence for part in parts for sentence in part(result)]
    return " ".join([*sentences, *[_ROTATION] * is_rotated(result, view)])


def _data(result: Result) -> list[str]:
    dataset, n = result.dataset, len(result.rows)
    rows = counted(n, "row") if n == len(dataset) else f"{n:,} of {counted(len(dataset), 'row')}"
    sheet = f"sheet {dataset.options.sheet} of " if dataset.options.sheet and len(dataset.sheets) > 1 else ""
    opening = (
        f"Principal component analysis (PCA) was run with Eigenlens {RELEASE} on {rows} and "
        f"{counted(len(result.variables), 'variable')} from {sheet}{dataset.name}."
    )
    return [opening, *["The file's columns were taken as the rows (samples)."] * dataset.options.transpose]


def _left_out(result: Result) -> list[str]:
    sentences, excluded = [], result.recipe.excluded_rows
    if names := outside_columns(result):
        sentences.append(f"The column{'s' * (len(names) > 1)} {listed(names, NAMED)} did not enter the analysis.")
    if excluded:
        which = listed(result.row_names(excluded), NAMED)
        sentences.append(f"{_were(len(excluded), 'row')} excluded by choice ({which}).")
    return sentences


def _missing(result: Result) -> list[str]:
    whole, sentences = result.decomposition.complete, []
    if codes := [f"{code:.15g}" for code, _ in result.dataset.missing_codes]:
        sentences.append(f"The code{'s' * (len(codes) > 1)} {listed(codes, NAMED)} counted as missing.")
    if whole.dropped_rows:
        most = whole.filler.most_missing if whole.filler else None
        why = (
            "with no values" if most == 1 else "with over half of the values missing" if most else "with missing values"
        )
        sentences.append(f"{_were(whole.dropped_rows, 'row', why)} left out.")
    if whole.filler:
        share = percent(whole.filled_cells / whole.values.size, 1)
        sentences.append(
            f"{_were(whole.filled_cells, 'missing value', f'({share})')} replaced by {_estimate(whole.filler)}."
        )
    return [*sentences, *whole.caveats]


def _estimate(filler: Filler) -> str:
    width, factors = filler.factors.shape
    if not factors:
        return "the variable's mean"
    model = (
        "a multivariate normal model fitted by expectation-maximization"
        if factors == width
        else f"a model of {counted(factors, 'factor')} fitted by regularized iterative PCA"
    )
    floor = ", and held at 0 or above in variables with no negative value" if (filler.floor == 0).any() else ""
    return f"the conditional mean given the row's other values, under {model}{floor}"


def _transforms(result: Result) -> list[str]:
    steps = [_transform(step) for step in result.model.preparation.steps]
    return [f"Before scaling, {', then '.join(steps)}."] if steps else []


def _transform(step: Step) -> str:
    transform, kept = step.transform, 0 if step.keep is None else len(step.keep)
    return {
        "cpm": "each row was converted to counts per million",
        "log": f"each value x was replaced by {transform}",
        "snv": "each row was centred and divided by its standard deviation (standard normal variate)",
        "savgol": f"each row was filtered by {transform}",
        "top": f"the {_were(kept, 'variable', 'of highest variance')} kept",
    }[transform.kind]


def _scaling(result: Result) -> list[str]:
    exceptions = [notice for notice in result.decomposition.notices if notice.startswith("The interquartile")]
    return [_SCALINGS[result.recipe.scaling], *exceptions]


def _solving(result: Result) -> list[str]:
    spectrum = result.decomposition.spectrum
    count = len(spectrum.eigenvalues)
    which = "The components" if count == result.decomposition.dimensions else f"The leading {count:,} components"
    return [
        f"{which} of the prepared data were computed by {spectrum.route}, with n − 1 as the divisor of variances.",
        *spectrum.notices,
    ]


def _choice_of_k(result: Result) -> list[str]:
    asked, rule = result.recipe.k or DEFAULT_SHARE, ""
    if isinstance(asked, float):
        enough = enough_for(asked, result.decomposition.ratios)
        rule = f" (the fewest that reach {100 * asked:g}%)"
        if result.recipe.k is None and enough != result.k:
            rule = f" (the default's {'upper' if enough > result.k else 'lower'} limit)"
    shares = [f"PC{at} {percent(result.share_of([at]), 1)}" for at in result.model.kept[:3]]
    each = f" ({', '.join(shares)})" if result.k > 1 else ""
    kept = f"{_were(result.k, 'component')} kept{rule}"
    return [f"{kept}, explaining {percent(result.variance_kept, 1)} of the variance{each}."]


def _signs(result: Result) -> list[str]:
    flipped = [f"PC{at}" for at in result.recipe.flips if at <= len(result.model.eigenvalues)]
    exception = f", except for {listed(flipped, len(flipped))}, where it is negative" if flipped else ""
    return [
        f"Each component's sign makes its largest weight positive{exception}.",
        "Loadings are eigenvectors multiplied by the square root of their eigenvalue.",
    ]


def _were(count: int, noun: str, which: str = "") -> str:
    """'1 row was', '2 rows with gaps were'."""
    return " ".join(filter(None, [counted(count, noun), which, "was" if count == 1 else "were"]))
