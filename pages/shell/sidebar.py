"""The three things that every analysis needs: data, scaling and k."""

import streamlit as st

from pages.shell import reopening
from pages.shell.text import plain
from pages.shell.visitor import Visitor
from pages.shell.widgets import bound, showing, upload
from pages.shell.work import Source
from pca_core.recipe import SCALINGS
from pca_core.samples import SAMPLES

OWN = "own"


def show(visitor: Visitor) -> None:
    with st.sidebar:
        _source(visitor)
        scaling_control(visitor)
        k_control(visitor)
        if sample := visitor.work.source.sample:
            st.caption(f":small[Data: {plain(SAMPLES[sample].credit)}]")


def scaling_control(visitor: Visitor) -> None:
    every_mode = "\n".join(f"- **{name}**: {line}" for name, line in SCALINGS.items())
    with st.container(gap="xsmall"):
        st.selectbox("Scaling", list(SCALINGS), help=every_mode, filter_mode=None, **bound("scaling"))
        st.caption(SCALINGS[visitor.recipe.scaling])


def k_control(visitor: Visitor) -> None:
    result, asked = visitor.result, visitor.recipe.k
    label = "Components (k)"
    about = "How many components to keep: a count, or the fewest that keep a share of the variance."
    with st.container(gap="xsmall"):
        if isinstance(asked, float):
            percent = showing("share", max(1, round(100 * asked)), lambda value: visitor.change(k=value / 100))
            st.slider(label, 1, 100, format="%d%%", help=about, **percent)
        else:
            count = showing("k", result.k, lambda value: visitor.change(k=value))
            st.number_input(label, 1, result.most_components, help=about, **count)
        by_share = showing("by share", isinstance(asked, float), lambda on: visitor.change(k=0.9 if on else result.k))
        st.toggle("By share of variance", **by_share)


def _source(visitor: Visitor) -> None:
    def take(source: Source) -> None:
        if not reopening.take(visitor, source):
            visitor.open(source)

    upload(
        "Your data",
        "upload",
        take,
        help="CSV or other text, gzip, Excel or Parquet, with one row per sample. "
        "It is held in this server's memory for your visit, and is never stored or sent on.",
    )
    own, sample = visitor.own, visitor.work.source.sample
    titles = ({OWN: own.source.name} if own else {}) | {key: f"Sample: {it.title}" for key, it in SAMPLES.items()}

    def switch(key: str) -> None:
        if key == OWN and own:
            visitor.restore(own)
        else:
            visitor.open(Source.of_sample(key))

    with st.container(gap="xsmall"):
        chosen = showing("source", sample or OWN, switch)
        st.selectbox("Showing", list(titles), format_func=titles.__getitem__, filter_mode=None, **chosen)
        if sample:
            st.caption(plain(SAMPLES[sample].notice))
