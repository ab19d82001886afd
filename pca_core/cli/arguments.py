"""The command line's grammar. Imports nothing heavy, so that `--help` is instant."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Mapping, Sequence
from pathlib import Path

from pca_core.recipe import MISSING_RULES, SCALINGS, SOLVERS


def parse(argv: Sequence[str]) -> Namespace:
    commands = {"fit": _fit_parser}
    if argv and argv[0] in commands:
        return commands[argv[0]]().parse_args(argv[1:], Namespace(command=argv[0]))
    return _serve_parser().parse_args(argv, Namespace(command="serve"))


def _serve_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "eigenlens",
        description="Explore a table with PCA in the browser.",
        epilog="other commands (each has its own --help):\n  eigenlens fit FILE    analyse a file in the terminal",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="open this file, served on loopback only")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _fit_parser() -> ArgumentParser:
    parser = ArgumentParser("eigenlens fit", description="Run a PCA on a file and print a summary.")
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV or other text, gzip, Excel or Parquet")

    recipe = parser.add_argument_group("analysis")
    recipe.add_argument("--scaling", choices=SCALINGS, default="standardize", metavar="S", help=_help(SCALINGS))
    recipe.add_argument("-k", type=_k, help="a count, or a share of the variance such as 0.95 (default: 80%%, 2 to 10)")
    recipe.add_argument("--solver", choices=SOLVERS, default="auto", metavar="S", help=_help(SOLVERS))
    recipe.add_argument("--missing", choices=MISSING_RULES, default="auto", metavar="RULE", help=_help(MISSING_RULES))
    recipe.add_argument("--exclude", action="append", default=[], metavar="NAME", help="leave a column out")
    recipe.add_argument("--include", action="append", default=[], metavar="NAME", help="make a column a variable")

    reading = parser.add_argument_group("reading")
    reading.add_argument("--missing-code", action="append", default=[], metavar="V", help="a value that means missing")
    reading.add_argument("--transpose", action="store_true", help="the samples are the file's columns")
    reading.add_argument("--metadata", type=Path, metavar="FILE", help="sample information, joined by row label")
    reading.add_argument("--encoding", metavar="E", help="for text that is not UTF-8, UTF-16 or Windows-1252")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print one JSON object instead of the summary")
    return parser


def _help(choices: Mapping[str, str]) -> str:
    return " ".join(f"{name}: {line}" for name, line in choices.items()).replace("%", "%%") + " (default: %(default)s)"


def _k(text: str) -> int | float:
    try:
        return int(text) if text.isdecimal() else float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a count nor a share such as 0.95") from None
