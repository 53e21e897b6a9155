from .engine import Engine, LiveSearch, SearchResult
from .engine.speed import Speed, bench
from .errors import IllegalMoveError, PenteError
from .game.ai.opponent import Opponent
from .game.streak import Streak
from .rules import Board, Move, Outcome, Player, PlayoutTotals, Point, Rules, perft, playouts
from .rules.diagram import DiagramStyle
from .support.version import __version__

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
