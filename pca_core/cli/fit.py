"""`eigenlens fit`: a file's PCA as a readable summary or as JSON."""

import json
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

from pca_core.analysis.headline import headline
from pca_core.cli import choices
from pca_core.cli.terminal import printable, reporting
from pca_core.fitting import fit
from pca_core.progress import Progress
from pca_core.reading import read
from pca_core.result import Result

SHOWN_COMPONENTS = 10


def run(arguments: Namespace) -> None:
    data, sheet = choices.content(arguments.file), arguments.metadata and choices.content(arguments.metadata)
    with reporting(arguments.quiet) as progress:
        dataset = read(data, choices.options(arguments), metadata=sheet, name=arguments.file.name, progress=progress)
        result = fit(dataset, choices.recipe(arguments, dataset), flips=arguments.flips, progress=progress)
        written = _write(result, arguments, data, sheet, progress) if arguments.out else []
    closing = ["", f"Wrote to {arguments.out}: {', '.join(written)}"] if written else []
    if arguments.json:
        print(json.dumps(_facts(result), indent=1))
    else:
        print(*map(printable, [*_summary(result), *closing]), sep="\n")


def _write(
    result: Result, arguments: Namespace, data: bytes | Path, sheet: bytes | Path | None, progress: Progress
) -> list[str]:
    # Only here, so that a plain fit does not wait for Plotly, Jinja and XlsxWriter to load.
    from pca_core.export.bundle import files, write_folder
    from pca_core.export.saved import save
    from pca_core.view import View

    named_sheet = None if sheet is None else (arguments.metadata.name, sheet)
    saved = partial(save, result, data, options=choices.options(arguments), sheet=named_sheet)
    writers = files(result, View(), saved, progress)
    write_folder(writers, arguments.out, progress, inputs=[*filter(None, [arguments.file, arguments.metadata])])
    return list(writers)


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


def _summary(result: Result) -> list[str]:
    rows = zip(result.eigenvalues.items(), result.explained_ratio, result.cumulative_ratio, strict=True)
    table = [f"{name:<6}{value:>12.5g}{share:>10.1%}{total:>12.1%}" for (name, value), share, total in rows]
    return [
        f"{result.dataset.name}, scaling: {result.recipe.scaling}",
        *headline(result),
        "",
        f"{'':<6}{'eigenvalue':>12}{'variance':>10}{'cumulative':>12}",
        *table[: max(SHOWN_COMPONENTS, result.k)],
        *([""] if result.notices else []),
        *(f"- {notice}" for notice in result.notices),
    ]
