"""A second file on the existing axes."""

import streamlit as st

from pages.panels.wording import DISTANCE_TITLES, bullets, same_columns
from pages.shell.charts import chart, filling
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import remembered, upload
from pages.shell.window import fitted
from pages.shell.work import Source
from pca_core.analysis.new_rows import Placed, flagging_limits, heavy_tail_caution, ignored_columns, place
from pca_core.analysis.outliers import Limits
from pca_core.analysis.second_file import precedent, read_like
from pca_core.dataset import Dataset
from pca_core.errors import DataError
from pca_core.export.spreadsheet import csv_bytes
from pca_core.figures.distances import distances
from pca_core.figures.newcomers import new_rows_on_axes
from pca_core.figures.theme import Canvas
from pca_core.phrases import counted, listed, shortened

FILE, PLACED, SHEET, ALPHA = "new rows", "placed rows", "new rows sheet", "new rows alpha"
ALPHAS = (0.05, 0.01, 0.001)
ABOVE = 330
PANEL = Canvas(width=420, height=400)
SHOWN_ROWS = 1000
SHOWN_COMPONENTS = 10


def show(visitor: Visitor) -> None:
    result, source = visitor.result, visitor.notes.get(FILE)
    if source is None:
        _invitation(visitor)
        return
    headline, controls = st.container(gap=None), st.container(horizontal=True, vertical_alignment="center")
    with controls:
        st.markdown(f"**{plain(shortened(source.name, 40))}**", width="content")
        st.button("Remove", icon=":material/close:", on_click=_remove, args=(visitor,))
    try:
        with working("Placing the new rows…"):
            dataset = _read(visitor, source)
            if len(dataset.sheets) > 1:
                sheet = remembered(SHEET, dataset.options.sheet, dataset.sheets)
                controls.selectbox("Sheet", dataset.sheets, label_visibility="collapsed", width=160, **sheet)
            placed = visitor.cached(PLACED, (dataset, result), lambda: place(result.model, dataset))
    except DataError as error:
        headline.error(plain(str(error)))
        _uploader(visitor, "Try another file")
        return
    with controls:
        limits, caution = _limits(visitor)
        st.download_button(
            "Scores, T² and Q",
            lambda: csv_bytes(placed.table(limits)),
            "new_rows.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
        _notes(placed)
    with headline:
        st.subheader(placed.headline(limits), anchor=False)
        if caution:
            st.caption(caution)
        for problem in placed.problems:
            st.markdown(f":orange[{plain(problem)}]")
    if placed.usable.any():
        _charts(visitor, placed, limits)
        _table(placed, limits)


def _invitation(visitor: Visitor) -> None:
    inputs = visitor.result.model.preparation.inputs
    with st.container(gap=None):
        st.subheader("See new rows on the existing axes", anchor=False)
        st.markdown(
            f"Give a second file with {same_columns(inputs)}. "
            "Its rows are prepared as the fitted ones were, and the analysis does not move."
        )
    _uploader(visitor, "New rows")


def _uploader(visitor: Visitor, label: str) -> None:
    upload(label, "new rows upload", lambda source: visitor.notes.update({FILE: source, SHEET: None}), width=520)


def _remove(visitor: Visitor) -> None:
    visitor.notes.pop(FILE, None)
    for stage in FILE, PLACED:
        visitor.cached(stage, None, lambda: None)  # frees the rows


def _read(visitor: Visitor, source: Source) -> Dataset:
    first, sheet = precedent(visitor.result), visitor.notes[SHEET]
    return visitor.cached(FILE, (source, sheet, first), lambda: read_like(first, source.content, source.name, sheet))


def _limits(visitor: Visitor) -> tuple[Limits, str | None]:
    result = visitor.result
    alpha = st.selectbox(
        "False alarms",
        ALPHAS,
        format_func=lambda share: f"False alarms (α): {100 * share:g}%",
        label_visibility="collapsed",
        filter_mode=None,
        width=220,
        **remembered(ALPHA, 0.01),
    )

    def compute() -> tuple[Limits, str | None]:
        limits = flagging_limits(result, alpha)
        return limits, heavy_tail_caution(result, limits, alpha)

    with working("Setting the limits…"):
        return visitor.cached(ALPHA, (result.decomposition, result.k, alpha), compute)


def _notes(placed: Placed) -> None:
    notices = list(placed.dataset.notices)
    if ignored := ignored_columns(placed):
        notices.append(f"Not in the analysis, so not used: {listed(ignored, 5)}.")
    if notices:
        with st.popover(counted(len(notices), "note"), type="tertiary"):
            st.markdown(bullets(notices))


def _charts(visitor: Visitor, placed: Placed, limits: Limits) -> None:
    left, right = st.columns([4, 3], gap="medium")
    with left, st.container(gap=None):
        st.markdown("**Scores** :gray[· the fitted rows are faded]", help="The axes and colours are those of Explore.")
        with filling("new-rows", ABOVE):
            chart(
                new_rows_on_axes(visitor.result, placed, limits, visitor.view),
                "new-rows",
                "New rows on the fitted axes",
            )
    with right, st.container(gap=None):
        remark = "no Q at full rank" if limits.q is None else "limits for unseen rows"
        st.markdown(
            f"**Are they like the fitted rows?** :gray[· {remark}]",
            help="A large T² means an extreme row of the familiar kind. A large Q means a pattern that the k "
            "components do not have. α is the share of ordinary new rows that may cross a limit; "
            "each limit gets half of it. The limits are wider than those on Checks, because a new row had no pull "
            "on the components, and so lies farther from them than a fitted one.",
        )
        with filling("new-distances", ABOVE):
            chart(distances(placed.t2, placed.q, placed.names, limits, fitted(PANEL)), "new-distances", "T² against Q")


def _table(placed: Placed, limits: Limits) -> None:
    table = placed.table(limits).iloc[placed.farthest_first(limits)[:SHOWN_ROWS]]
    some = f" :gray[· {len(table):,} of {len(placed.dataset):,}]" if len(table) < len(placed.dataset) else ""
    st.markdown(f"**The new rows, farthest first**{some}")
    scores = table.columns[: min(placed.model.k, SHOWN_COMPONENTS)]
    shown = table[[*DISTANCE_TITLES, *scores]].rename(columns=DISTANCE_TITLES)
    numbers = dict.fromkeys(shown.select_dtypes(float).columns, st.column_config.NumberColumn(format="%.4g"))
    st.dataframe(shown.rename_axis("Row"), column_config=numbers)
