"""Samples in columns: turning the table, and noticing when that is called for."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from pca_core import limits
from pca_core.dataset import Floats, Verdict
from pca_core.errors import DataError
from pca_core.reading import names
from pca_core.reading.axis import axis_positions, is_monotonic
from pca_core.reading.cells import tidied, written
from pca_core.reading.notes import Notes, named
from pca_core.reading.plan import reads_as_numbers
from pca_core.reading.table import Table, extremes, spread
from pca_core.reading.text_roles import are_dates
from pca_core.reading.verdicts import LABEL

NAMES_THE_VARIABLES = "names the variables"
_SAMPLE_NAME = re.compile(r"(?i)(?:[SED]R[RSX]|GSM|SAM[NED]A?)\d{4,}.*|TCGA[-.].*|.*\.(?:bam|cel)|sample[ _.-]?\w{1,4}")
_FEATURE_NAME = r"^(?:ENS[A-Z]*[GTP]\d{6}|ILMN_\d|cg\d{8}|AT\dG\d{5}|FBgn\d|[NX]M_\d|(?:OTU|ASV)_?\d)|_at$"


def transposed(table: Table, listed: Collection[str] | None, notes: Notes) -> Table:
    """`listed` holds the columns that a sample sheet names, if there is one."""
    limits.COLUMNS.check(len(table.numbers), "With samples in columns, the table has")
    naming = _naming_column(table)
    not_samples = _not_samples(table, naming, listed, notes)
    samples = [name for name in table.columns if name not in not_samples]
    if not samples:
        raise DataError("No column of numbers is left to be a sample. Read the file with samples in rows instead.")
    places = [table.numeric[name] for name in samples]
    row_names = table.as_text(naming).fill_null("").to_list() if naming else [""] * len(table.numbers)
    variables = names.unique_names(row_names, "row", notes)
    label, _ = names.free_name("sample", set(variables))
    numbers = table.numbers.T[places]
    strays = table.strays.filter(pl.col("name").is_in(samples))
    annotations = _annotation_rows(numbers, strays, samples)
    return replace(
        table,
        columns=[label, *variables],
        numbers=numbers,
        numeric={name: at for at, name in enumerate(variables) if at not in annotations},
        text={label: pl.Series(samples)} | {variables[at]: text for at, text in annotations.items()},
        provenance=replace(
            table.provenance, transpose=True, columns=tuple(table.provenance.columns[at] for at in places)
        ),
        unnamed={name for name, cell in zip(variables, row_names, strict=True) if not cell},
        strays=strays.filter(~pl.col("row").is_in(list(annotations))),
        not_samples=not_samples,
    )


def _naming_column(table: Table) -> str | None:
    """The column that names the variables: the first with mostly different entries, or an axis such as wavelength."""
    first, rows = table.columns[0], len(table.numbers)
    for name in [name for name in table.columns if name in table.text][:20]:
        if table.text[name].n_unique() > 0.9 * rows:
            return name
    if first not in table.text:
        steps = np.diff(table.values(first))
        in_order = rows > 9 and is_monotonic(table.values(first))
        is_even = in_order and np.abs(steps).max() < 3 * np.abs(steps).min()
        if is_even or names.says(first, names.FEATURE, names.DATE, names.YEAR):
            return first
    return max(table.text, key=lambda name: table.text[name].n_unique(), default=None)


def _not_samples(table: Table, naming: str | None, listed: Collection[str] | None, notes: Notes) -> dict[str, str]:
    options = table.options
    empty = np.isnan(extremes(table.numbers)[0])
    reasons = {name: "empty" for name, at in table.numeric.items() if empty[at]}
    reasons |= {
        name: "an annotation" for name in table.text if name not in table.numeric or name not in options.samples
    }
    reasons |= {name: "excluded" for name in options.not_samples if name in table.numeric}
    if naming:
        reasons[naming] = NAMES_THE_VARIABLES
    rest = [name for name in table.columns if name not in reasons and name not in options.samples]
    if listed is None:
        reasons |= dict.fromkeys(_annotation_columns(rest, notes), "an annotation")
    elif not options.keep_unlisted and (unlisted := [name for name in rest if name not in listed]):
        notes.offer(f"Set aside {named(unlisted)}: not in the sample sheet.", "Keep as samples", keep_unlisted=True)
        reasons |= dict.fromkeys(unlisted, "not in the sample sheet")
    return {name: reasons[name] for name in table.columns if name in reasons}


def _annotation_columns(columns: list[str], notes: Notes) -> list[str]:
    """Columns named like 'length' are set aside; those merely named unlike the rest are pointed out."""
    known = [name for name in columns if names.says(name, names.ANNOTATION)]
    if 2 * len(known) > len(columns):
        return []
    if known:
        samples = (*notes.requested.samples, *known)
        notes.offer(f"Set aside {named(known)}: an annotation, not a sample.", "Keep as samples", samples=samples)
    shapes = {name: re.sub(r"\d+", "#", name) for name in columns if name not in known}
    for usual, count in Counter(shapes.values()).most_common(1):
        if count >= max(3, 0.75 * len(shapes)) and (
            odd := [name for name in shapes if "#" not in shapes[name] != usual]
        ):
            text = f"Named unlike the other samples, and perhaps none: {named(odd)}."
            notes.offer(text, "Set aside", not_samples=(*notes.requested.not_samples, *odd))
    return known


def _annotation_rows(numbers: Floats, strays: pl.DataFrame, samples: list[str]) -> dict[int, pl.Series]:
    """The file's rows that hold text, each as it was written."""
    if not len(strays):
        return {}
    rows = strays.group_by("row").agg("name", "word", words=pl.len(), distinct=pl.col("word").n_unique()).sort("row")
    counts = (~np.isnan(numbers[:, rows["row"].to_numpy()])).sum(axis=0)
    is_text = ~reads_as_numbers(counts, rows["words"].to_numpy(), rows["distinct"].to_numpy())
    place = {name: at for at, name in enumerate(samples)}
    return {
        row: tidied(written(numbers[:, row]).scatter([place[name] for name in columns], words))
        for row, columns, words in rows.filter(is_text).select("row", "name", "word").iter_rows()
    }


