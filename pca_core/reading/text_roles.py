"""What a column of text holds: groups, dates or free text."""

import re

import polars as pl

from pca_core.dataset import Verdict
from pca_core.reading import names
from pca_core.reading.rewrites import ANSWER
from pca_core.reading.table import spread
from pca_core.reading.verdicts import (
    CATEGORIES,
    CONSTANT,
    DATES,
    EMPTY,
    MIXED,
    MOST_GROUPS,
    TEXT,
)

_DATE = re.compile(
    r"(?i)(?:\d{1,4}([-/.])\d{1,2}\1\d{1,4}|\d{4}[-/ ]?[QMW]\d\d?|\d{4}[-/][01]\d|[01]?\d/\d{4}|\d\d?:\d\d(?::[\d.]+)?"
    rf"|(?:\w+, )?(?:\d\d?(?:st|nd|rd|th|\.)?[- ]?)?{names.MONTH}[- ]?\d\d?(?:st|nd|rd|th)?"
    r"(?:,? ?\d{2,4})?)(?:[ T].*)?"
)
_QUANTITY = re.compile(r"-?\d[\d.,]*(?: ?[^\W\d][\w/]{0,5})?")


def text_verdict(text: pl.Series) -> Verdict:
    present = text.drop_nulls()
    if not len(present):
        return EMPTY
    sample = present.gather(spread(len(present), 200))
    distinct = sample.n_unique()
    if distinct <= MOST_GROUPS and len(present) > len(sample):
        distinct = present.n_unique()
    if distinct == 1 and len(present) == len(text) > 1:
        return CONSTANT
    if are_dates(sample):
        return DATES
    if distinct <= min(MOST_GROUPS, 0.75 * len(text)) and distinct < len(present):
        return CATEGORIES
    quantities = [bool(_QUANTITY.fullmatch(cell)) for cell in sample.head(20)]
    return MIXED if 2 * sum(quantities) > len(quantities) else TEXT


def are_dates(text: pl.Series) -> bool:
    cells = text.head(20).drop_nulls().to_list()
    return sum(bool(_DATE.fullmatch(cell[:60])) for cell in cells) > 0.8 * len(cells)


def are_truths(text: pl.Series) -> bool:
    """For a column that was read as numbers."""
    return text.drop_nulls().head(1).str.contains(ANSWER).any()
