"""What surrounds every screen: the visitor's pending change, messages and the sidebar."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from pages.shell import browser, link, reopening, sidebar
from pages.shell.navigation import screen
from pages.shell.text import plain
from pages.shell.visitor import current
from pages.shell.waiting import working
from pages.shell.widgets import forget_old_widgets
from pca_core.errors import DataError

HERE = Path(__file__).parent


def show(draw_screen: Callable[[], None], name: str) -> None:
    st.html(HERE / "style.css")
    visitor = current()
    if not visitor.ready:
        link.arrive(visitor)
    with working("Working…") as progress:
        visitor.settle(progress)
    forget_old_widgets()
    link.publish(visitor)
    browser.watch(visitor, slides=name in ("learn", "present"))
    if name != "present":
        st.logo(HERE / "logo.svg", icon_image=HERE / "icon.svg", size="large")
        sidebar.show(visitor)
    with st.container(key="messages"):
        if visitor.error:
            st.error(plain(visitor.error))
        if visitor.refused and name != "data":
            st.page_link(screen("data"), label="Change how that file is read", icon=":material/tune:")
        reopening.banner(visitor)
    try:
        draw_screen()
    except DataError as error:
        st.info(plain(str(error)))
