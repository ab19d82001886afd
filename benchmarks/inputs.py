"""The tables that the benchmarks use, written once and kept in `benchmarks/.data`."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from pca_core.dataset import Floats

FOLDER = Path(__file__).parent / ".data"
RANK, NOISE = 20, 0.5
CHUNK_CELLS = 20_000_000

Shape = tuple[int, int]


def title(shape: Shape) -> str:
    return f"{shape[0]:,} x {shape[1]:,}"


def chunks(shape: Shape, rank: int = RANK) -> Iterator[Floats]:
    """A signal from standard normal factors with scales 0.8^i, plus noise. Rank 0 gives a flat spectrum."""
    (n, p), rng = shape, np.random.default_rng(0)
    factors = rng.standard_normal((rank, p)) * 0.8 ** np.arange(rank)[:, None]
    for start in range(0, n, CHUNK_CELLS // p):
        rows = min(CHUNK_CELLS // p, n - start)
        yield rng.standard_normal((rows, rank)) @ factors + NOISE * rng.standard_normal((rows, p))


def array(shape: Shape, rank: int = RANK) -> Floats:
    return np.vstack(list(chunks(shape, rank)))


def table_file(shape: Shape, kind: str = "clean") -> Path:
    """'clean' CSV; 'grouped', with a text column too; 'messy', with decimal commas and 10% missing; or 'excel'."""
    path = FOLDER / f"{kind}-{shape[0]}x{shape[1]}.{'xlsx' if kind == 'excel' else 'csv'}"
    if path.exists():
        return path
    FOLDER.mkdir(exist_ok=True)
    rng, partial = np.random.default_rng(1), path.with_suffix(".partial")
    with partial.open("wb") as file:
        for at, values in enumerate(chunks(shape)):
            if kind == "messy":
                values[rng.random(values.shape) < 0.1] = np.nan
            frame = pl.DataFrame(values, [f"v{column}" for column in range(shape[1])], orient="row", nan_to_null=True)
            if kind != "clean":
                frame = frame.with_columns(group=np.array(["north", "east", "south"])[rng.integers(3, size=len(frame))])
            if kind == "excel":
                frame.write_excel(file)
            elif kind == "messy":
                frame.write_csv(file, include_header=not at, float_precision=5, separator=";", decimal_comma=True)
            else:
                frame.write_csv(file, include_header=not at, float_precision=5)
    return partial.rename(path)
