"""The address bar. For a sample it holds the view; for a visitor's own file, only that there is one."""

import json
import os
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import streamlit as st

from pages.shell.visitor import FIRST_SAMPLE, Visitor
from pages.shell.work import Source, Work
from pca_core.cli.serve import OPEN_FILE
from pca_core.errors import DataError
from pca_core.options import ReadOptions
from pca_core.plain import from_plain, to_plain
from pca_core.recipe import Recipe
from pca_core.samples import SAMPLES
from pca_core.view import View

SAMPLE, OWN_FILE = "sample", "own-file"
_WORDS = {"colour", "shape"}
"""Fields whose text might be mistaken for JSON."""
_MANAGED = {SAMPLE, OWN_FILE} | {field.name for kind in (ReadOptions, Recipe, View) for field in fields(kind)}


def arrive(visitor: Visitor) -> None:
    """Propose the first work of a visit: what the link holds, or the file named at launch."""
    query = st.query_params
    if SAMPLE in query:
        try:
            visitor.restore(_linked_work())
        except DataError as error:
            visitor.error = f"This link cannot be opened. {error} You are looking at the first sample."
    elif (path := os.environ.get(OPEN_FILE)) and st.get_option("server.address") == "127.0.0.1":
        visitor.open(Source(Path(path).name, Path(path)))
    elif OWN_FILE in query:
        visitor.error = (
            "Your file is no longer here: it is kept only while its page stays open, and this page was reloaded. "
            "You are looking at a sample. Upload your file again."
        )


def publish(visitor: Visitor) -> None:
    work, query = visitor.work, st.query_params
    if work.public and (sample := work.source.sample):
        choices = {name: value for part in (work.options, work.recipe, work.view) for name, value in _changes(part)}
        wanted = {SAMPLE: sample, **choices} if choices or sample != FIRST_SAMPLE else {}
    else:
        wanted = {OWN_FILE: "1"}
    wanted |= {name: value for name, value in query.items() if name not in _MANAGED}
    if wanted != query.to_dict():
        query.from_dict(wanted)


def _changes(part: object) -> list[tuple[str, str]]:
    return [
        (name, value if isinstance(value, str) else json.dumps(value, separators=(",", ":")))
        for name, value in to_plain(part, changes_only=True).items()
    ]


def _linked_work() -> Work:
    key = st.query_params[SAMPLE]
    if key not in SAMPLES:
        raise DataError("It names no sample that Eigenlens has.")
    options, recipe, view = (_given(kind) for kind in (ReadOptions, Recipe, View))
    return Work(Source.of_sample(key), options, recipe=recipe, view=view)


def _given(kind: Any) -> Any:
    given = {field.name: st.query_params[field.name] for field in fields(kind) if field.name in st.query_params}
    for name in given.keys() - _WORDS:
        with suppress(ValueError, RecursionError):
            given[name] = json.loads(given[name])
    return from_plain(kind, given)
