"""Where the table ends: notes and totals below it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pca_core.reading.cells import Kind, parse_rows
from pca_core.reading.plan import Plan
from pca_core.reading.records import RowError, records

_MOST_ROWS = 200
_SUMMARY = re.compile(
    r"(?i)(?:(?:grand |sub-?|column |overall |class )?(?:totals?|sum|mean|average)|avg\.?|median|std\.? ?(?:dev\.?)?"
    r"|stdev|standard deviation|totale|totaal|summe|gesamt|insgesamt|mittelwert|moyenne|promedio|durchschnitt"
    r"|razem|ogółem|suma|celkem|итого|合计|合計|standardabweichung|[eé]cart[- ]type|desv\.? ?est\.?)"
    r"(?: ?\(.*\)| (?:of all|for all|de la|des|der|aller) \w+| g[eé]n[eé]rale?)?:?|__[a-z_]+"
)
_ALSO_A_NAME = re.compile(r"(?i)(?:min|max|minimum|maximum|sd|se|sem|cv|rsd|n|count|variance|range|m[eé]dia)\.?:?")
_NOTE = re.compile(r"(?i)[#*!©†]|```|.*:(?: |$)|(?:sources?|notes?|data from|last updated?|exported|generated)\b")


class Footer(NamedTuple):
    start: int
    """Its offset in the block."""
    notes: list[str]
    summaries: list[str]


class _Row(NamedTuple):
    start: int
    text: str
    is_summary: bool
    is_certain: bool
    """Otherwise it could be a sample with no values, and belongs to the footer only below a row that is."""


def find_footer(block: bytes, separator: str, plan: Plan, keep_summaries: bool) -> Footer:
    rows: list[_Row] = []
    end = block.find(b"\n", len(block.rstrip(separator.encode() + b" \n"))) + 1
    for start, cells in islice(_records_upward(block[:end], separator), _MOST_ROWS):
        if not any(map(str.strip, cells)):
            rows.append(_Row(start, "", False, True))
        elif (row := _judge(start, cells, plan)) and not (row.is_summary and keep_summaries):
            rows.append(row)
        else:
            break
    while rows and not rows[-1].is_certain:
        rows.pop()
    # Blank rows alone do not make a footer of rows such as 'Max' that have numbers.
    if not any(row.is_summary and row.is_certain for row in rows):
        rows = rows[: next((at for at, row in enumerate(rows) if row.is_summary), None)]
    rows.reverse()
    return Footer(
        rows[0].start if rows else end,
        [row.text for row in rows if row.text and not row.is_summary],
        [row.text for row in rows if row.is_summary],
    )


def _records_upward(block: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    end = start = len(block)
    while start:
        start = block.rfind(b"\n", 0, start - 1) + 1
        if block.count(b'"', start, end) % 2 and start and end - start < 10_000:
            continue
        try:
            found = list(records(block[start:end], separator))
        except RowError:
            return
        if len(found) != 1:
            return
        yield start, found[0].cells
        end = start


def _judge(start: int, cells: list[str], plan: Plan) -> _Row | None:
    """`None` for a row of data."""
    filled = [cell for cell in map(str.strip, cells) if cell]
    text, width = filled[0], len(plan.numeric)
    if len(filled) > 1 and (_SUMMARY.fullmatch(text) or _ALSO_A_NAME.fullmatch(text)) and plan.numeric.sum() > 1:
        # A sample called Max would have its number or ID before its name.
        return _Row(start, text, True, bool(_SUMMARY.fullmatch(text)) or (plan.numeric[0] and not cells[0].strip()))
    if len(filled) >= width == len(cells) and (width > 2 or not _NOTE.match(text)):
        return None
    kinds = parse_rows([cells], width, rewrites=plan.rewrites).kinds[0, plan.numeric]
    reads_as_note = bool(_NOTE.match(text)) or len(text.split()) > 5
    if (kinds >= Kind.TRUTH).any():
        is_note = reads_as_note if len(cells) != width else len(filled) <= 2 and _NOTE.match(text)
        return _Row(start, text, False, True) if is_note and not text.startswith("#N/A") else None
    misplaced = bool((kinds == Kind.WORD).any())
    if len(filled) > 2 and len(cells) == width and not misplaced:
        return None
    return _Row(start, text, False, reads_as_note or misplaced or len(cells) != width)
