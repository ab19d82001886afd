"""What reading has to tell, collected as it goes."""

from dataclasses import dataclass, field, replace
from typing import Any

from pca_core.dataset import Offer
from pca_core.options import ReadOptions
from pca_core.phrases import listed, shortened


@dataclass
class Notes:
    requested: ReadOptions
    notices: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    join_notices: list[str] = field(default_factory=list)

    def say(self, text: str) -> None:
        self.notices.append(text)

    def say_of_join(self, text: str) -> None:
        self.say(text)
        self.join_notices.append(text)

    def offer(self, text: str, action: str, **change: Any) -> None:
        self.say(text)
        self.offers.append(Offer(text, action, replace(self.requested, **change)))


def quoted(text: str) -> str:
    return f"'{shortened(text, 40)}'"


def named(names: list[str], most: int = 3) -> str:
    return listed([*map(quoted, names[:most]), *names[most:]], most)


def numbered(rows: list[int]) -> str:
    """'row 4', 'rows 4 and 9': positions from 0 as a spreadsheet shows them."""
    return f"{'row' if len(rows) == 1 else 'rows'} {listed([str(row + 1) for row in rows])}"
