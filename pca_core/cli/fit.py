"""`eigenlens fit`: a file's PCA as a readable summary or as JSON."""

import json
from argparse import Namespace
from typing import Any

from pca_core.analysis.headline import headline
from pca_core.fitting import fit
from pca_core.options import ReadOptions
from pca_core.reading import read
from pca_core.result import Result

SHOWN_COMPONENTS = 10


def run(arguments: Namespace) -> None:
    options = ReadOptions(
        encoding=arguments.encoding,
        missing_codes=tuple(arguments.missing_code),
        transpose=arguments.transpose,
        not_samples=tuple(arguments.exclude) if arguments.transpose else (),
    )
    dataset = read(arguments.file, options, metadata=arguments.metadata)
    result = fit(
        dataset,
        exclude=[name for name in arguments.exclude if name not in dataset.not_samples],
        include=arguments.include,
        scaling=arguments.scaling,
        k=arguments.k,
        solver=arguments.solver,
        missing=arguments.missing,
    )
    print(json.dumps(_facts(result), indent=1) if arguments.json else _summary(result))


def _facts(result: Result) -> dict[str, Any]:
    return {
        "rows_read": len(result.dataset),
        "rows_used": len(result.rows),
        "variables": result.variables,
        "set_aside": {**result.dataset.not_samples, **result.set_aside},
        "scaling": result.recipe.scaling,
        "k": result.k,
        "eigenvalues": result.eigenvalues.tolist(),
        "explained_ratio": result.explained_ratio.tolist(),
        "notices": result.notices,
    }


def _summary(result: Result) -> str:
    rows = zip(result.eigenvalues.items(), result.explained_ratio, result.cumulative_ratio, strict=True)
    table = [f"{name:<6}{value:>12.5g}{share:>10.1%}{total:>12.1%}" for (name, value), share, total in rows]
    lines = [
        f"{result.dataset.name}, scaling: {result.recipe.scaling}",
        *headline(result),
        "",
        f"{'':<6}{'eigenvalue':>12}{'variance':>10}{'cumulative':>12}",
        *table[: max(SHOWN_COMPONENTS, result.k)],
        *([""] if result.notices else []),
        *(f"- {notice}" for notice in result.notices),
    ]
    # A column name must not be able to steer the terminal.
    return "\n".join("".join(char if char.isprintable() else " " for char in line) for line in lines)
