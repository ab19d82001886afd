"""Tables by variable, as the tabs share them."""

import pandas as pd
import streamlit as st

MOST_ROWS = 50_000
ABOVE = 235
"""Pixels of the window above a tab's chart."""


def on_show(table: pd.DataFrame, numbers: range) -> pd.DataFrame:
    return table.iloc[:, numbers.start - 1 : numbers.stop - 1]


def sortable(table: pd.DataFrame, what: str) -> None:
    style = "%.3f" if 0.05 <= table.abs().max().max() < 1e5 else "%.3g"
    st.dataframe(
        table.head(MOST_ROWS).rename_axis("Variable"),
        height=480 if len(table) > 13 else "content",
        column_config={name: st.column_config.NumberColumn(format=style) for name in table.columns},
        placeholder="",
        alt=what,
    )
    some = f" The first {MOST_ROWS:,} of {len(table):,} variables." if len(table) > MOST_ROWS else ""
    st.caption(f"{what}. Click a heading to sort.{some}")
