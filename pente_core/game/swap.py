"""The AI's part in the openings D and Swap2: placing even stones, and judging a position that it is offered."""

import itertools
import random
import statistics

from pente_core.engine import Engine
from pente_core.game.openings import even_openings
from pente_core.rules import Board, Player

# Each round searches the openings that are left with this many nodes, and keeps so many of the most even.
_DRAWN, _ROUNDS = 24, ((8_000, 6), (60_000, 1))
_JUDGING_NODES = 500_000
_DEPTHS = 4


def evenly_extended(board: Board, count: int, rng: random.Random) -> Board:
    """A copy of the board with stones added until it has had `count` moves, and neither side ahead."""
    engine = Engine(hash_mb=8)
    drawn = itertools.islice(even_openings(board, rng, count), _DRAWN)
    # A small board runs out of openings, and then gives longer ones.
    openings = [(0.0, each) for each in drawn if len(each.moves) == count]
    for nodes, kept in _ROUNDS:
        judged = [(lead / 2 + abs(_steady_score(engine, each, nodes)), each) for lead, each in openings]
        openings = sorted(judged, key=lambda opening: opening[0])[:kept]
    return openings[0][1]


def lead_of_black(board: Board) -> float:
    """Black's score, after a long look."""
    score = _steady_score(Engine(hash_mb=16), board, _JUDGING_NODES)
    return score if board.turn is Player.BLACK else -score


def _steady_score(engine: Engine, board: Board, nodes: int) -> float:
    """A score swings from one depth to the next, so this is the mean of the last few."""
    return statistics.fmean([results[0].score for results in engine.analysis(board, nodes=nodes)][-_DEPTHS:])
