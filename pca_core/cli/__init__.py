"""The `eigenlens` command."""

import os
import sys
from collections.abc import Sequence

from pca_core.cli.arguments import parse
from pca_core.errors import DataError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        if arguments.command == "fit":
            from pca_core.cli.fit import run
        else:
            from pca_core.cli.serve import run
        run(arguments)
        sys.stdout.flush()
    except DataError as error:
        print(f"eigenlens: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; Python would complain when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
