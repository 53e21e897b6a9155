"""Moves chosen at a glance, with a beginner's blind spots: no look-ahead, and some things simply go unseen."""

import random
from dataclasses import dataclass

from pente_core.game.ai.move_heuristic import move_scores
from pente_core.rules import Board, Point

# Each score is raised by a random share of itself, up to this.
_NOISE = 0.25


@dataclass(frozen=True)
class Instinct:
    """The first three are the chances, on each move, of noticing lines of that kind, and pairs that can be taken.

    `blocking` is the worth of the other side's lines beside its own. `greed` is added to the score of every capture.
    """

    straights: float = 1.0
    diagonals: float = 1.0
    pairs: float = 1.0
    blocking: float = 0.85
    greed: float = 0.0


def instinctive_moves(board: Board, instinct: Instinct, rng: random.Random) -> list[Point]:
    """The legal moves near the stones, the most tempting first."""
    sees_pairs = rng.random() < instinct.pairs
    shares = instinct.straights, instinct.straights, instinct.diagonals, instinct.diagonals
    sees_lines = [rng.random() < share for share in shares]
    scored = move_scores(board, sees_lines, sees_pairs, instinct.blocking, instinct.greed)
    scores = {point: score * (1 + _NOISE * rng.random()) for point, score in scored}
    return sorted(scores, key=scores.__getitem__, reverse=True)
