"""Charts for print: a preview on white, and the browser's own Plotly to save it."""

from pathlib import Path

import streamlit as st

from pages.shell.visitor import Visitor
from pages.shell.waiting import working
from pages.shell.widgets import remembered
from pca_core.export.charts import DPI, INK, PAPERS, Paper, chart_of_view, charts_of, on_paper
from pca_core.figures.cloud import POINT_BUDGET
from pca_core.figures.theme import CONFIG

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_BUTTONS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_STYLE = f"<style>.st-key-paper {{color: {INK}; box-shadow: 0 0 0 1px #8A8F9855; overflow-x: auto}}</style>"


def show(visitor: Visitor) -> None:
    result, view, charts = visitor.result, visitor.view, charts_of(visitor.result, visitor.view)
    with st.container(gap=None):
        st.subheader("Charts for a paper or a slide", anchor=False)
        st.markdown(
            "Axes, colours and labels are those of Explore. Zoom or turn the preview: it is saved as you see it."
        )
    with st.container(horizontal=True, gap="medium"):
        with st.container(width=210):
            chosen = remembered("export chart", chart_of_view(result, view), charts)
            name = st.radio("Chart", list(charts), format_func=lambda name: charts[name].title, **chosen)
            size = st.selectbox("Size", list(PAPERS), filter_mode=None, **remembered("export size", "Full width"))
            _buttons(name, PAPERS[size])
        canvas = PAPERS[size].canvas
        with working("Drawing…"):
            figure = visitor.cached("paper", (result, view, name, size), lambda: on_paper(name, result, view, canvas))
        st.html(_STYLE)
        with st.container(key="paper", width=canvas.width):
            st.plotly_chart(
                figure,
                key=f"chart-paper-{visitor.generation}",
                theme=None,
                width=canvas.width,
                height=canvas.height,
                alt=charts[name].title,
                config=CONFIG | {"displayModeBar": False, "plotGlPixelRatio": 4},
            )


def _buttons(name: str, paper: Paper) -> None:
    settings = {"name": name, "millimetres": paper.millimetres, "dpi": DPI, "width": paper.canvas.width}
    st.components.v2.component("eigenlens_pictures", js=_SCRIPT, css=_BUTTONS)(
        key="pictures", data=settings | {"height": paper.canvas.height}
    )
    vectors = (
        "A 3D scene is a bitmap in both formats, and may be coarser."
        if name == "scores-3d"
        else f"In the SVG, text and points are true vectors. Of more than {POINT_BUDGET:,} rows, a sample is drawn."
    )
    st.caption(f"{paper.millimetres} mm wide. The PNG has {DPI} dots per inch. {vectors}")
