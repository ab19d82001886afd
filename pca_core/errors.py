"""The one exception that bad input raises."""


class DataError(ValueError):
    """Input that cannot be analysed. The message gives the cause, then the remedy."""
