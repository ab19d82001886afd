"""Which character separates the cells, and columns aligned by spaces."""

import io
import re
from collections import Counter
from typing import NamedTuple

SPACES = (" ", "  ")
COMMENT_MARKS = ("#", "!", "%", "//", "@", "```")
_DECLARED = re.compile(rb'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_NUMBER = re.compile(r" *[-+−(<$€£]*\.?\d+(?:[., \xa0\u202f']\d{3}){0,4}(?:[.,]\d+)?(?:[eE][-+]?\d+)? ?[%)€]? *")
_GAP = re.compile(r"[ \t]{2,}|\t")


class _Trial(NamedTuple):
    """How well one separator splits the lines. Greater is better."""

    regular: bool
    digits: int
    """Characters that end up in cells that look like numbers."""
    agreement: float
    """The share of lines that have the usual width."""
    width: int


def detect_separator(head: bytes) -> str:
    if (declared := _DECLARED.match(head)) and declared[1].isascii():
        return declared[1].decode()
    lines = _sample(head)
    trials = {mark: _try(lines, mark) for mark in (",", "\t", ";", "|") if any(mark in line for line in lines)}
    mark = max(trials, key=lambda mark: trials[mark][:3], default=",")
    best = trials.get(mark, _Trial(False, 0, 0, 1))
    size = sum(len("".join(line.split())) for line in _starts(lines))
    if best.agreement == 1 and best.digits > size / 2:
        return mark
    spaced = {spaces: _try(lines, spaces) for spaces in SPACES}
    # Wide gaps may agree on more lines only because they leave several numbers in one cell.
    enough = max(trial.digits for trial in spaced.values()) / 3
    spaces = max(SPACES, key=lambda gap: (spaced[gap].regular, spaced[gap].digits >= enough, spaced[gap].agreement))
    other = spaced[spaces]
    if not best.regular:
        wins = other.digits >= best.digits
    elif other.agreement > best.agreement:
        # Decimal commas between spaces, or tabs doubled to line the columns up.
        too_wide = any(line.count("\t") >= best.width for line in lines)
        wins = other.digits > best.digits * 1.1 or (mark == "\t" and other.width == best.width and too_wide)
    else:
        wins = other.digits > max(1.5 * best.digits, size / 2)
    return spaces if other.regular and wins else mark


def _sample(head: bytes) -> list[str]:
    """Lines that may hold data, with each quoted cell made harmless."""
    lines: list[str] = []
    size = 0
    for raw in io.BytesIO(head):
        line = raw.decode()
        if not line.isspace() and not line.startswith(COMMENT_MARKS):
            lines.append(line)
            size += len(line)
        if len(lines) >= 1000 or (size > 100_000 and len(lines) >= 4):
            break
    text = "".join(lines) or head[:100_000].decode(errors="ignore")
    masked = _QUOTED.sub(lambda cell: "0" if _NUMBER.fullmatch(cell[0][1:-1][:40]) else "x", text)
    return masked.rstrip("\n").split("\n")


def _starts(lines: list[str]) -> list[str]:
    return [line[:300] for line in lines[:: -(len(lines) // 20 + 1)]]


def _split(line: str, separator: str) -> list[str]:
    if separator in SPACES:
        return line.split() if separator == " " else _GAP.split(line.strip())
    return line.split(separator)


def _try(lines: list[str], separator: str) -> _Trial:
    widths = Counter(
        len(_split(line, separator)) if separator in SPACES else line.count(separator) + 1 for line in lines
    )
    width = max(widths, key=lambda width: (widths[width] * min(width - 1, 3), width))
    cells = [cell for line in _starts(lines) for cell in _split(line, separator)]
    digits = sum(len(cell.strip()) for cell in cells if _NUMBER.fullmatch(cell)) if width > 1 else 0
    agreement = widths[width] / len(lines)
    return _Trial(width > 1 and agreement > 1 / 3, digits, agreement, width)


def tabbed(block: bytes, spaces: str) -> bytes:
    """Columns aligned by spaces as tab-separated ones. Spaces inside quotes stay."""
    pieces = block.split(b'"')
    outside = b'"'.join(pieces[::2]).replace(b"\t", spaces.encode()).replace(spaces.encode(), b"\t")
    outside = outside.replace(b"\t ", b"\t")
    while b"\t\t" in outside:
        outside = outside.replace(b"\t\t", b"\t")
    pieces[::2] = outside.replace(b"\t\n", b"\n").replace(b"\n\t", b"\n").lstrip(b"\t").split(b'"')
    return b'"'.join(pieces)
