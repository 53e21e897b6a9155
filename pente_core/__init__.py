"""Pente, five in a row with pair captures: the rules, an engine and the streak game."""

import importlib
import sys
import typing

from pente_core import rules
from pente_core.errors import IllegalMoveError, PenteError
from pente_core.rules import Board, Move, Outcome, Player, PlayoutTotals, Point, Rules, perft, playouts
from pente_core.rules.diagram import DiagramStyle
from pente_core.support.version import __version__

# A pickled `Board` or `Point` is stored data, and those of the first release name these modules.
sys.modules[f"{__name__}._board"] = sys.modules[f"{__name__}.point"] = rules

if typing.TYPE_CHECKING:
    from pente_core.engine import Engine, LiveSearch, SearchResult
    from pente_core.engine.speed import Speed, bench
    from pente_core.game.ai.opponent import Opponent
    from pente_core.game.streak import Streak
else:
    # These are loaded when they are first named, so the game shows its board sooner.
    _LOADED_LATE = {
        "Engine": "engine",
        "LiveSearch": "engine",
        "SearchResult": "engine",
        "Opponent": "game.ai.opponent",
        "Streak": "game.streak",
        "Speed": "engine.speed",
        "bench": "engine.speed",
    }

    def __getattr__(name):
        if name not in _LOADED_LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"{__name__}.{_LOADED_LATE[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Board",
    "DiagramStyle",
    "Engine",
    "IllegalMoveError",
    "LiveSearch",
    "Move",
    "Opponent",
    "Outcome",
    "PenteError",
    "Player",
    "PlayoutTotals",
    "Point",
    "Rules",
    "SearchResult",
    "Speed",
    "Streak",
    "__version__",
    "bench",
    "perft",
    "playouts",
]
