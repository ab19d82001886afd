"""Python and the command line, beside pandas, scikit-learn and prince, at k = 10 under `standardize`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

import pca_core
from benchmarks import usual
from benchmarks.inputs import RANK, Shape, array, table_file, title
from benchmarks.measuring import command, duration, side_by_side, table, versus
from benchmarks.usual import K
from pca_core.dataset import Floats

SHAPES = [(1_000_000, 50), (100_000, 100), (20_000, 784), (200, 20_000), (4_000, 4_000)]
OTHER_SHAPES = [(150, 4), (5_000, 30), (1_500, 6_000), (30_000, 1_500)]
"""Small and in-between sizes, outside the means."""
HUGE = (10_000_000, 50)
EIGENLENS = Path(sys.executable).with_name("eigenlens")


def files() -> None:
    table("File to scores: Eigenlens / pandas + scikit-learn", ["table", "Python", "command line"], _file_rows())


def arrays() -> None:
    heads = ["table", "against scikit-learn", "against prince", "our error", "scikit-learn's error"]
    table("Array to scores", heads, _array_rows())


def huge() -> None:
    path = table_file(HUGE)
    runs = {"eigenlens fit": command(*_ours(path)), "pandas + scikit-learn": command(*_theirs(path))}
    rows = [[name, duration(run.seconds), f"{run.megabytes:,.0f} MB"] for name, run in runs.items()]
    table(f"{title(HUGE)}, {path.stat().st_size / 1e9:.1f} GB", ["", "time", "peak memory"], rows)


def _ours(path: Path) -> list[str | Path]:
    return [EIGENLENS, "fit", path, "--quiet", "-k", str(K)]


def _theirs(path: Path) -> list[str | Path]:
    return [sys.executable, Path(usual.__file__), path]


def _file_rows() -> Iterator[list[str]]:
    ratios = []
    for shape in SHAPES + OTHER_SHAPES:
        path = table_file(shape)
        inside = side_by_side(partial(_scores_of_file, path), partial(usual.from_file, path))
        outside = side_by_side(partial(command, *_ours(path)), partial(command, *_theirs(path)))
        ratios.append((inside[1] / inside[0], outside[1] / outside[0]))
        yield [title(shape), versus(*inside), versus(*outside)]
        if shape == SHAPES[-1]:
            yield ["geometric mean", *(f"**{geometric_mean(column):.1f}x**" for column in zip(*ratios, strict=True))]


def _array_rows() -> Iterator[list[str]]:
    ratios = []
    cases: list[tuple[Shape, int]] = [(shape, RANK) for shape in SHAPES + OTHER_SHAPES]
    for shape, rank in [*cases, (SHAPES[-1], 0)]:
        values = array(shape, rank)
        named = pd.DataFrame(values).add_prefix("v")
        jobs = partial(_scores, values), partial(usual.from_array, values), partial(_prince, named)
        ours, sklearn, prince = side_by_side(*jobs)
        ratios.append((sklearn / ours, prince / ours))
        yield [title(shape) + ("" if rank else ", flat"), versus(ours, sklearn), versus(ours, prince), *_errors(values)]
        if len(ratios) == len(SHAPES):
            yield ["geometric mean", *(f"**{geometric_mean(column):.1f}x**" for column in zip(*ratios, strict=True))]


def _scores_of_file(path: Path) -> pd.DataFrame:
    return pca_core.fit(pca_core.read(path), k=K).scores


def _scores(values: Floats) -> pd.DataFrame:
    return pca_core.fit(values, k=K).scores


def _prince(frame: pd.DataFrame) -> object:
    import prince

    return prince.PCA(n_components=min(K, frame.shape[1]), random_state=0).fit_transform(frame)


def _errors(values: Floats) -> list[str]:
    """The largest relative error among the leading eigenvalues, against a full SVD."""
    prepared = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
    exact = np.linalg.svd(prepared, compute_uv=False)[:K] ** 2 / (len(values) - 1)
    # StandardScaler divides by n, so the scores' variance over n is what compares.
    found = pca_core.fit(values, k=K).model.eigenvalues[:K], usual.from_array(values).var(axis=0)
    return [f"{np.abs(eigenvalues / exact - 1).max():.0e}" for eigenvalues in found]
