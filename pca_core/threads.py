"""A setting for the programs that own their process: the app and the command."""

import os


def rest_idle_threads() -> None:
    """Idle BLAS threads spin by default, taking a core from the parser or a browser. Call before importing NumPy."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
