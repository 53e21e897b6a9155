"""Openings for matches: random stones near the centre, kept when a short search finds them about even."""

import math
import random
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


def even_openings(rules: Rules, seed: int) -> Iterator[Board]:
    """Openings without end, of which no two are turned or mirrored copies of each other."""
    candidates = _Candidates(rules, seed)
    engine = Engine(hash_mb=1)
    while True:
        best, least_lead = Board(), math.inf
        for _ in range(_MOST_SCREENED):
            board = candidates.draw()
            lead = abs(engine.search(board, nodes=SCREENING_NODES).score)
            if lead < least_lead:
                best, least_lead = board, lead
            if lead <= EVEN_SCORE:
                break
        yield best


class _Candidates:
    """Random positions, each drawn once. They gain a stone when new ones become hard to find."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._chance, self._stones = rules, random.Random(seed), STONES
        self._seen: set[int] = set()
        middle = (rules.size - 1) / 2
        near = [index for index in range(rules.size) if abs(index - middle) <= _REACH]
        self._area = {Point(column, row) for column in near for row in near}

    def draw(self) -> Board:
        while True:
            for _ in range(_MOST_REPEATS):
                board = self._scatter()
                is_quiet = not (board.outcome or board.pairs(Player.BLACK) or board.pairs(Player.WHITE))
                if is_quiet and (key := board.canonical()[0].key()) not in self._seen:
                    self._seen.add(key)
                    return board
            self._stones += 1

    def _scatter(self) -> Board:
        board = Board(rules=self._rules)
        while len(board.moves) < self._stones and not board.outcome:
            board.push(self._chance.choice([point for point in board.legal_moves() if point in self._area]))
        return board
