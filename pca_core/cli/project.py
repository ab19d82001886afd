"""`eigenlens project`: the scores of new rows on a saved analysis, as CSV."""

import sys
from argparse import Namespace

from pca_core.cli.choices import content, reading_flags
from pca_core.cli.terminal import reporting, tell
from pca_core.export.other_data import DEFAULT_ALPHA, place_file, placed_table
from pca_core.export.saved import load
from pca_core.export.spreadsheet import write_csv


def run(arguments: Namespace) -> None:
    saved = load(arguments.analysis)
    alpha = DEFAULT_ALPHA if arguments.alpha is None and arguments.outliers else arguments.alpha
    reading = reading_flags(arguments) | ({"metadata": arguments.metadata} if arguments.metadata else {})
    with reporting(arguments.quiet) as progress:
        placed = place_file(saved, content(arguments.file), progress, **reading)
    table = placed_table(placed, saved, alpha)
    for notice in [*(() if arguments.quiet else placed.dataset.notices), *placed.problems]:
        tell(notice)
    write_csv([table], sys.stdout.buffer, mark_encoding=False)
