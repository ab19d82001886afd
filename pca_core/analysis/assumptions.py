"""PCA's assumptions, each with a verdict, its evidence and a remedy where there is one."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from pca_core.analysis.adequacy import adequacy
from pca_core.analysis.headline import dominant_row, missing_sentence
from pca_core.analysis.influence import influences
from pca_core.analysis.linearity import Curvature, curvature
from pca_core.analysis.resampling import some, table_sample_phrase
from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.phrases import counted, listed, number, percent, shortened
from pca_core.recipe import Recipe, Transform
from pca_core.result import Result
from pca_core.solving.moments import LARGE_SIDE

LINEARITY_SAMPLE = 5000, 40
"""Rows and variables."""


class Standing(StrEnum):
    PASS = "pass"
    CAUTION = "caution"
    FAIL = "fail"
    NOT_APPLICABLE = "does not apply"


class Remedy(NamedTuple):
    label: str
    recipe: Recipe


class Check(NamedTuple):
    title: str
    verdict: Standing
    evidence: str
    remedy: Remedy | None = None


def assumptions(result: Result) -> list[Check]:
    return [check(result) for check in (_missing, _scales, _rows, _outliers, _correlation, _linearity)]


def serious_failures(result: Result) -> list[Check]:
    """Failures that make the picture itself misleading, bar a dominating row. Never passes over the table."""
    return [check for check in (_missing(result), _scales(result)) if check.verdict is Standing.FAIL]


def assumptions_sentence(checks: list[Check]) -> str:
    fails, doubts, holds = (
        sum(check.verdict is verdict for check in checks)
        for verdict in (Standing.FAIL, Standing.CAUTION, Standing.PASS)
    )
    if not (fails or doubts):
        return f"All {holds} assumptions{' that apply' * (holds < len(checks))} hold"
    verbs = (fails, "fail", ""), (doubts, "need", " a look"), (holds, "hold", "")
    parts = [f"{count} {verb}{'s' * (count == 1)}{rest}" for count, verb, rest in verbs if count]
    applying = fails + doubts + holds
    return f"Of {applying} assumptions{' that apply' * (applying < len(checks))}, {listed(parts)}"


def _missing(result: Result) -> Check:
    check, whole = partial(Check, "Few missing values"), result.decomposition.complete
    if (sentence := missing_sentence(result)) is None:
        return check(Standing.PASS, "No value is missing in the variables used.")
    filled = whole.filled_cells / whole.values.size
    dropped = whole.dropped_rows / (whole.dropped_rows + len(whole.rows))
    verdict = Standing.FAIL if filled > 0.2 or dropped > 0.5 else Standing.CAUTION
    estimate = Remedy("Estimate the gaps", replace(result.recipe, missing="iterative"))
    if dropped > 0.05:
        evidence = f"{percent(dropped)} of the rows were left out for missing values, and may differ from the rest."
        return check(verdict, evidence, estimate if result.recipe.missing == "drop" else None)
    emptiest, its_share = whole.most_filled
    if filled <= 0.05 and its_share <= 0.15:
        return check(Standing.PASS, f"Too few to matter much: {sentence.removeprefix('Missing values: ')}")
    evidence = f"{percent(filled)} of the values, and {percent(its_share)} of {shortened(emptiest)}, are filled in"
    if result.recipe.missing == "mean":
        return check(verdict, f"{evidence} with means, which weakens the correlations.", estimate)
    enough = len(whole.rows) - whole.filled.sum() >= max(30, len(whole.rows) / 4)
    drop = Remedy("Use complete rows", replace(result.recipe, missing="drop")) if enough else None
    return check(verdict, f"{evidence} from the other columns, which flatters the leading components.", drop)


def _scales(result: Result) -> Check:
    check, sd, scaling = partial(Check, "Comparable scales"), result.decomposition.sd, result.recipe.scaling
    if scaling == "standardize":
        return check(Standing.PASS, "Every variable is standardized, so its units have no say.")
    remedy = Remedy("Standardize", replace(result.recipe, scaling="standardize"))
    shares, top = result.model.vectors[:, 0] ** 2, _towering(sd)
    if len(top) and shares[top].sum() >= 0.9:
        names, its = listed([shortened(result.variables[at]) for at in top]), "its" if len(top) == 1 else "their"
        cause = f"{its} spread under {scaling}" if scaling in ("minmax", "robust") else f"{its} units"
        return check(Standing.FAIL, f"PC1 is almost entirely {names}, because of {cause}.", remedy)
    widest = int(sd.argmax())
    ratio = float(sd[widest] / np.median(sd))
    evidence = (
        f"The widest variable, {shortened(result.variables[widest])}, spreads {number(ratio, 2)} times as far as "
        f"the typical one and makes up {percent(shares[widest])} of PC1."
    )
    if ratio >= 3 and shares[widest] >= 0.2:
        return check(Standing.CAUTION, f"{evidence} That is right only if the variables share a unit.", remedy)
    return check(Standing.PASS, evidence)


def _towering(sd: Floats) -> Positions:
    """Up to three variables that hold 90% of the variance and stand clear of the rest, as no spectral peak does."""
    order = np.argpartition(-sd, range(min(4, len(sd))))
    for count in range(1, min(4, len(sd))):
        top, rest = sd[order[:count]], sd[order[count:]]
        if top @ top >= 0.9 * (sd @ sd) and top[-1] >= max(3 * rest[0], 5 * np.median(rest)):
            return order[:count]
    return order[:0]


def _rows(result: Result) -> Check:
    check, n, p = partial(Check, "Enough rows"), len(result.rows), len(result.variables)
    size = f"{counted(n, 'row')} for {counted(p, 'variable')}"
    if n < 10:
        return check(Standing.CAUTION, f"{size}: the picture describes these rows, but says little about any others.")
    if n >= 30 and n >= min(5 * p, max(p, 300)):
        return check(Standing.PASS, f"{size}, or {number(n / p, 2)} for each.")
    rule = "30 rows" if n < 30 else "5 rows for each variable"
    return check(
        Standing.CAUTION, f"{size}, short of the usual {rule}. Strong components show, but loadings are rough."
    )


def _outliers(result: Result) -> Check:
    check, found = partial(Check, "No dominating outliers"), influences(result)
    if dominant := dominant_row(result):
        return check(Standing.FAIL, dominant.sentence, Remedy("Exclude it", result.recipe.without_rows([dominant.row])))
    if len(result.rows) < 4:
        return check(Standing.NOT_APPLICABLE, "Among so few rows, none can be called an outlier.")
    if not found:
        return check(Standing.PASS, "No kept component owes as much as a quarter of its variance to extreme rows.")
    first = found[0]
    remedy = Remedy("Exclude it" if len(first.rows) == 1 else "Exclude them", result.recipe.without_rows(first.rows))
    verdict = Standing.FAIL if first.creates and first.component <= 2 else Standing.CAUTION
    return check(verdict, first.sentence(result), remedy)


def _correlation(result: Result) -> Check:
    check = partial(Check, "Enough correlation")
    if LARGE_SIDE < len(result.variables) < len(result.rows):
        return check(Standing.NOT_APPLICABLE, f"KMO and Bartlett's test are skipped beyond {LARGE_SIDE:,} variables.")
    try:
        found = adequacy(result)
    except DataError as error:
        return check(Standing.NOT_APPLICABLE, str(error))
    p = "p < 0.001" if found.bartlett_p < 0.001 else f"p = {found.bartlett_p:.3f}"
    bartlett = f"Bartlett's χ²({found.bartlett_df:,}) = {number(found.bartlett_chi2)}, {p}"
    two = len(result.variables) == 2
    evidence = f"KMO is {found.kmo:.2f} ({'as always for two variables' if two else found.grade}); {bartlett}."
    if found.bartlett_p > 0.05:
        return check(Standing.FAIL, f"{evidence} The variables may well be unrelated, which leaves nothing to reduce.")
    if round(found.kmo, 2) < 0.5:
        return check(Standing.CAUTION, f"{evidence} Variables are related in pairs more than through shared factors.")
    return check(Standing.PASS, evidence)


def _linearity(result: Result) -> Check:
    check, values = partial(Check, "Roughly linear relations"), result.decomposition.moments.values
    n, p = values.shape
    if n < 20 or p < 2:
        return check(Standing.NOT_APPLICABLE, "Telling a curve from a line takes two variables and 20 rows.")
    rows, columns = map(some, values.shape, LINEARITY_SAMPLE)
    sample = values[np.ix_(rows, columns)]
    found = curvature(sample)
    used = table_sample_phrase(sample.shape, values.shape)
    count = f"{found.curved or 'none'} of {counted(found.pairs, 'pair')} of variables"
    linear = found.curved < 0.1 * found.pairs and found.curve - found.line < 0.5
    only = "only " * bool(linear and found.curved)
    evidence = f"The relation is clearly curved in {only}{count}{f' (on {used})' * bool(used)}."
    if linear:
        return check(Standing.PASS, evidence)
    x, y = (shortened(result.variables[columns[at]]) for at in found.worst)
    worst = f"From {x}, a curve explains {percent(found.curve)} of {y} and a line {percent(found.line)}."
    return check(Standing.CAUTION, f"{evidence} {worst} Separate groups also do this.", _log(result, sample, found))


def _log(result: Result, sample: Floats, found: Curvature) -> Remedy | None:
    """A logarithm, if it can be taken and straightens at least half of the curved pairs."""
    if result.recipe.transforms or result.recipe.scaling == "unit-rows":
        return None
    least = result.decomposition.complete.values.min()
    offset = float(least == 0)
    if least < 0 or curvature(np.log(sample + offset)).curved > found.curved / 2:
        return None
    return Remedy("Take logarithms", replace(result.recipe, transforms=(Transform("log", offset=offset),)))
