"""The report, the tables, the script and the methods paragraph."""

from functools import partial

import streamlit as st

from pages.panels.export.buttons import download, writers
from pages.shell.visitor import Visitor
from pca_core.export.bundle import Writer, write_zip
from pca_core.export.methods import methods
from pca_core.export.tables import Sheet, sheets
from pca_core.export.workbook import too_large
from pca_core.phrases import listed
from pca_core.samples import SAMPLES


def show(visitor: Visitor) -> None:
    files, tables = writers(visitor), sheets(visitor.result, visitor.view)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.subheader("Take the analysis with you", anchor=False)
            st.markdown("Each file is made when you ask for it, with the choices that you have made so far.")
        download("Everything as a zip", "eigenlens.zip", partial(write_zip, files))
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(border=True):
            about = "Findings, interactive charts, checks and methods, in one file that opens offline."
            _row("Report", about, "HTML", "report.html", files, primary=True)
        with st.container(border=True):
            about = "Recomputes the scores from your file with NumPy, pandas, SciPy and scikit-learn."
            _row("Python script", about, "Script", "reproduce.py", files)
            if sample := visitor.work.source.sample:
                _row("The sample's file", "For the script to read.", "Data", SAMPLES[sample].file, files)
        with st.container(border=True, gap="xsmall"):
            st.markdown("**Methods** :gray[· to copy into a paper]")
            st.code(methods(visitor.result, visitor.view), language=None, wrap_lines=True)
    with right, st.container(border=True):
        _tables(tables, files)


def _tables(tables: dict[str, Sheet], files: dict[str, Writer]) -> None:
    large = [sheet.title.lower() for sheet in tables.values() if too_large(sheet)]
    about = f"The tables below, except {listed(large, 6)}: too large, so use CSV." if large else "Every table below."
    _row("Workbook", about, "Excel", "results.xlsx", files)
    for name, sheet in tables.items():
        size = f" :gray[· {sheet.shape[0]:,} × {sheet.shape[1]:,}]"
        _row(sheet.title, sheet.about, "CSV", f"{name}.csv", files, size)


def _row(
    title: str, about: str, label: str, name: str, files: dict[str, Writer], size: str = "", primary: bool = False
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            st.markdown(f"**{title}**{size}")
            st.caption(about)
        download(label, name, files[name], type="primary" if primary else "secondary", width=110)
