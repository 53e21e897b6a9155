"""Even openings: random stones, kept when a search finds neither side ahead."""

import itertools
import math
import random
import statistics
from collections.abc import Iterator

from pente_core.engine import Engine
from pente_core.rules import Board, Player, Point, Rules

STONES = 4
# An expected score of 40% to 60%.
EVEN_SCORE = 80
SCREENING_NODES = 1000

_REACH = 3
_MOST_SCREENED = 20
_MOST_REPEATS = 100
# Each round searches the openings that are left with this many nodes, and keeps so many of the most even.
_DRAWN, _ROUNDS = 100, ((SCREENING_NODES, 24), (8_000, 6), (60_000, 1))
_JUDGING_NODES = 500_000
_DEPTHS = 4


def even_openings(rules: Rules, seed: int) -> Iterator[Board]:
    """Openings for matches, without end. Each side is played in turn, so a short search is enough."""
    candidates, engine = _distinct_openings(rules, random.Random(seed)), Engine(hash_mb=1)
    while True:
        leads = []
        for board in itertools.islice(candidates, _MOST_SCREENED):
            leads.append((abs(engine.search(board, nodes=SCREENING_NODES).score), board))
            if leads[-1][0] <= EVEN_SCORE:
                break
        yield min(leads, key=lambda opening: opening[0])[1]


def evenly_extended(board: Board, stones: int, seed: int | None) -> Board:
    """A copy of the board with moves added until it has had `stones`, for D and Swap2.

    The other side then takes the better colour, so this looks much harder than a match does.
    """
    anchors, engine, rng = list(board) or [board.rules.centre], Engine(hash_mb=8), random.Random(seed)
    points = itertools.starmap(Point, itertools.product(range(board.rules.size), repeat=2))
    area = {point for point in points if min(math.dist(point, each) for each in anchors) < _REACH + 1}
    openings = [(0.0, _scattered(board, stones, area, rng)) for _ in range(_DRAWN)]
    for nodes, kept in _ROUNDS:
        judged = [(lead / 2 + abs(_steady_score(engine, each, nodes)), each) for lead, each in openings]
        openings = sorted(judged, key=lambda opening: opening[0])[:kept]
    return openings[0][1]


def lead_of_black(board: Board) -> float:
    """Black's score, after a long search."""
    score = _steady_score(Engine(hash_mb=16), board, _JUDGING_NODES)
    return score if board.turn is Player.BLACK else -score


def _steady_score(engine: Engine, board: Board, nodes: int) -> float:
    """A score swings from one depth to the next, so this is the mean of the last few."""
    return statistics.fmean([results[0].score for results in engine.analysis(board, nodes=nodes)][-_DEPTHS:])


def _distinct_openings(rules: Rules, rng: random.Random) -> Iterator[Board]:
    """Positions near the middle with no capture, and no two alike. They gain a stone when new ones run out."""
    near = [index for index in range(rules.size) if abs(index - (rules.size - 1) / 2) <= _REACH]
    area = {Point(column, row) for column in near for row in near}
    stones, seen, repeats = STONES, set(), 0
    while True:
        board = _scattered(Board(rules=rules), stones, area, rng)
        is_quiet = not (board.outcome or board.captured(Player.BLACK) or board.captured(Player.WHITE))
        if is_quiet and (key := board.canonical()[0].key()) not in seen:
            seen.add(key)
            repeats = 0
            yield board
        elif (repeats := repeats + 1) == _MOST_REPEATS:
            stones, repeats = stones + 1, 0


def _scattered(start: Board, stones: int, area: set[Point], rng: random.Random) -> Board:
    board = start.copy()
    while len(board.moves) < stones and not board.outcome:
        board.push(rng.choice([point for point in board.legal_moves() if point in area]))
    return board
