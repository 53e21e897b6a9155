"""The searches behind one piece of work, which give up as soon as it is cancelled."""

import contextlib
import threading
from concurrent.futures import CancelledError
from dataclasses import dataclass

from pente_core.engine.engine import BRIEF_NODES, Engine
from pente_core.engine.result import SearchResult
from pente_core.rules import Board, Point

# How often a long search looks whether it is cancelled.
_CANCEL_SECONDS = 0.01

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
    cancel: threading.Event

    def __call__(
        self, board: Board, nodes: int, lines: int = 1, moves: list[Point] | None = None
    ) -> tuple[SearchResult, ...]:
        if self.cancel.is_set():
            raise CancelledError
        if lines == 1 and nodes <= BRIEF_NODES:
            return (self.engine.search(board, nodes=nodes, moves=moves),)
        with self.engine.analysis(board, lines=lines, nodes=nodes, moves=moves) as analysis:
            while not self.cancel.is_set():
                with contextlib.suppress(TimeoutError):
                    return analysis.wait(_CANCEL_SECONDS)
        raise CancelledError
