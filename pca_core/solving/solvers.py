"""The four solvers, and the choice of route for `auto`."""

import numpy as np

from pca_core.blocks import blocks
from pca_core.dataset import Floats
from pca_core.phrases import listed
from pca_core.solving.moments import LARGE_SIDE, Moments
from pca_core.solving.power import power_eigh
from pca_core.solving.spectrum import SQUARED_FLOOR, SVD_FLOOR, Spectrum, leading_eigh, settled

LEADING = 10
"""The fewest components that a partial decomposition holds."""
BLUR = 1e-7
"""An eigenvalue below this share of the largest keeps under nine digits on the covariance route."""
POWER_LARGE_SIDE = 100


def solve(moments: Moments, scale: Floats, solver: str, wanted: int) -> Spectrum:
    """All min(n−1, p) components; where both sides are large, maybe only the leading ones, at least `wanted`."""
    n, p = moments.values.shape
    every, leading = min(n - 1, p), max(wanted, LEADING)
    large = POWER_LARGE_SIDE if solver == "power" else LARGE_SIDE
    count = leading if min(n, p) > large and leading <= every // 8 else every
    solvers = {"auto": _auto, "eigen": _eigen, "sklearn": _sklearn, "power": _power}
    return solvers[solver](moments, scale, count)


def smaller_product(moments: Moments, scale: Floats) -> Floats:
    """The covariance matrix of the prepared data or, if it is wide, the Gram matrix: their eigenvalues agree."""
    n, p = moments.values.shape
    if moments.covariance is not None:
        return moments.covariance / np.outer(scale, scale)
    if p < n:
        prepared = moments.prepared(scale)
        return np.asarray(prepared.T @ prepared / (n - 1))
    gram = np.zeros((n, n))
    for columns in blocks(p, n, at_least=1024):
        prepared = _prepared_columns(moments, scale, columns)
        gram += prepared @ prepared.T
    return np.asarray(gram / (n - 1))


def _auto(moments: Moments, scale: Floats, count: int) -> Spectrum:
    n, p = moments.values.shape
    if count < min(n - 1, p):
        return _lanczos(moments, scale, count)
    eigenvalues, vectors = leading_eigh(smaller_product(moments, scale), count)
    if eigenvalues[-1] < BLUR * eigenvalues[0]:
        return _svd(moments, scale, count)
    return _from_product(moments, scale, eigenvalues, vectors, "eigendecomposition")


def _eigen(moments: Moments, scale: Floats, count: int) -> Spectrum:
    from scipy.linalg import eigh

    # With the largest variances first, the QR algorithm keeps small eigenvalues right beside huge ones.
    matrix = smaller_product(moments, scale)
    order = np.argsort(-matrix.diagonal(), kind="stable")
    driver = "ev" if len(matrix) <= LARGE_SIDE else "evd"
    eigenvalues, vectors = eigh(matrix[np.ix_(order, order)], driver=driver)
    vectors = vectors[np.argsort(order), ::-1][:, :count]
    return _from_product(moments, scale, eigenvalues[::-1][:count], vectors, "eigendecomposition")


def _power(moments: Moments, scale: Floats, count: int) -> Spectrum:
    eigenvalues, vectors, unsettled = power_eigh(smaller_product(moments, scale), count)
    notice = (
        f"Power iteration did not converge for {listed([f'PC{at}' for at in unsettled])}, "
        "so those figures may be off. Use the solver 'auto'."
    )
    return _from_product(moments, scale, eigenvalues, vectors, "power iteration", (notice,) if unsettled else ())


def _sklearn(moments: Moments, scale: Floats, count: int) -> Spectrum:
    from sklearn.decomposition import PCA

    # Never its default solver, which multiplies before it centres.
    n, p = moments.values.shape
    pca = PCA(count, svd_solver="full" if count == min(n - 1, p) else "arpack", copy=False, random_state=0)
    sd = moments.sd / scale
    order = np.argsort(-sd, kind="stable")
    pca.fit(moments.prepared(scale)[:, order])
    return settled(pca.explained_variance_, pca.components_.T[np.argsort(order)], sd, SVD_FLOOR, "scikit-learn's PCA")


def _svd(moments: Moments, scale: Floats, count: int) -> Spectrum:
    n, sd = len(moments.values), moments.sd / scale
    root = moments.prepared(scale * np.sqrt(n - 1)) if moments.covariance is None else moments.root / scale
    order = np.argsort(-sd, kind="stable")
    vectors, singular, _ = np.linalg.svd(root.T[order], full_matrices=False)
    return settled(singular[:count] ** 2, vectors[np.argsort(order), :count], sd, SVD_FLOOR, "SVD")


def _lanczos(moments: Moments, scale: Floats, count: int) -> Spectrum:
    from scipy.sparse.linalg import svds

    prepared = moments.prepared(scale)
    start = np.random.default_rng(0).standard_normal(min(prepared.shape))
    _, singular, vectors = svds(prepared, count, tol=1e-6, v0=start, return_singular_vectors="vh")
    return settled(singular**2 / (len(prepared) - 1), vectors.T, moments.sd / scale, SVD_FLOOR, "Lanczos iteration")


def _prepared_columns(moments: Moments, scale: Floats, columns: slice) -> Floats:
    centred = moments.values[:, columns] - moments.mean[columns]
    return np.divide(centred, scale[columns], out=centred)


def _from_product(
    moments: Moments, scale: Floats, eigenvalues: Floats, vectors: Floats, method: str, notices: tuple[str, ...] = ()
) -> Spectrum:
    """Components from the eigenvectors of `smaller_product`."""
    n, p = moments.values.shape
    sd = moments.sd / scale
    if p < n:
        return settled(eigenvalues, vectors, sd, SQUARED_FLOOR, f"{method} of the covariance matrix", notices)
    blurred = eigenvalues[-1] < BLUR * eigenvalues[0]
    weights = np.ascontiguousarray(vectors.T if blurred else (vectors / np.sqrt(eigenvalues * (n - 1))).T)
    components = np.empty((len(eigenvalues), p))
    for columns in blocks(p, n, at_least=1024):
        np.matmul(weights, _prepared_columns(moments, scale, columns), out=components[:, columns])
    vectors = components.T
    if blurred:
        # The Gram matrix says little about its smallest directions: make them orthonormal and measure them afresh.
        vectors = np.linalg.qr(vectors).Q
        eigenvalues = np.square(moments.prepared(scale) @ vectors).sum(axis=0) / (n - 1)
    return settled(eigenvalues, vectors, sd, SQUARED_FLOOR, f"{method} of the Gram matrix", notices)
