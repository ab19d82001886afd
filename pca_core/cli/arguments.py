"""The command line's grammar. Imports nothing heavy, so that `--help` is instant."""

import math
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from pca_core.errors import DataError
from pca_core.recipe import MISSING_RULES, SCALINGS, SOLVERS, TRANSFORMS, Transform
from pca_core.version import RELEASE

_SETTINGS = {"log": ("base", "offset"), "top": ("count",), "savgol": ("window", "order", "derivative")}
_TRANSFORMS = {
    "cpm": "Counts per million.",
    "log": "log(x + offset). Default: log:base=2,offset=1. The base may be e.",
    "snv": "Standard normal variate: centres and scales each row.",
    "savgol": "Savitzky-Golay filter. Default: savgol:window=11,order=2,derivative=0.",
    "top": "Keeps the most variable columns. Default: top:count=500.",
}
_COMMANDS = """other commands (each has its own --help):
  eigenlens fit FILE                    analyse a file, and write the results with --out
  eigenlens project ANALYSIS.json FILE  place new rows on a saved analysis"""
_EXAMPLES = """examples:
  eigenlens fit wine.csv -k 3 --out results
  eigenlens fit counts.csv --transpose --metadata samples.csv --scaling center \\
      --transform cpm --transform log --transform top:1000"""


class _Parser(ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str, epilog: str) -> None:
        super().__init__(prog, f"{prog} {usage}", description, epilog, formatter_class=RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"eigenlens: {message}. See `{self.prog} --help`.\n")


def parse(argv: Sequence[str]) -> Namespace:
    commands = {"fit": _fit_parser, "project": _project_parser}
    if argv and argv[0] in commands:
        return commands[argv[0]]().parse_args(argv[1:], Namespace(command=argv[0]))
    return _serve_parser().parse_args(argv, Namespace(command="serve"))


def _serve_parser() -> ArgumentParser:
    parser = _Parser("eigenlens", "[FILE] [options]", "Explore a table with PCA in the browser.", _COMMANDS)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="open this file, served on loopback only")
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=f"eigenlens {RELEASE}", help="show the version and exit")
    return parser


def _fit_parser() -> ArgumentParser:
    lists = {"scalings": SCALINGS, "missing-value rules": MISSING_RULES, "transforms": _TRANSFORMS, "solvers": SOLVERS}
    epilog = "\n\n".join([*(_explained(title, choices) for title, choices in lists.items()), _EXAMPLES])
    parser = _Parser("eigenlens fit", "FILE [options]", "Run a PCA on a file and print a summary.", epilog)
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV or other text, gzip, Excel or Parquet")
    many: dict[str, Any] = {"action": "append", "default": []}

    add = parser.add_argument_group("analysis").add_argument
    add("--scaling", choices=SCALINGS, default="standardize", metavar="S", help="see below (default: %(default)s)")
    add("-k", type=_k, help="a count, or a share of the variance such as 0.95 (default: 80%%, 2 to 10)")
    add("--missing", choices=MISSING_RULES, default="auto", metavar="RULE", help="see below (default: %(default)s)")
    add("--transform", dest="transforms", type=_transform, metavar="T", help="see below; repeat, in order", **many)
    add("--solver", choices=SOLVERS, default="auto", metavar="S", help="see below (default: %(default)s)")
    add("--flip", dest="flips", type=_component, metavar="N", help="reverse a component's sign; repeatable", **many)

    add = parser.add_argument_group("columns and rows (repeat a flag for more names)").add_argument
    add("--exclude", metavar="NAME", help="leave a column out; with --transpose, a row or a column", **many)
    add("--include", metavar="NAME", help="use a column that would be set aside", **many)
    add("--group", metavar="NAME", help="use a column to colour the rows, not as a variable", **many)
    add("--label", metavar="NAME", help="the column that names the rows")
    add("--exclude-row", metavar="ROW", help="leave a row out of the fit: its label, or its number from 1", **many)
    _add_reading(parser, "reading (default: worked out from the file)")

    add = parser.add_argument_group("output").add_argument
    add("--out", type=Path, metavar="DIR", help="write tables, workbook, report, analysis.json and reproduce.py here")
    add("--json", action="store_true", help="print one JSON object instead of the summary")
    add("-q", "--quiet", action="store_true", help="show no progress")
    return parser


