"""Moves chosen at a glance, with a beginner's blind spots: no look-ahead, and some things simply go unseen."""

import random
from dataclasses import dataclass

from pente_core.game.appeal import appeals
from pente_core.rules import Board, Point

_WHIM = 0.25


@dataclass(frozen=True)
class Attention:
    """The chance, on each move, of noticing the lines of each kind, and pairs that can be taken."""

    straights: float = 1.0
    diagonals: float = 1.0
    pairs: float = 1.0


def instinctive_moves(board: Board, attention: Attention, chance: random.Random) -> list[Point]:
    """The legal moves near the stones, the most tempting first."""
    sees_pairs = chance.random() < attention.pairs
    shares = attention.straights, attention.straights, attention.diagonals, attention.diagonals
    sees_lines = [chance.random() < share for share in shares]
    worths = {point: worth * (1 + _WHIM * chance.random()) for point, worth in appeals(board, sees_lines, sees_pairs)}
    return sorted(worths, key=worths.__getitem__, reverse=True)
