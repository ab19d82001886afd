"""Independent answers to test against."""

import json
from pathlib import Path

import numpy as np
from sklearn import datasets


def reference(name):
    """A scikit-learn data set, and the figures that R gives for it."""
    frame = getattr(datasets, f"load_{name}")(as_frame=True).data
    return frame, json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_text())


def svd_pca(prepared):
    """Eigenvalues, components and scores from a plain SVD, under the sign rule."""
    centred = prepared - prepared.mean(axis=0)
    centred -= centred.mean(axis=0)
    _, singular, rows = np.linalg.svd(centred, full_matrices=False)
    count = min(len(centred) - 1, centred.shape[1])
    components = rows[:count].T
    size = np.abs(components)
    components = components * np.sign(components[(size >= size.max(axis=0) * (1 - 1e-6)).argmax(axis=0), range(count)])
    return singular[:count] ** 2 / (len(centred) - 1), components, centred @ components


def standardized(values):
    values = np.asarray(values, dtype=float)
    return (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)


def planted(n, p, rank=5, noise=0.5, seed=0):
    """A low-rank signal whose factors shrink by 0.8 each, plus noise."""
    rng = np.random.default_rng(seed)
    signal = (rng.standard_normal((n, rank)) * 0.8 ** np.arange(rank)) @ rng.standard_normal((rank, p))
    return signal + noise * rng.standard_normal((n, p))
