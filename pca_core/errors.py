"""What bad input raises."""


class DataError(ValueError):
    """Input that cannot be analysed. The message gives the cause, then the remedy."""


class MemoryShortError(DataError):
    """The input may be fine, but there is no room for it now."""
