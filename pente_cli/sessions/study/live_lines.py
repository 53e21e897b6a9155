"""The engine's best lines for the position in view."""

import threading
from collections.abc import Sequence

from pente_core import Board, Engine, LiveSearch, Point, SearchResult

_LINES = 3
# A screen that cannot be redrawn gets one short search, which is the same every time.
_STILL_NODES = 300_000
# A board that is left open should not keep a core busy for ever.
_LONGEST_SECONDS = 600
# A look at given moves ends soon, so that the search for the best ones has the processor.
_NODES_FOR_GIVEN_MOVES = 1_500_000


class LiveLines:
    def __init__(self, *, can_be_redrawn: bool) -> None:
        self._can_be_redrawn = can_be_redrawn
        self._engine: Engine | None = None
        self._question: tuple[Board, Sequence[Point] | None] | None = None
        self._search: LiveSearch | None = None
        self._updates: list[tuple[SearchResult, ...]] = []

    def of(self, board: Board, moves: Sequence[Point] | None = None) -> tuple[SearchResult, ...]:
        """The deepest lines so far: the best few, or one for each of `moves`. Another question starts a new search."""
        if (board, moves) != self._question:
            self.stop()
            self._question, self._updates = (board.copy(), moves), []
            if not board.outcome:
                self._start(board, moves)
        return self._updates[-1] if self._updates else ()

    def stop(self) -> None:
        if self._search:
            self._search.stop()
            self._search.wait()
        self._search = self._question = None

    def _start(self, board: Board, moves: Sequence[Point] | None) -> None:
        engine = self._engine = self._engine or Engine()
        lines = len(moves) if moves else _LINES
        if self._can_be_redrawn:
            nodes = _NODES_FOR_GIVEN_MOVES if moves else None
            self._search = engine.analysis(board, lines=lines, moves=moves, nodes=nodes, seconds=_LONGEST_SECONDS)
            threading.Thread(target=_collect, args=(self._search, self._updates), daemon=True).start()
        else:
            self._updates.append(engine.analysis(board, lines=lines, moves=moves, nodes=_STILL_NODES).wait())


def _collect(search: LiveSearch, updates: list[tuple[SearchResult, ...]]) -> None:
    for results in search:
        updates.append(results)