def suggest_transposing(table: Table, verdicts: dict[str, Verdict], notes: Notes) -> None:
    variables = [name for name in table.numeric if name not in verdicts]
    if len(variables) > 1 and (hint := _hint(table, verdicts, variables)):
        notes.offer(f"The samples may be in the columns: {hint}.", "Read samples from columns", transpose=True)


def _hint(table: Table, verdicts: dict[str, Verdict], variables: list[str]) -> str | None:
    rows, first = len(table.numbers), table.columns[0]
    label = next((name for name, verdict in verdicts.items() if verdict == LABEL), None)
    some = variables[:50]
    if sum(bool(_SAMPLE_NAME.fullmatch(name)) for name in some) > 0.6 * len(some):
        return "they are named like samples"
    if label and table.text[label].head(50).str.contains(_FEATURE_NAME).sum() > min(rows, 50) / 2:
        return "the rows are named like genes or probes"
    if rows >= len(variables) and names.says(first, names.FEATURE) and first == (label or first):
        values = table.values(first)[:50] if label is None and first in table.numeric else None
        if label or (values is not None and len(values) > 9 and is_monotonic(values)):
            return f"each row is one {named([first])}"
    if label and len(variables) > 5 and len(table.strays):
        words = table.strays.group_by("row").agg(words=pl.len(), distinct=pl.col("word").n_unique())
        if ((words["words"] > 0.8 * len(variables)) & (2 * words["distinct"] <= words["words"])).any():
            return "a row of text runs across them"
    named_rows = label is not None and label not in table.numeric and not are_dates(table.text[label])
    if named_rows and rows >= 3 * len(variables) >= 9 and not axis_positions(variables) and _are_alike(table, some):
        return "they are all alike, while the rows differ greatly in size"
    return None


def _are_alike(table: Table, columns: list[str]) -> bool:
    """Whether rows differ in size far more than the columns do, as quantities of different things would."""
    sample = table.numbers[spread(len(table.numbers))][:, [table.numeric[name] for name in columns]]
    sample = sample[(np.isfinite(sample) & (sample > 0)).all(axis=1)]
    if len(sample) < 8:
        return False
    sizes = np.log(sample)
    return bool(sizes.mean(axis=1).std() > max(0.8, 4 * np.median(sizes.std(axis=1))))
