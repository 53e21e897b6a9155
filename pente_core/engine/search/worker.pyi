from collections.abc import Iterable
from typing import Self, final

from pente_core.engine.network.evaluation import Network
from pente_core.engine.search.hash_table import Table
from pente_core.rules import Board, Point

VECTOR_LEVEL: int
DEEPEST: int
LOGIT_SCORE: int
PROVED_SCORE: int
WIN_SCORE: int
SHORT_WIN: int

@final
class Signal:
    def set(self) -> None: ...

@final
class Worker:
    def __new__(cls, network: Network, table: Table, widest_vectors: int) -> Self: ...
    @property
    def nodes(self) -> int: ...
    def begin(
        self, board: Board, moves: Iterable[Point] | None, signal: Signal, nodes: int, seconds: float
    ) -> None: ...
    def help(self, first_depth: int) -> None: ...
    def lead(self, max_depth: int, promised_win: int, wanted_win: int) -> tuple[tuple[Point, ...], int, int, int]: ...
    def glance(self, board: Board) -> tuple[int, dict[Point, float]]: ...
