"""Numbers in order, and column names that are places on an axis."""

import re

import numpy as np

from pca_core.dataset import Floats

_POSITION = re.compile(r"(?:X(?=\d{3}))?(-?\d+(?:[.,]\d+)?)(?: ?(?:nm|cm-1|ppm|Hz)| \[YR\d+\])?")


def is_monotonic(values: Floats) -> bool:
    return len(values) > 1 and bool((values[1:] > values[:-1]).all() or (values[1:] < values[:-1]).all())


def axis_positions(columns: list[str]) -> dict[str, float]:
    """The names that are places on an axis, such as wavelengths or years; none unless most names are, in order."""
    if len(columns) < 3 or not _POSITION.fullmatch(columns[len(columns) // 2]):
        return {}
    places = {name: float(match[1].replace(",", ".")) for name in columns if (match := _POSITION.fullmatch(name))}
    return places if len(places) >= 0.75 * len(columns) and is_monotonic(np.array([*places.values()])) else {}


def off_axis(columns: list[str]) -> list[str]:
    places = axis_positions(columns)
    return [name for name in columns if name not in places] if len(places) >= 8 else []
