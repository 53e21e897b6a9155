"""The leaf solver's last resort.

The finder may have won a position by a plan that it had just learned elsewhere. Without that plan the solver can miss
the win, about once in millions of positions, and the whole engine then looks for one.
"""

import threading
from concurrent.futures import CancelledError

from pente_core.engine import Engine
from pente_core.engine.thinking import Thinker
from pente_core.rules import Board, Point

# The nodes of each try, and the score that makes the next one worth it.
_TRIES = ((200_000, 500), (1_000_000, 1_500), (5_000_000, 2_000), (30_000_000, 0))
_HASH_MB = 8


def fallback_search(cancel: threading.Event, board: Board, max_moves: int) -> tuple[Point, int] | None:
    """A proved win of at most `max_moves` and its length, or None."""
    think = Thinker(Engine(hash_mb=_HASH_MB), cancel)
    for nodes, promising in _TRIES:
        try:
            (result,) = think(board, nodes)
        except CancelledError:
            break
        if result.win_in:
            return (result.move, result.win_in) if 0 < result.win_in <= max_moves else None
        if result.score < promising:
            break
    return None
