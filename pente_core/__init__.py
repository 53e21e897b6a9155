"""Pente, five in a row with pair captures: the rules, an engine and the streak game."""

from pente_core._board import Board
from pente_core._counting import PlayoutTotals, perft, playouts
from pente_core.engine import Engine, SearchResult
from pente_core.errors import IllegalMoveError, PenteError
from pente_core.game.opponent import Opponent
from pente_core.game.streak import Streak
from pente_core.point import Point
from pente_core.rules import Outcome, Player, Rules

__all__ = [
    "Board",
    "Engine",
    "IllegalMoveError",
    "Opponent",
    "Outcome",
    "PenteError",
    "Player",
    "PlayoutTotals",
    "Point",
    "Rules",
    "SearchResult",
    "Streak",
    "perft",
    "playouts",
]
