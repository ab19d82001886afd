"""`analysis.json`: every choice and the fitted model, in a versioned format that holds nothing executable."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any

from pca_core.analysis.new_rows import flagging_limits_at
from pca_core.analysis.outliers import Limits
from pca_core.errors import DataError
from pca_core.export.saved_model import model_from_plain, model_to_plain
from pca_core.model import Model
from pca_core.options import ReadOptions
from pca_core.plain import from_plain, to_plain
from pca_core.recipe import Recipe
from pca_core.result import Result
from pca_core.version import RELEASE
from pca_core.view import Scene, View

FORMAT = "eigenlens-analysis"
VERSION = 1
ALPHAS = (0.05, 0.01, 0.001)
"""The false-alarm rates for which limits are saved."""


@dataclass(frozen=True)
class Origin:
    """What an analysis was made from."""

    name: str
    rows: int
    sha256: str | None = None
    """Of the file's bytes; `None` for a table that came from Python."""
    sample: str | None = None
    label: str | None = None
    """The column that named the rows."""
    missing_codes: tuple[tuple[float, tuple[str, ...]], ...] = ()
    """Each number that stood for a missing value, with the columns where it did. A few new rows would not show it."""
    sheet_name: str | None = None
    sheet_sha256: str | None = None
    """The sample sheet's, if there was one."""


@dataclass(frozen=True)
class Limit:
    """An ordinary new row exceeds one or the other with a chance of at most alpha. Q has none at full rank."""

    alpha: float
    t2: float
    q: float | None


@dataclass(frozen=True, eq=False)
class SavedAnalysis:
    origin: Origin
    options: ReadOptions
    recipe: Recipe
    view: View
    scenes: tuple[Scene, ...]
    limits: tuple[Limit, ...]
    model: Model

    def limits_at(self, alpha: float) -> Limits:
        for limit in self.limits:
            if limit.alpha == alpha:
                return Limits(limit.t2, limit.q)
        held = ", ".join(f"{limit.alpha:g}" for limit in self.limits)
        raise DataError(f"This analysis holds no limits for alpha = {alpha:g}. Choose one of: {held}.")


def digest(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with _opened(content) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def save(
    result: Result,
    data: bytes | str | Path | None = None,
    *,
    options: ReadOptions | None = None,
    view: View | None = None,
    scenes: tuple[Scene, ...] = (),
    sample: str | None = None,
    sheet: tuple[str, bytes | Path] | None = None,
) -> bytes:
    """`data` is the file that was read, `options` what was asked of the reader, `sheet` a name and a sample sheet."""
    origin = Origin(
        result.dataset.name,
        len(result.dataset),
        None if data is None else digest(Path(data) if isinstance(data, str) else data),
        sample,
        result.label,
        result.dataset.missing_codes,
        *((sheet[0], digest(sheet[1])) if sheet else ()),
    )
    parts = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": f"Eigenlens {RELEASE}",
        "origin": to_plain(origin),
        "options": to_plain(options or result.dataset.options),
        "recipe": to_plain(result.recipe),
        "view": to_plain(view or View()),
        "scenes": to_plain(scenes),
        "limits": [to_plain(Limit(alpha, *limits)) for alpha, limits in flagging_limits_at(result, ALPHAS).items()],
        "model": model_to_plain(result.model),
    }
    lines = [f' "{name}": {json.dumps(part, allow_nan=False)}' for name, part in parts.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def load(source: bytes | str | Path) -> SavedAnalysis:
    """Whatever is wrong with the file raises `DataError`."""
    plain = _parsed(source if isinstance(source, bytes) else _content(Path(source)))
    try:
        recipe = from_plain(Recipe, plain["recipe"])
        saved = SavedAnalysis(
            from_plain(Origin, plain["origin"]),
            from_plain(ReadOptions, plain["options"]),
            recipe,
            from_plain(View, plain["view"]),
            from_plain(tuple[Scene, ...], plain["scenes"]),
            from_plain(tuple[Limit, ...], plain["limits"]),
            model_from_plain(plain["model"], recipe),
        )
        return _rows_checked(saved)
    except KeyError as error:
        raise _damaged(f"{error} is missing") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise _damaged(str(error.__cause__ or error)) from error


def _rows_checked(saved: SavedAnalysis) -> SavedAnalysis:
    for scene in Scene("", saved.recipe, saved.view), *saved.scenes:
        for rows in filter(None, [scene.recipe.excluded_rows, *(rows for _, rows in scene.view.groups)]):
            if not 0 <= min(rows) <= max(rows) < saved.origin.rows:
                raise ValueError("it names a row that the data did not have")
    return saved


def _content(path: Path) -> bytes:
    with _opened(path) as file:
        return file.read()


@contextmanager
def _opened(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise DataError(f"{path.name} cannot be opened ({error.strerror}). Check the name and the folder.") from error


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        plain = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in content[:200]:
            raise _damaged("it is cut short, or no longer valid JSON") from error
        plain = None
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise DataError("This is not a saved analysis. Choose an analysis.json that Eigenlens wrote.")
    found = plain.get("version")
    if type(found) is not int or found < 1:
        raise _damaged("it states no format version")
    if found > VERSION:
        raise DataError(
            f"This analysis was saved by a newer Eigenlens, in format version {found}; this one reads up to "
            f"version {VERSION}. Update Eigenlens to open it."
        )
    return plain


def _damaged(how: str) -> DataError:
    return DataError(f"This saved analysis is damaged: {how.rstrip('.')}. Use an unchanged copy, or save it again.")
