"""The board and the rules of play."""

from pente_core.rules.board import Board
from pente_core.rules.counting import PlayoutTotals, perft, playouts
from pente_core.rules.options import Outcome, Player, Rules
from pente_core.rules.point import Move, Point

__all__ = ["Board", "Move", "Outcome", "Player", "PlayoutTotals", "Point", "Rules", "perft", "playouts"]
