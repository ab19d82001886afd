"""Download buttons whose files are made only when they are pressed."""

from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from pages.shell.visitor import Visitor
from pca_core.export.bundle import Writer, files, in_memory
from pca_core.export.saved import save
from pca_core.samples import SAMPLES


def writers(visitor: Visitor) -> dict[str, Writer]:
    """They hold the present values, since a download is made outside the visit and cannot ask for them."""
    work, result = visitor.work, visitor.result
    saved = partial(
        save,
        result,
        work.source.content,
        options=work.options,
        view=work.view,
        scenes=work.scenes,
        sample=work.source.sample,
        sheet=(work.metadata.name, work.metadata.content) if work.metadata else None,
    )
    found = files(result, work.view, saved)
    if sample := SAMPLES.get(work.source.sample or ""):
        found[sample.file] = lambda sink: sink.write(sample.path.read_bytes())
    return found


def download(label: str, name: str, write: Writer, **look: Any) -> None:
    kind = {".csv": "text/csv", ".html": "text/html", ".json": "application/json", ".zip": "application/zip"}
    st.download_button(
        label,
        partial(in_memory, write),
        name,
        kind.get(PurePath(name).suffix, "application/octet-stream"),
        key=f"download {name}",
        on_click="ignore",
        icon=":material/download:",
        **look,
    )
