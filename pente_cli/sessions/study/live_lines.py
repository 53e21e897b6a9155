"""The engine's best lines for the position in view."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from pente_core import Board, Engine, LiveSearch, Point, SearchResult

_LINES = 3
# A screen that cannot be redrawn gets one short search, which is the same every time.
_STILL_NODES = 300_000
# A board that is left open should not keep a core busy for ever.
_LONGEST_SECONDS = 600
# A look at given moves ends soon, so that the search for the best ones has the processor.
_NODES_FOR_GIVEN_MOVES = 1_500_000


class _Question(NamedTuple):
    board: Board
    moves: Sequence[Point] | None
    lines: int
    nodes: int | None


class LiveLines:
    """It gives the deepest lines so far. Another question starts another search."""

    def __init__(self, *, can_be_redrawn: bool) -> None:
        self._can_be_redrawn = can_be_redrawn
        self._engine: Engine | None = None
        self._question: _Question | None = None
        self._search: LiveSearch | None = None
        self._updates: list[tuple[SearchResult, ...]] = []

    def best(self, board: Board, prefer: Sequence[Point]) -> tuple[SearchResult, ...]:
        """A move in `prefer` is named in place of its mirror images, since the engine keeps the first that it gets."""
        moves = sorted(board.legal_moves(), key=lambda move: move not in prefer) if prefer and list(board) else None
        return self._answer(_Question(board, moves, _LINES, None))

    def of_each(self, board: Board, moves: Sequence[Point]) -> tuple[SearchResult, ...]:
        return self._answer(_Question(board, moves, len(moves), _NODES_FOR_GIVEN_MOVES))

    def stop(self) -> None:
        if self._search:
            self._search.stop()
            self._search.wait()
        self._search = self._question = None

    def _answer(self, question: _Question) -> tuple[SearchResult, ...]:
        if question != self._question:
            self.stop()
            self._question, self._updates = question, []
            if not question.board.outcome:
                self._start(*question)
        return self._updates[-1] if self._updates else ()

    def _start(self, board: Board, moves: Sequence[Point] | None, lines: int, nodes: int | None) -> None:
        engine = self._engine = self._engine or Engine()
        if self._can_be_redrawn:
            self._search = engine.analysis(board, lines=lines, moves=moves, nodes=nodes, seconds=_LONGEST_SECONDS)
            threading.Thread(target=_collect, args=(self._search, self._updates), daemon=True).start()
        else:
            self._updates.append(engine.analysis(board, lines=lines, moves=moves, nodes=_STILL_NODES).wait())


def _collect(search: LiveSearch, updates: list[tuple[SearchResult, ...]]) -> None:
    for results in search:
        updates.append(results)
