"""How large a table may be. Whoever hosts the app changes a limit through its environment variable."""

import os
from typing import NamedTuple

from pca_core.errors import DataError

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


def check_shape(rows: float, columns: int) -> None:
    COLUMNS.check(columns)
    CELLS.check(rows * columns)


def check_memory(needed: float) -> None:
    """Decline work whose bytes the machine does not have free."""
    if needed < 100 * MEGABYTE:
        return
    import psutil

    free = psutil.virtual_memory().available
    if needed > free:
        raise DataError(
            f"The table needs about {needed / MEGABYTE:,.0f} MB of memory, and {free / MEGABYTE:,.0f} MB are free. "
            "Use a part of the data, or a machine with more memory."
        )
