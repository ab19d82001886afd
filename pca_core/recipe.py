"""Every choice that changes the numbers, as one frozen value."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Real
from typing import Self

from pca_core.errors import DataError

SCALINGS = {
    "standardize": "Every variable counts equally, whatever its units.",
    "center": "Keeps the units: variables that vary more count more.",
    "minmax": "Stretches every variable to run from 0 to 1.",
    "unit-rows": "Gives every row length 1, so only its proportions count.",
    "pareto": "A middle way: large variables count more, but less so.",
    "robust": "Like standardize, but outliers do not set the scale.",
}
SOLVERS = {
    "auto": "The fastest route that keeps full accuracy.",
    "eigen": "Eigendecomposition of the covariance matrix.",
    "sklearn": "scikit-learn's PCA.",
    "power": "Power iteration with deflation.",
}
MISSING_RULES = {
    "auto": "Drops incomplete rows if they are at most 5%, otherwise fills in from the other columns.",
    "drop": "Uses complete rows only.",
    "mean": "Fills each gap with its column's mean.",
    "iterative": "Fills each gap with its best estimate from the other columns.",
}
TRANSFORMS = {
    "cpm": "Counts per million",
    "log": "Logarithm",
    "snv": "Standard normal variate (SNV)",
    "savgol": "Savitzky-Golay filter",
    "top": "Keep the most variable",
}


class Role(StrEnum):
    """What a column does in the analysis. All but variables stay out of the PCA and can colour the picture."""

    VARIABLE = "variable"
    LABEL = "row label"
    GROUP = "group"
    ASIDE = "set aside"


def require_one_of(what: str, value: object, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        raise DataError(f"There is no {what} called {value!r}. Choose one of: {', '.join(allowed)}.")


@dataclass(frozen=True)
class Transform:
    """One step before scaling. Each kind reads only its own fields."""

    kind: str
    base: float = 2.0
    offset: float = 1.0
    """`log`: log(x + offset) to this base."""
    count: int = 500
    """`top`: how many variables to keep."""
    window: int = 11
    order: int = 2
    derivative: int = 0
    """`savgol`: window length, polynomial order and derivative."""

    def __post_init__(self) -> None:
        require_one_of("transform", self.kind, TRANSFORMS)
        if not all(isinstance(setting, Real) for name, setting in vars(self).items() if name != "kind"):
            raise DataError(f"The settings of {self.kind} must be numbers. For natural logarithms, give base=math.e.")
        if not (1 < self.base < math.inf and math.isfinite(self.offset)):
            raise DataError(f"A logarithm to base {self.base} with offset {self.offset} fails. Use a base above 1.")
        if self.count < 1:
            raise DataError(f"Cannot keep {self.count} variables. Keep at least 1.")
        if self.window % 2 == 0 or not 0 <= self.derivative <= self.order < self.window:
            raise DataError(
                f"A Savitzky-Golay filter with window {self.window}, order {self.order} and derivative "
                f"{self.derivative} fails. Use an odd window above the order, and a derivative up to the order."
            )

    def __str__(self) -> str:
        match self.kind:
            case "log":
                name = "ln" if self.base == math.e else f"log{self.base:g}"
                return f"{name}(x + {self.offset:g})" if self.offset else f"{name}(x)"
            case "top":
                return f"the {self.count:,} most variable"
            case "savgol":
                job = f"derivative {self.derivative}" if self.derivative else "smoothing"
                return f"Savitzky-Golay {job} (window {self.window}, order {self.order})"
        return {"cpm": "counts per million", "snv": "SNV"}[self.kind]


@dataclass(frozen=True)
class Recipe:
    """How to get from a table to components."""

    roles: tuple[tuple[str, Role], ...] = ()
    """Columns whose role differs from the one that reading gave them."""
    excluded_rows: tuple[int, ...] = ()
    """Positions in the table, from 0. These rows stay out of the fit but are still projected."""
    missing: str = "auto"
    transforms: tuple[Transform, ...] = ()
    scaling: str = "standardize"
    k: int | float | None = None
    """A count, a share of the variance below 1, or `None` for the default rule."""
    solver: str = "auto"
    flips: tuple[int, ...] = ()
    """Components, counted from 1, whose sign is the opposite of the sign rule's."""

    def __post_init__(self) -> None:
        require_one_of("missing-value rule", self.missing, MISSING_RULES)
        require_one_of("scaling", self.scaling, SCALINGS)
        require_one_of("solver", self.solver, SOLVERS)
        is_count = type(self.k) is int and self.k >= 1
        is_share = isinstance(self.k, float) and 0 < self.k <= 1
        if not (self.k is None or is_count or is_share):
            raise DataError(f"k is {self.k!r}. Give a count from 1 up, or a share of the variance such as 0.95.")

    def with_role(self, names: Iterable[str], role: Role) -> Self:
        roles = dict(self.roles)
        if role is Role.LABEL:
            roles = {name: old for name, old in roles.items() if old is not Role.LABEL}
        return replace(self, roles=tuple((roles | dict.fromkeys(names, role)).items()))

    def without_rows(self, rows: Iterable[int]) -> Self:
        return replace(self, excluded_rows=tuple(sorted({*self.excluded_rows, *map(int, rows)})))

    def flipped(self, component: int) -> Self:
        return replace(self, flips=tuple(sorted(set(self.flips) ^ {component})))
