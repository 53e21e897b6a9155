"""The engine's best lines for the position in view."""

import threading

from pente_core import Board, Engine, LiveSearch, SearchResult

_LINES = 3
# A screen that cannot be redrawn gets one short search, which is the same every time.
_STILL_NODES = 300_000
# A board that is left open should not keep a core busy for ever.
_LONGEST_SECONDS = 600


class LiveLines:
    def __init__(self, *, can_be_redrawn: bool) -> None:
        self._engine, self._can_be_redrawn = Engine(), can_be_redrawn
        self._board: Board | None = None
        self._search: LiveSearch | None = None
        self._updates: list[tuple[SearchResult, ...]] = []

    def of(self, board: Board) -> tuple[SearchResult, ...]:
        """The deepest lines so far. Another board starts another search."""
        if board != self._board:
            self.stop()
            self._board, self._updates = board.copy(), []
            if board.outcome:
                return ()
            if self._can_be_redrawn:
                self._search = self._engine.analysis(board, lines=_LINES, seconds=_LONGEST_SECONDS)
                threading.Thread(target=_collect, args=(self._search, self._updates), daemon=True).start()
            else:
                self._updates.append(self._engine.analysis(board, lines=_LINES, nodes=_STILL_NODES).wait())
        return self._updates[-1] if self._updates else ()

    def stop(self) -> None:
        if self._search:
            self._search.stop()
            self._search.wait()
        self._search = self._board = None


def _collect(search: LiveSearch, updates: list[tuple[SearchResult, ...]]) -> None:
    for results in search:
        updates.append(results)
