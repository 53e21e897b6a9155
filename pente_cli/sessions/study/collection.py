"""A file of several games, as the study board uses it."""

from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from pente_core import Player
from pente_core.records import Record
from pente_core.study import Explorer


class Collection(NamedTuple):
    """`games` reads those with some numbers, in order. With a `player`, the explorer holds only that person's."""

    explorer: Explorer
    games: Callable[[Set[int]], Iterator[Record]]
    player: str | None = None

    def focus_in(self, record: Record) -> Player | None:
        return None if self.player is None else record.side_of(self.player)
