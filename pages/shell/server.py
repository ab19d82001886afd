"""What happens once per server, outside any visit."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime import Runtime

from pca_core.threads import rest_idle_threads

SWEEP_SECONDS = 10


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = sys.maxsize  # or an upload above 1 MB would pass through a temporary file
    Thread(target=_warm_up, daemon=True).start()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


def apologise(_: Exception) -> bool:
    """In place of a traceback, which goes to the server's log."""
    st.error("Eigenlens could not draw this. Your data and choices are kept: change a setting or open another screen.")
    return True


def _warm_up() -> None:
    """Load the numerical libraries while the first browser is still loading the page."""
    rest_idle_threads()
    import_module("pages.shell.frame")
    if not Runtime.instance()._session_mgr.list_sessions():
        gc.freeze()  # spares every later collection a walk through the libraries


async def _sweep() -> None:
    """Give back the memory of visitors who have left, and of data that was replaced."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while True:
        await asyncio.sleep(min(SWEEP_SECONDS, max(1, st.get_option("server.disconnectedSessionTTL"))))
        # Streamlit drops an expired visit only when the next visitor leaves, and has no public way to do it sooner.
        sessions: Any = Runtime.instance()._session_mgr
        for _, visit in sessions._session_storage._cache.expire():
            # Emptied too, since Streamlit's message loop still refers to the last visit that it served.
            visit.session.session_state._new_widget_state.widget_metadata.clear()
            visit.session.session_state.clear()
        gc.collect()
        if trim:
            trim(0)
