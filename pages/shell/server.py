"""What happens once per server, outside any visit."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread

import streamlit as st


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    """Load the numerical libraries while the first browser is still loading the page."""
    Thread(target=import_module, args=["pages.shell.frame"], daemon=True).start()
    yield


def apologise(_: Exception) -> bool:
    """In place of a traceback, which goes to the server's log."""
    st.error("Eigenlens could not draw this. Your data and choices are kept: change a setting or open another screen.")
    return True
