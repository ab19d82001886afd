"""Frozen values such as `Recipe` and `View` to and from what JSON can hold, with every type checked."""

import math
from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from pca_core.errors import DataError
from pca_core.recipe import Transform, require_one_of

T = TypeVar("T")


def to_plain(value: Any, changes_only: bool = False) -> Any:
    """Dicts, lists and scalars. With `changes_only`, fields that hold their default are left out."""
    if is_dataclass(value):
        return {
            field.name: to_plain(getattr(value, field.name), changes_only)
            for field in fields(value)
            if not (changes_only and getattr(value, field.name) == field.default)
        }
    if hasattr(value, "tolist"):  # NumPy's and pandas' numbers and arrays
        value = value.tolist()
    if isinstance(value, Collection) and not isinstance(value, str):
        return [to_plain(item, changes_only) for item in (value.items() if isinstance(value, Mapping) else value)]
    return value.value if isinstance(value, Enum) else value


def from_plain(kind: type[T], plain: Any) -> T:
    """The inverse of `to_plain`. Absent fields take their defaults."""
    try:
        value: T = _built(kind, plain)
    except DataError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError(f"The stored {kind.__name__.lower()} is damaged ({error}). Use an unchanged copy.") from error
    return value


def with_choices(value: T, choices: Mapping[str, Any]) -> T:
    """`dataclasses.replace` for what a user typed. Every field is checked, and made a plain, hashable value."""
    hints, built = get_type_hints(type(value)), {}
    for name, given in (vars(value) | dict(choices)).items():
        require_one_of("keyword", name, hints)
        try:
            built[name] = _built(hints[name], _spelled_out(hints[name], to_plain(given)))
        except DataError:
            raise
        except (TypeError, ValueError, OverflowError) as error:
            raise DataError(
                f"Cannot use that value for {name}: {error}. See help(pca_core.{type(value).__name__})."
            ) from error
    return type(value)(**built)


def _spelled_out(kind: Any, plain: Any) -> Any:
    """Any collection, or a lone item, stands for a tuple, and a name for that transform with its defaults."""
    if get_origin(kind) is not tuple:
        return plain
    items, transforms = plain if isinstance(plain, list) else [plain], get_args(kind)[0] is Transform
    return [{"kind": item} if transforms and isinstance(item, str) else item for item in items]


def _built(kind: Any, plain: Any) -> Any:
    parts = get_args(kind)
    if isinstance(kind, UnionType):
        kind = type(plain) if type(plain) in parts else parts[0]
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(plain, dict):
        hints = get_type_hints(kind)
        if unknown := plain.keys() - hints.keys():
            raise TypeError(f"unknown field {min(unknown)!r}")
        return kind(**{name: _built(hints[name], item) for name, item in plain.items()})
    if get_origin(kind) is tuple and isinstance(plain, list):
        kinds = parts[:1] * len(plain) if parts[-1] is ... else parts
        return tuple(_built(part, item) for part, item in zip(kinds, plain, strict=True))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(plain)
    if kind is float and type(plain) in (int, float) and math.isfinite(plain):
        return float(plain)
    if kind is not float and type(plain) is kind:
        return plain
    raise TypeError(f"{str(plain)[:40]!r} is no {getattr(kind, '__name__', kind)}")
