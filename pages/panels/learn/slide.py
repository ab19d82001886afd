"""What a step consists of, and how it is laid out: words and formula beside the picture, the numbers beneath."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.window import on_phone
from pca_core.analysis.lessons.excerpts import Corner, name_lines, written
from pca_core.phrases import shortened

PHONE_HEIGHT = 560
"""Of the picture, whose panels stand beneath each other there."""
LINE_BREAK = r"\\[0.8em]"
LETTER = 0.49
"""About how wide a character is, in ems."""
MOST_EMS = 100


class Table(NamedTuple):
    title: str
    cells: pd.DataFrame
    """Of text."""


class Slide(NamedTuple):
    """All text but the formulas is literal."""

    headline: str
    words: str
    formulas: Sequence[str]
    figure: go.Figure
    numbers: Sequence[Table | str]
    """Tables, and the signs that stand between them."""
    controls: Callable[[], object] | None = None
    on_select: Callable[[Any], object] | None = None
    colours: Sequence[tuple[str, str]] = ()
    """What the colours of the picture's dots stand for, escaped already."""


def matrix(title: str, corner: Corner) -> Table:
    """A corner with its labels, and with its size and dots if the matrix goes on."""
    columns = ["\n".join(name_lines(name, 9)) for name in corner.columns]
    cells = pd.DataFrame(corner.cells(), [shortened(name, 20) for name in corner.rows], columns)
    if corner.shape == cells.shape:
        return Table(title, cells)
    if corner.shape[1] > len(columns):
        cells.insert(len(columns), "", "…", allow_duplicates=True)
    return Table(f"{title} (corner of {corner.shape[0]:,} × {corner.shape[1]:,})", cells)


def tex(value: float, bracket: bool = False) -> str:
    """A number in a formula. With `bracket`, a negative one can follow an operator."""
    digits = re.sub(r"e\+?(-?)0*(\d+)", r"{\\cdot}10^{\1\2}", written(value).replace("−", "-")).replace(",", "{,}")
    return f"({digits})" if bracket and digits.startswith("-") else digits


def draw(slide: Slide, name: str, above: int) -> None:
    """`above` is the height in pixels of all that is not the picture."""
    with st.container(key="lesson", gap="xsmall"):
        st.subheader(plain(slide.headline), anchor=False)
        left, right = st.columns([35, 65], gap="small")
        with left, st.container(gap="xsmall"):
            st.container(key="words").markdown(plain(slide.words))
            st.container(key="formulas").latex(rf"\begin{{gathered}}{LINE_BREAK.join(slide.formulas)}\end{{gathered}}")
            if slide.controls:
                slide.controls()
        with right, filling("picture", above, least=PHONE_HEIGHT if on_phone() else 300, tallest=100):
            if key := " &ensp;".join(f"<span style='color:{colour}'>●</span> {name}" for name, colour in slide.colours):
                st.html(f"<div class='colour-key'>{key}</div>")
            chart(slide.figure, name, slide.headline, on_select=slide.on_select, toolbar=False)
        numbers = _fitting(slide.numbers)
        ems = LETTER * sum(map(_letters, numbers))
        st.html(f"<div class='numbers' style='--ems: {ems:.0f}'>{''.join(map(_html, numbers))}</div>")


def _fitting(parts: Sequence[Table | str]) -> Sequence[Table | str]:
    """Where the smallest type is not enough, rows are named only in the first table that has them."""
    first = parts[0]
    if LETTER * sum(map(_letters, parts)) <= MOST_EMS or on_phone() or isinstance(first, str):
        return parts
    unnamed = [""] * len(first.cells)
    return [first] + [
        part._replace(cells=part.cells.set_axis(unnamed))
        if isinstance(part, Table) and part.cells.index.equals(first.cells.index)
        else part
        for part in parts[1:]
    ]


def _letters(part: Table | str) -> int:
    """How wide a table is, with its padding, so that the type can shrink until all of them fit."""
    if isinstance(part, str):
        return 4
    columns = [list(part.cells.index), *([*str(head).split("\n"), *cells] for head, cells in part.cells.items())]
    return 3 + max(len(part.title), sum(2 + max(map(len, column)) for column in columns))


def _html(part: Table | str) -> str:
    if isinstance(part, str):
        return f"<b>{escape(part)}</b>"
    rows = ["".join(f"<th>{escape(head)}</th>" for head in ["", *part.cells.columns])]
    for name, *cells in part.cells.itertuples():
        rows.append(f"<th>{escape(name)}</th>" + "".join(f"<td>{escape(cell)}</td>" for cell in cells))
    return f"<table><caption>{escape(part.title)}</caption><tr>{'</tr><tr>'.join(rows)}</tr></table>"
