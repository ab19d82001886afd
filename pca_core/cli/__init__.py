"""The `eigenlens` command."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pca_core.cli.arguments import parse
from pca_core.cli.terminal import tell
from pca_core.errors import DataError
from pca_core.threads import rest_idle_threads


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        rest_idle_threads()
        # Collecting garbage among the libraries' own objects, on the way in and out, is a quarter of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    arguments = parse(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a column name may lie outside the terminal's character set
    try:
        import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except DataError as error:
        tell(str(error))
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _discard_output()
    except OSError as error:
        if error.filename is None:
            _discard_output()
        tell(f"Cannot use {error.filename or 'standard output'} ({error.strerror}). Choose another place.")
        return 2
    except MemoryError:
        tell("The analysis does not fit in memory. Use a part of the data.")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _discard_output() -> None:
    """Python flushes standard output on exit, and would complain of the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
