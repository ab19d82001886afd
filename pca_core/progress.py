"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with what is being done and the share of it that is finished."""


def silent(task: str, done: float) -> None:
    """The default listener."""
