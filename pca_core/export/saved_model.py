"""A fitted model to and from what JSON can hold. Every list is checked against the sizes that came before it."""

from typing import Any

import numpy as np

from pca_core.dataset import Floats, Positions
from pca_core.model import Model
from pca_core.plain import from_plain
from pca_core.preparing.filling import Filler
from pca_core.preparing.preparation import Preparation
from pca_core.preparing.transforms import Step
from pca_core.recipe import Recipe

LEAST_COMPONENTS = 10


def model_to_plain(model: Model) -> dict[str, Any]:
    preparation = model.preparation
    count = min(max(model.k, LEAST_COMPONENTS), len(model.eigenvalues))
    return {
        "n_rows": model.n_rows,
        "k": model.k,
        "total_variance": model.total_variance,
        "eigenvalues": model.eigenvalues[:count].tolist(),
        "inputs": preparation.inputs,
        "filler": _filler_to_plain(preparation.filler) if preparation.filler else None,
        "kept_by_transform": [None if step.keep is None else step.keep.tolist() for step in preparation.steps],
        "varying": preparation.varying.tolist(),
        "center": preparation.center.tolist(),
        "scale": preparation.scale.tolist(),
        "components": model.axes(range(1, count + 1)).T.tolist(),
    }


def model_from_plain(plain: dict[str, Any], recipe: Recipe) -> Model:
    """Raises `KeyError`, `TypeError` or `ValueError` for anything that `model_to_plain` cannot have written."""
    preparation = _preparation(plain, recipe)
    count, k, n_rows = len(plain["eigenvalues"]), plain["k"], plain["n_rows"]
    eigenvalues, total = _numbers(plain, "eigenvalues", count), float(_numbers(plain, "total_variance"))
    _require(type(k) is int and type(n_rows) is int and 1 <= k <= count < n_rows, "k or n_rows is out of range")
    _require((eigenvalues >= 0).all() and (eigenvalues[:k] > 0).all() and total > 0, "a variance is not positive")
    axes = _numbers(plain, "components", count, len(preparation.variables)).T
    _require(np.allclose(np.linalg.norm(axes[:, :k], axis=0), 1), "the components are not unit vectors")
    signs = np.where(np.isin(np.arange(1, count + 1), recipe.flips), -1.0, 1.0)
    return Model(preparation, eigenvalues, axes * signs, total, n_rows, k, recipe.flips)


def _preparation(plain: dict[str, Any], recipe: Recipe) -> Preparation:
    inputs = names = from_plain(tuple[str, ...], plain["inputs"])
    _require(len(set(inputs)) == len(inputs), "inputs repeats a name")
    _require(len(plain["kept_by_transform"]) == len(recipe.transforms), "kept_by_transform does not fit the recipe")
    steps = []
    for transform, keep in zip(recipe.transforms, plain["kept_by_transform"], strict=True):
        _require(transform.kind != "savgol" or transform.window <= len(names), "a window is wider than the data")
        steps.append(Step(transform, _positions(keep, len(names)) if transform.kind == "top" else None))
        names = steps[-1].names(names)
    varying = _positions(plain["varying"], len(names))
    center, scale = _numbers(plain, "center", len(varying)), _numbers(plain, "scale", len(varying))
    _require((scale > 0).all(), "a scale is not positive")
    filler = None if plain["filler"] is None else _filler(plain["filler"], len(inputs))
    variables = tuple(names[at] for at in varying)
    return Preparation(inputs, filler, tuple(steps), recipe.scaling == "unit-rows", varying, variables, center, scale)


def _filler_to_plain(filler: Filler) -> dict[str, Any]:
    return {
        "mean": filler.mean.tolist(),
        "scale": filler.scale.tolist(),
        "factors": filler.factors.T.tolist(),
        "noise": float(filler.noise),
        "nonnegative": (filler.floor == 0).tolist(),
        "most_missing": filler.most_missing,
    }


def _filler(plain: dict[str, Any], width: int) -> Filler:
    count = len(plain["factors"])
    factors = _numbers(plain, "factors", count, width).T if count else np.zeros((width, 0))
    mean, scale = _numbers(plain, "mean", width), _numbers(plain, "scale", width)
    noise, most_missing = float(_numbers(plain, "noise")), float(_numbers(plain, "most_missing"))
    _require((scale > 0).all() and noise > 0 and 0 <= most_missing <= 1 and count <= width, "filler is out of range")
    floor = np.where(_numbers(plain, "nonnegative", width, kinds="b"), 0.0, -np.inf)
    return Filler(mean, scale, factors, noise, floor, most_missing)


def _numbers(plain: dict[str, Any], name: str, *shape: int, kinds: str = "if") -> Floats:
    try:
        array = np.array(plain[name])
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length") from None
    _require(array.shape == shape, f"{name} has the wrong size")
    _require(array.dtype.kind in kinds and np.isfinite(array).all(), f"{name} holds something that is no number")
    return array.astype(np.float64)


def _positions(plain: Any, width: int) -> Positions:
    at = np.array(from_plain(tuple[int, ...], plain), dtype=np.intp)
    _require(len(at) and at[0] >= 0 and at[-1] < width and (np.diff(at) > 0).all(), "a column position is out of range")
    return at


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
