"""Imports point one way, as docs/architecture.md says."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "version threads errors phrases progress blocks limits options recipe view plain dataset frames samples",
    "reading preparing solving",
    "model decomposition",
    "result",
    "fitting",
    "analysis",
    "figures",
    "export",
    "cli",
]
LAYER = {part: level for level, parts in enumerate(LAYERS) for part in parts.split()}


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.relative_to(ROOT), alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path.relative_to(ROOT), f"{node.module}.{alias.name}") for alias in node.names)


def test_no_layer_imports_from_one_above_it():
    upward = [
        (str(path), name)
        for path, name in imports("pca_core")
        if name.startswith("pca_core.") and path != Path("pca_core/__init__.py")
        if LAYER[name.split(".")[1]] > LAYER[path.parts[1].removesuffix(".py")]
    ]
    assert not upward


@pytest.mark.parametrize(
    ("library", "home"),
    [("streamlit", "pages"), ("pages", "pages"), ("polars", "pca_core/reading"), ("benchmarks", "benchmarks")],
)
def test_a_library_stays_in_its_home(library, home):
    users = {
        path for folder in ("pca_core", "pages") for path, name in imports(folder) if name.split(".")[0] == library
    }
    assert all(path.is_relative_to(home) for path in users)


def test_the_shell_knows_nothing_of_single_screens():
    assert not [(str(path), name) for path, name in imports("pages/shell") if name.startswith("pages.panels")]


def test_the_first_picture_needs_no_slow_import():
    script = "import sys; from tests.pages.driving import start; start(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True, text=True)
    assert "pca_core.figures.plane" in loaded.stdout.split()
    assert not {"sklearn", "scipy"} & set(loaded.stdout.split())
