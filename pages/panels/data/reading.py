"""How a file is read. Each control shows what was resolved, and changes only its own field of what was asked for."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.panels.remedies import Change
from pages.shell.text import plain
from pages.shell.widgets import showing
from pca_core.dataset import Dataset
from pca_core.options import ReadOptions
from pca_core.phrases import listed

SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces", "  ": "2 or more spaces"}
DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "mac-roman": "Mac Roman",
    "shift-jis": "Shift JIS",
    "gb18030": "GB 18030",
    "euc-kr": "EUC-KR",
}
DETECTED = ("separator", "decimal", "header_row", "encoding")


class Controls:
    """`dataset` is `None` for a file that could not be read at all."""

    def __init__(self, asked: ReadOptions, dataset: Dataset | None, change: Change) -> None:
        self.asked, self.dataset, self.change = asked, dataset, change
        self.resolved = dataset.options if dataset is not None else asked

    def layout(self) -> None:
        dataset = self.dataset
        kind = dataset.provenance.format if dataset is not None and dataset.provenance else None
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if kind in ("workbook", None):
                sheets = dataset.sheets if dataset is not None else ()
                self._choice("Sheet", "sheet", {name: name for name in sheets}, typed=not sheets)
            if kind in ("text", None):
                self._choice("Separator", "separator", SEPARATORS, typed=True)
            if kind != "parquet":
                self._choice("Decimal mark", "decimal", DECIMALS)
                about = "The line that holds the column names, counted from 1. Give 0 if there is none."
                row = self._field("header_row")
                st.number_input("Header row", 0, value=None, placeholder="Detect", help=about, width=130, **row)
            if kind in ("text", None):
                self._choice("Encoding", "encoding", ENCODINGS, typed=True)
            if any(getattr(self.asked, field) is not None for field in DETECTED):
                st.button("Detect again", on_click=lambda: self.change(**dict.fromkeys(DETECTED)))

    def turning(self) -> None:
        about = (
            "Turns the table, for files such as gene counts in which each column is a sample and each row a variable."
        )
        st.toggle("Samples are in columns", help=about, **self._field("transpose"))

    def missing_codes(self) -> None:
        codes = self.resolved.missing_codes
        st.multiselect(
            "Further values that mean missing",
            codes,
            placeholder="Type one, such as 99",
            help="Blanks and the usual spellings, such as NA, n/a, ?, - and #N/A, always count as missing.",
            accept_new_options=True,
            select_all=False,
            **showing("missing_codes", list(codes), lambda chosen: self.change(missing_codes=tuple(chosen))),
        )
        about = "A conventional code that is repeated far outside the other values counts as missing."
        st.toggle("Detect codes such as −999", help=about, **self._field("detect_missing_codes"))
        if self.dataset is not None and self.dataset.provenance and (found := self.dataset.provenance.missing_codes):
            st.caption(plain(f"Counted as missing: {listed([*dict.fromkeys(f'{code:g}' for code, _ in found)], 8)}."))

    def _field(self, field: str) -> dict[str, Any]:
        return showing(field, getattr(self.resolved, field), lambda value: self.change(**{field: value}))

    def _choice(self, label: str, field: str, titles: Mapping[str, str], typed: bool = False) -> None:
        value = getattr(self.resolved, field)
        st.selectbox(
            label,
            [*titles, *([] if value is None or value in titles else [value])],
            index=None if value is None else 0,
            format_func=lambda option: titles.get(option, option),
            placeholder="Detect",
            help="Choose one, or type another." if typed and titles else None,
            accept_new_options=typed,
            width=150,
            **self._field(field),
        )
