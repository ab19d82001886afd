"""Counts, shares and lists, as they are written in a sentence."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """'1 row', '2,500 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float, digits: int = 0) -> str:
    """A share that is never rounded to none or all unless it is so."""
    text, step = f"{share:.{digits}%}", 10.0 ** -(digits + 2)
    if 1e-12 < share < step / 2:
        return f"under {step:.{digits}%}"
    if 1 - step / 2 <= share < 1 - 1e-12:
        return f"over {1 - step:.{digits}%}"
    return text


def listed(names: Sequence[str], most: int = 3) -> str:
    """'a, b and c', or 'a, b, c and 17 more'."""
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def shortened(text: str, most: int = 28) -> str:
    """One line of at most `most` characters, cut in the middle, since names often differ only at the end."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 9]}…{text[-8:]}"


def as_written(cell: object) -> str:
    """A label or code as its file had it: 1001 for the float 1001.0."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def decimals(value: float, places: int = 2) -> str:
    """With a true minus sign, and none before zero."""
    return f"{round(value, places) + 0.0:.{places}f}".replace("-", "−")


def coefficient(r: float) -> str:
    """A correlation, with the places that it takes to show that it is not perfect."""
    return decimals(r, next((places for places in range(2, 7) if abs(round(r, places)) < 1), 2))


def number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, with an exponent only for the very large and small."""
    plain = 10 ** (digits - 1) <= abs(value) < 1e12
    grouping = "," if abs(value) >= 10_000 else ""  # four digits may be a year
    return (f"{value:{grouping}.0f}" if plain else f"{value + 0.0:.{digits}g}").replace("-", "−")
