"""How large a table may be. Whoever hosts the app changes a limit through its environment variable."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pca_core.errors import DataError, MemoryShortError

MEGABYTE = 1_000_000


class Limit(NamedTuple):
    variable: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        setting = os.environ.get(self.variable)
        try:
            return int(float(setting)) if setting else self.default
        except (ValueError, OverflowError):
            raise DataError(f"{self.variable} is {setting!r}. Set it to a number, such as {self.default}.") from None

    def check(self, amount: float, subject: str = "The table has") -> None:
        if amount > self.value:
            raise DataError(
                f"{subject} more than {self.value:,} {self.unit}, which is the limit. "
                f"Use a part of the data, or raise the limit with the environment variable {self.variable}."
            )


CELLS = Limit("EIGENLENS_MAX_CELLS", 1_000_000_000, "cells")
COLUMNS = Limit("EIGENLENS_MAX_COLUMNS", 1_000_000, "columns")
LINE = Limit("EIGENLENS_MAX_LINE_MB", 64, "MB")
UNPACKED = Limit("EIGENLENS_MAX_UNPACKED_MB", 8_000, "MB")
WORKBOOK = Limit("EIGENLENS_MAX_WORKBOOK_MB", 2_000, "MB")
WORKBOOK_CELLS = Limit("EIGENLENS_MAX_WORKBOOK_CELLS", 100_000_000, "cells")
MEMORY = Limit("EIGENLENS_MAX_MEMORY_MB", 10**9, "MB")
CGROUP = Path("/sys/fs/cgroup")
_CONTAINER_LIMITS = "memory.max", "memory/memory.limit_in_bytes"
"""Under cgroup v2 and v1."""


def check_shape(rows: float, columns: int) -> None:
    COLUMNS.check(columns)
    CELLS.check(rows * columns)


def check_memory(needed: float) -> None:
    """Decline work whose bytes are not free."""
    if needed > 10 * MEGABYTE and needed > (free := _free_memory()):
        raise MemoryShortError(
            f"The table needs about {needed / MEGABYTE:,.0f} MB of memory, and {max(free, 0) / MEGABYTE:,.0f} MB are "
            "free. Try again later, or use a part of the data or a machine with more memory."
        )


def _free_memory() -> int:
    """The least of what the machine, the container and the setting leave."""
    import psutil

    used = psutil.Process().memory_info().rss
    free = [psutil.virtual_memory().available, MEMORY.value * MEGABYTE - used]
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no such controller, or 'max'
            free.append(int((CGROUP / name).read_text()) - used)
    return int(min(free))
