"""The searches behind one piece of work, which give up as soon as it is cancelled."""

import threading
from dataclasses import dataclass

from pente_core.engine.engine import Engine
from pente_core.engine.result import SearchResult
from pente_core.rules import Board, Point

_thread_data = threading.local()


def small_engine() -> Engine:
    """Making an engine costs more than a short search, so each thread keeps one. It comes with nothing remembered."""
    if not hasattr(_thread_data, "engine"):
        _thread_data.engine = Engine(hash_mb=1)
    engine: Engine = _thread_data.engine
    engine.clear()
    return engine


@dataclass(frozen=True)
class Thinker:
    engine: Engine
    cancel: threading.Event | None

    def __call__(
        self, board: Board, nodes: int, lines: int = 1, moves: list[Point] | None = None
    ) -> tuple[SearchResult, ...]:
        if lines == 1:
            return (self.engine.search(board, nodes=nodes, moves=moves, cancel=self.cancel),)
        with self.engine.analysis(board, lines=lines, nodes=nodes, moves=moves, cancel=self.cancel) as analysis:
            return analysis.wait()
