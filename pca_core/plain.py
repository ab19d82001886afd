"""Frozen values such as `Recipe` and `View` to and from what JSON can hold, with every type checked."""

import math
from dataclasses import fields, is_dataclass
from enum import Enum
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from pca_core.errors import DataError

T = TypeVar("T")


def to_plain(value: Any, changes_only: bool = False) -> Any:
    """Dicts, lists and scalars. With `changes_only`, fields that hold their default are left out."""
    if is_dataclass(value):
        return {
            field.name: to_plain(getattr(value, field.name), changes_only)
            for field in fields(value)
            if not (changes_only and getattr(value, field.name) == field.default)
        }
    if isinstance(value, tuple):
        return [to_plain(item, changes_only) for item in value]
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
