"""Parts of a table that are small enough to read or to draw. Rows count among the fitted rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pca_core.dataset import Floats, Positions
from pca_core.phrases import decimals, number, shortened
from pca_core.result import Result

CORNER = 4
LONGEST_LINE = 14
MOST_CELLS = 4_000_000
PLAIN_RANGE = (0.1, 1000)
"""A table whose largest entry lies in this range is written with two decimals."""

Columns = Positions | Sequence[int]


class Corner(NamedTuple):
    """The labelled upper left of a matrix."""

    values: Floats
    rows: Sequence[str]
    columns: Sequence[str]
    shape: tuple[int, int]
    """Of the whole matrix."""

    def cells(self) -> list[list[str]]:
        """The entries as text, with two decimals in all columns where that shows enough."""
        sizes = np.abs(self.values).max(axis=0)
        noise = sizes.max() * 1e-13
        return [
            [
                written(value * (abs(value) > noise), size if size > noise else 1)
                for value, size in zip(row, sizes, strict=True)
            ]
            for row in self.values
        ]


def corner(values: Floats, rows: Sequence[str], columns: Sequence[str], most: int = CORNER) -> Corner:
    """`rows` and `columns` name the whole matrix, of which `values` may be only the upper left."""
    values = values[:CORNER, :most]
    return Corner(values, rows[: len(values)], columns[: values.shape[1]], (len(rows), len(columns)))


def rows_corner(result: Result, values: Floats, columns: Sequence[str], most: int = CORNER) -> Corner:
    """Of a matrix that has a row for each fitted row."""
    names = result.row_names(result.rows[:CORNER])
    return corner(values, names, columns, most)._replace(shape=(len(result.rows), len(columns)))


def data_corner(result: Result, most: int = CORNER) -> Corner:
    """X: the values that go into the scaling."""
    return rows_corner(result, result.decomposition.moments.values, result.variables, most)


def prepared_corner(result: Result, most: int = CORNER) -> Corner:
    """Z: the centred and scaled values."""
    return rows_corner(result, result.decomposition.prepared(slice(CORNER)), result.variables, most)


def written(value: float, among: float | None = None) -> str:
    """A number as one would write it by hand, among others of up to this size."""
    size = abs(value) if among is None else among
    if size == 0 or PLAIN_RANGE[0] <= size < PLAIN_RANGE[1]:
        return decimals(value)
    return number(value if abs(value) > size * 1e-13 else 0.0)


def name_lines(name: str, letters: int, most: int = 2) -> list[str]:
    """A name broken between its words, as a heading of about `letters` characters across."""
    words = re.split(r"(?<=[ _/.])|(?<=[a-z]{2})(?=[A-Z][a-z])", shortened(name, 60))
    lines = [words[0]]
    for word in words[1:]:
        if len((lines[-1] + word).rstrip()) > letters and len(lines) < most:
            lines.append("")
        lines[-1] += word
    return [shortened(line, max(letters, LONGEST_LINE)) for line in lines]


def some_rows(result: Result, most: int) -> Positions:
    """Every row, or a seeded sample that takes in both ends of PC1. Very wide tables give fewer."""
    n, most = len(result.rows), min(most, max(200, MOST_CELLS // len(result.variables)))
    if n <= most:
        return np.arange(n)
    first = result.decomposition.leading_scores(1)[:, 0]
    ends = np.array([first.argmin(), first.argmax()])
    others = np.random.default_rng(0).choice(n, most, replace=False)
    return np.sort(np.r_[ends, others[~np.isin(others, ends)]][:most])


def centred(result: Result, columns: Columns, rows: Positions | slice = slice(None)) -> Floats:
    """A few columns, less their means. No other column is copied."""
    moments, chosen = result.decomposition.moments, np.asarray(columns, dtype=np.intp)
    values = moments.values[rows, chosen] if isinstance(rows, slice) else moments.values[np.ix_(rows, chosen)]
    return np.asarray(values - moments.mean[chosen])


def prepared(result: Result, columns: Columns, rows: Positions | slice = slice(None)) -> Floats:
    """A few columns of Z."""
    return centred(result, columns, rows) / result.model.preparation.scale[list(columns)]


def z_scores(result: Result, columns: Columns, rows: Positions) -> Floats:
    """A few columns in standard deviations from their means, whatever the scaling."""
    return centred(result, columns, rows) / result.decomposition.moments.sd[list(columns)]


def first_variables(result: Result, most: int, including: Sequence[int] = ()) -> list[int]:
    """The first variables, of which the last give way to those that must be among them."""
    return sorted([*dict.fromkeys([*including, *range(min(most, len(result.variables)))])][:most])
