"""From parsed flags to reading options and a recipe."""

from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from pca_core.dataset import Dataset
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.phrases import listed
from pca_core.preparing import columns
from pca_core.preparing.labels import label_column
from pca_core.recipe import Recipe, Role


def content(path: Path) -> bytes | Path:
    """A pipe gives its bytes only once, and both the reader and the digest need them."""
    return path.read_bytes() if path.is_fifo() else path


def reading_flags(arguments: Namespace) -> dict[str, Any]:
    """The fields of `ReadOptions` that were given."""
    given = {field.name: getattr(arguments, field.name, None) for field in fields(ReadOptions)}
    return {name: tuple(flag) if isinstance(flag, list) else flag for name, flag in given.items() if flag is not None}


def options(arguments: Namespace) -> ReadOptions:
    """With `--transpose`, a name may be a sample's, which only the reader can leave out or keep."""
    samples: dict[str, Any] = {"not_samples": tuple(arguments.exclude), "samples": tuple(arguments.include)}
    return ReadOptions(**reading_flags(arguments) | (samples if arguments.transpose else {}))


def recipe(arguments: Namespace, dataset: Dataset) -> Recipe:
    made = Recipe(
        missing=arguments.missing,
        transforms=tuple(arguments.transforms),
        scaling=arguments.scaling,
        k=arguments.k,
        solver=arguments.solver,
    )
    roles = {
        Role.ASIDE: _columns(arguments.exclude, dataset),
        Role.VARIABLE: _columns(arguments.include, dataset),
        Role.GROUP: arguments.group,
        Role.LABEL: [arguments.label] if arguments.label else [],
    }
    columns.require_apart(arguments.exclude, arguments.include)
    for role, names in roles.items():
        made = made.with_role(names, role) if names else made
    if not arguments.exclude_row:
        return made
    label = label_column(columns.verdicts(dataset, made))
    return made.without_rows(row for name in arguments.exclude_row for row in _rows_called(name, dataset, label))


def _columns(names: list[str], dataset: Dataset) -> list[str]:
    """Without those that named samples, which the reader has dealt with."""
    if not (names and dataset.options.transpose):
        return names
    samples, known = [*dataset.column(dataset.columns[0]), *dataset.not_samples], set(dataset.columns)
    if unknown := [name for name in names if name not in known and name not in samples]:
        raise DataError(f"The file has no row or column called {unknown[0]!r}. Its columns are {listed(samples, 8)}.")
    return [name for name in names if name in known and name not in samples]


def _rows_called(name: str, dataset: Dataset, label: str | None) -> list[int]:
    spellings = [name, f"{name}.0"]
    if label is not None and (found := np.flatnonzero(dataset.column(label).astype("str").isin(spellings))).size:
        return found.tolist()
    if name.isdecimal() and 1 <= int(name) <= len(dataset):
        return [int(name) - 1]
    either = f"a label from {label}, or " if label else ""
    raise DataError(f"There is no row called {name!r}. Give {either}a row number from 1 to {len(dataset)}.")
