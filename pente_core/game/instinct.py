"""Moves chosen at a glance, with a beginner's blind spots: no look-ahead, and some things simply go unseen."""

import random
from dataclasses import dataclass

from pente_core.game.move_heuristic import move_scores
from pente_core.rules import Board, Point

# Each score is raised by a random share of itself, up to this.
_NOISE = 0.25


@dataclass(frozen=True)
class Attention:
    """The chance, on each move, of noticing the lines of each kind, and pairs that can be taken."""

    straights: float = 1.0
    diagonals: float = 1.0
    pairs: float = 1.0


def instinctive_moves(board: Board, attention: Attention, rng: random.Random) -> list[Point]:
    """The legal moves near the stones, the most tempting first."""
    sees_pairs = rng.random() < attention.pairs
    shares = attention.straights, attention.straights, attention.diagonals, attention.diagonals
    sees_lines = [rng.random() < share for share in shares]
    scores = {point: score * (1 + _NOISE * rng.random()) for point, score in move_scores(board, sees_lines, sees_pairs)}
    return sorted(scores, key=scores.__getitem__, reverse=True)
