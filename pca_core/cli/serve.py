"""`eigenlens [FILE]`: start the app."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from pca_core.errors import DataError

OPEN_FILE = "EIGENLENS_OPEN_FILE"
"""The environment variable through which the launcher names the file to open."""


def app_path() -> Path:
    """The wheel's copy of the app or, in a checkout, the original."""
    package = Path(__file__).resolve().parents[1]
    bundled = package / "_app" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"


def run(arguments: Namespace) -> None:
    # -P keeps the current directory off the import path, where a stray `pages` or `pandas.py` would win.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(app_path())]
    command += [f"--server.port={arguments.port}"] if arguments.port else []
    command += ["--server.headless=true"] if arguments.no_browser else []
    if arguments.file:
        if not arguments.file.is_file():
            raise DataError(f"There is no file at {arguments.file}. Check the path, or see `eigenlens --help`.")
        os.environ[OPEN_FILE] = str(arguments.file.resolve())
        command.append("--server.address=127.0.0.1")
    if os.name == "nt":  # exec on Windows returns to the prompt and leaves the server behind
        import subprocess

        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