def _project_parser() -> ArgumentParser:
    about = "Print the scores of new rows on a saved analysis, as CSV. Columns match by name."
    example = "example:\n  eigenlens project results/analysis.json new.csv --outliers > scores.csv"
    parser = _Parser("eigenlens project", "ANALYSIS.json FILE [options]", about, example)
    parser.add_argument("analysis", type=Path, metavar="ANALYSIS.json", help="from `fit --out` or the Export screen")
    parser.add_argument("file", type=Path, metavar="FILE", help="the new rows")
    _add_reading(parser, "reading (default: the saved transposition and missing codes; the rest from the file)")
    add = parser.add_argument_group("output").add_argument
    add("--outliers", action="store_true", help="add T2, Q and whether each is beyond its limit")
    add("--alpha", type=float, metavar="A", help="the limits' false-alarm rate: 0.05, 0.01 (default) or 0.001")
    add("-q", "--quiet", action="store_true", help="show no progress and no notes on reading")
    return parser


def _add_reading(parser: ArgumentParser, title: str) -> None:
    """Each flag's `dest` is a field of `ReadOptions`, and `None` unless it is given."""
    add = parser.add_argument_group(title).add_argument
    on: dict[str, Any] = {"action": "store_const", "const": True}
    off: dict[str, Any] = {"action": "store_const", "const": False}
    add("--sheet", metavar="NAME", help="a workbook's sheet")
    add("--encoding", metavar="E", help="for text that is not UTF-8, UTF-16 or Windows-1252")
    add("--separator", metavar="C", help=r"one character; \t for tabs, ' ' for runs of spaces")
    add("--decimal", choices=(".", ","), metavar="MARK", help="'.' or ','")
    add("--header-row", type=int, metavar="N", help="the line with the column names, from 1; 0 for none")
    add("--missing-code", dest="missing_codes", action="append", metavar="V", help="a value that means missing")
    add("--no-code-detection", dest="detect_missing_codes", help="keep values such as -999 as data", **off)
    add("--keep-summary-rows", help="keep rows such as Total at the foot", **on)
    add("--transpose", help="the samples are the file's columns", **on)
    add("--metadata", type=Path, metavar="FILE", help="sample information, joined by row label")
    add("--keep-unlisted", help="with --transpose, keep samples that --metadata does not list", **on)


def _explained(title: str, choices: Mapping[str, str]) -> str:
    lines = (textwrap.fill(f"  {name:<13}{line}", 79, subsequent_indent=" " * 15) for name, line in choices.items())
    return "\n".join([f"{title}:", *lines])


def _k(text: str) -> int | float:
    try:
        return int(text) if text.isdecimal() else float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a count nor a share such as 0.95") from None


def _component(text: str) -> int:
    number = text.upper().removeprefix("PC")
    if not number.isdecimal() or int(number) < 1:
        raise ArgumentTypeError(f"{text!r} is no component; count them from 1")
    return int(number)


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise ArgumentTypeError(f"{text!r} is no port; choose one from 1 to 65535")
    return int(text)


def _transform(text: str) -> Transform:
    """'log', 'log:base=10,offset=0' or, with the settings in their order, 'log:10,0'."""
    kind, _, given = text.partition(":")
    if kind not in TRANSFORMS:
        raise ArgumentTypeError(f"there is no transform called {kind!r}; choose one of {', '.join(TRANSFORMS)}")
    known = _SETTINGS.get(kind, ())
    settings: dict[str, Any] = {}
    try:
        for at, setting in enumerate(given.split(",") if given else ()):
            name, _, value = setting.rpartition("=")
            name = known[known.index(name) if name else at]
            settings[name] = int(value) if kind != "log" else math.e if value == "e" else float(value)
        return Transform(kind, **settings)
    except DataError as error:
        raise ArgumentTypeError(str(error).rstrip(".")) from None
    except (ValueError, IndexError):
        takes = f"numbers for {', '.join(known)}" if known else "no settings"
        raise ArgumentTypeError(f"cannot read {text!r}: {kind} takes {takes}") from None
