"""Principal component analysis for real tables: `read` a file, `fit` it, and use the `Result`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pca_core import figures as figures
    from pca_core.analysis.adequacy import adequacy as adequacy
    from pca_core.analysis.outliers import outliers as outliers
    from pca_core.analysis.rotation import varimax as varimax
    from pca_core.dataset import Dataset as Dataset
    from pca_core.errors import DataError as DataError
    from pca_core.fitting import fit as fit
    from pca_core.model import Model as Model
    from pca_core.options import ReadOptions as ReadOptions
    from pca_core.reading import read as read
    from pca_core.recipe import Recipe as Recipe
    from pca_core.recipe import Role as Role
    from pca_core.recipe import Transform as Transform
    from pca_core.result import Result as Result
    from pca_core.view import View as View

# Names load on first use, so that `eigenlens --help` and the app's launcher import no numerical library.
_HOMES = {
    "DataError": "errors",
    "Dataset": "dataset",
    "Model": "model",
    "ReadOptions": "options",
    "Recipe": "recipe",
    "Result": "result",
    "Role": "recipe",
    "Transform": "recipe",
    "View": "view",
    "adequacy": "analysis.adequacy",
    "fit": "fitting",
    "outliers": "analysis.outliers",
    "read": "reading",
    "varimax": "analysis.rotation",
}
_SUBPACKAGES = ("analysis", "export", "figures", "samples")
__all__ = [*_HOMES, *_SUBPACKAGES]


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
