"""Even openings: random stones near the others, kept when a short search finds neither side ahead."""

import math
import random
from collections.abc import Iterator

from pente_core.engine import Engine
from pente_core.rules import Board, Player, Point

# An expected score of 40% to 60%.
EVEN_SCORE = 80
SCREENING_NODES = 1000

_REACH = 3
_MOST_SCREENED = 20
_MOST_REPEATS = 100


def even_openings(start: Board, rng: random.Random, stones: int = 4) -> Iterator[Board]:
    """Copies of `start` with moves added until it has had `stones`, without end. No two are images of each other.

    They gain a stone when new ones become hard to find.
    """
    candidates, engine = _candidates(start, rng, stones), Engine(hash_mb=1)
    while True:
        best, least_lead = start, math.inf
        for _ in range(_MOST_SCREENED):
            board = next(candidates)
            lead = abs(engine.search(board, nodes=SCREENING_NODES).score)
            if lead < least_lead:
                best, least_lead = board, lead
            if lead <= EVEN_SCORE:
                break
        yield best


def _candidates(start: Board, rng: random.Random, stones: int) -> Iterator[Board]:
    """Random positions with no capture, each drawn once."""
    area, seen, repeats = _area(start), set(), 0
    while True:
        board = start.copy()
        while len(board.moves) < stones and not board.outcome:
            board.push(rng.choice([point for point in board.legal_moves() if point in area]))
        is_quiet = not (board.outcome or board.captured(Player.BLACK) or board.captured(Player.WHITE))
        if is_quiet and (key := board.canonical()[0].key()) not in seen:
            seen.add(key)
            repeats = 0
            yield board
        elif (repeats := repeats + 1) == _MOST_REPEATS:
            stones, repeats = stones + 1, 0


def _area(board: Board) -> set[Point]:
    """The points near a stone, or near the middle of an empty board."""
    span, middle = range(board.rules.size), (board.rules.size - 1) / 2
    anchors: list[tuple[float, float]] = [*board] or [(middle, middle)]
    return {
        Point(column, row)
        for column in span
        for row in span
        if any(max(abs(column - x), abs(row - y)) <= _REACH for x, y in anchors)
    }
