"""Transforms that come before scaling, and the way back from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats, Positions
from pca_core.errors import DataError
from pca_core.phrases import counted
from pca_core.preparing.spread import require_squarable
from pca_core.recipe import Transform


@dataclass(frozen=True, eq=False)
class Step:
    """A transform with what it learnt from the fitted rows."""

    transform: Transform
    keep: Positions | None = None
    """For `top`: the columns that stay."""

    def apply(self, values: Floats) -> Floats:
        """Rows that the transform is not defined for get NaN."""
        transform = self.transform
        match transform.kind:
            case "log":
                shifted = values + transform.offset
                shifted[shifted <= 0] = np.nan
                np.log(shifted, out=shifted)
                return np.divide(shifted, np.log(transform.base), out=shifted)
            case "savgol":
                return _savgol(values, transform)
            case "top":
                return values[:, self.keep]
        shift, size = self._row_terms(values)
        return (values - shift) / size

    def undo(self, transformed: Floats, before: Floats) -> Floats:
        """Back to the units of `before`, the rows that went into this step. Smoothing and selection keep units."""
        match self.transform.kind:
            case "log":
                return self.transform.base**transformed - self.transform.offset
            case "cpm" | "snv":
                shift, size = self._row_terms(before)
                return transformed * size + shift
        return transformed

    @property
    def reversible(self) -> bool:
        return not (self.transform.kind == "savgol" and self.transform.derivative)

    def names(self, before: tuple[str, ...]) -> tuple[str, ...]:
        return before if self.keep is None else tuple(before[at] for at in self.keep)

    def _row_terms(self, values: Floats) -> tuple[Floats | float, Floats]:
        if self.transform.kind == "cpm":
            return 0.0, nonzero(values.sum(axis=1, keepdims=True) / 1e6)
        return values.mean(axis=1, keepdims=True), nonzero(values.std(axis=1, ddof=1, keepdims=True))


class Transformed(NamedTuple):
    """Complete rows after the recipe's transforms."""

    values: Floats
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    notices: tuple[str, ...]


def transformed(values: Floats, names: tuple[str, ...], transforms: Sequence[Transform]) -> Transformed:
    steps, notices = [], []
    for transform in transforms:
        step = _learn_step(transform, values, names)
        if step.keep is not None and len(step.keep) < len(names):
            notices.append(f"Kept the {len(step.keep):,} most variable of {counted(len(names), 'variable')}.")
        values, names = step.apply(values), step.names(names)
        steps.append(step)
    return Transformed(values, names, tuple(steps), tuple(notices))


def nonzero(sizes: Floats) -> Floats:
    """Divisors that leave a row of zeros as it is."""
    return np.where(sizes == 0, 1.0, sizes)


def _learn_step(transform: Transform, values: Floats, names: tuple[str, ...]) -> Step:
    """Check that the transform suits these values, and learn what it needs from them."""
    width = values.shape[1]
    if transform.kind in ("log", "cpm"):
        _check_sign(transform, values.min(axis=0), names)
    if transform.kind in ("snv", "top"):
        require_squarable(values, names)
    if transform.kind == "savgol" and transform.window > width:
        raise DataError(
            f"A Savitzky-Golay window of {transform.window} is wider than the {width} variables. Narrow it."
        )
    if transform.kind == "snv" and width < 2:
        raise DataError("SNV needs at least 2 variables. Remove the transform, or include more columns.")
    if transform.kind == "top":
        return Step(transform, np.sort(np.argsort(-values.var(axis=0), kind="stable")[: transform.count]))
    return Step(transform)


def _check_sign(transform: Transform, lows: Floats, names: tuple[str, ...]) -> None:
    low, name = lows.min(), names[lows.argmin()]
    if transform.kind == "log" and low + transform.offset <= 0:
        raise DataError(
            f"{transform} is not defined for {name}, which goes down to {low:g}. "
            f"Use an offset above {abs(low) if low <= 0 else -low:g}, or set that column aside."
        )
    if transform.kind == "cpm" and low < 0:
        raise DataError(f"Counts per million needs counts, but {name} goes down to {low:g}. Set that column aside.")


def _savgol(values: Floats, transform: Transform) -> Floats:
    from scipy.signal import savgol_filter  # slow to import, and rarely needed

    usable = np.isfinite(values).all(axis=1)
    filtered = np.full(values.shape, np.nan)
    if usable.any():
        filtered[usable] = savgol_filter(values[usable], transform.window, transform.order, transform.derivative)
    return filtered
