"""How one self-play game is played. A game depends only on the recipe and its own number."""

import hashlib
import random
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pente_core.engine import Engine, SearchResult
from pente_core.errors import PenteError
from pente_core.learn.shards import Shard, joined, shard_of_game
from pente_core.rules import Board, Point, Rules
from pente_core.support.pool import Worker

HASH_MB = 2

# Real games start on the centre, and each later stone of such an opening has these chances to stand a step further.
_CENTRE_FIRST_SHARE = 0.35
_MOST_STONES_ROUND_THE_CENTRE = 3
_WIDER_SHARES = (0.4, 0.15)
_MOST_OPENING_STONES = 8
_CLUSTER_RADIUS = 2
_OFF_CENTRE_SHARE = 0.2
# Stray moves lead to the lopsided positions, rich in captures, that people reach and the engine avoids.
_STRAY_SHARE = 0.07
_STRAY_RADIUS = 2

_PROBES = ("G7 H8 F8 H6 H7 J7", "C3 D4 D3 E3 B5 C5 E5 F6")
_PROBE_NODES = 1500


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that decides the games. `weights` is a file's SHA-256, and `engine` comes from `fingerprint`."""

    seed: int
    size: int
    nodes: int
    weights: str | None
    engine: str
    variant: str = "pente"
    opening: str = "free"

    @property
    def rules(self) -> Rules:
        return Rules(size=self.size, variant=self.variant, opening=self.opening)


def engine_with(weights: bytes | None) -> Engine:
    """A small engine, given the content of a weights file."""
    if weights is None:
        return Engine(hash_mb=HASH_MB)
    with tempfile.TemporaryDirectory(prefix="pente-") as folder:
        path = Path(folder, "weights.bin")
        path.write_bytes(weights)
        return Engine(hash_mb=HASH_MB, weights=path)


def fingerprint(engine: Engine, variant: str) -> str:
    """A digest of two short searches, which tells apart builds that would play different games."""
    engine.clear()
    results = [engine.search(Board(moves, Rules(variant=variant)), nodes=_PROBE_NODES) for moves in _PROBES]
    text = " ".join(f"{result.score} {result.depth} {' '.join(map(str, result.line))}" for result in results)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class GamePlayer(Worker):
    """Plays games by their numbers. It is given the content of the weights file, which a cluster cannot read."""

    def __init__(self, recipe: Recipe, weights: bytes | None) -> None:
        super().__init__()
        self._recipe, self._engine = recipe, engine_with(weights)
        if fingerprint(self._engine, recipe.variant) != recipe.engine:
            raise PenteError("a Dask worker's engine plays differently: install the same pente-core on every machine")

    def play(self, numbers: range) -> Shard:
        """The positions of these games."""
        return joined([self._play_game(number) for number in numbers])

    def _play_game(self, number: int) -> Shard:
        rng = random.Random(f"{self._recipe.seed} {number}")
        board = opening(self._recipe.rules, rng)
        self._engine.clear()
        found: list[SearchResult] = []
        while not board.outcome:
            found.append(best := self._engine.search(board, nodes=self._recipe.nodes, cancel=self.cancel))
            board.push(_stray_move(board, rng) if best.win_in is None and rng.random() < _STRAY_SHARE else best.move)
        return shard_of_game(board, number, [best.move for best in found], [best.score for best in found])


def opening(rules: Rules, rng: random.Random) -> Board:
    """A few random stones, too few to end the game: round a first move on the centre, or in a cluster anywhere."""
    board, size = Board((), rules), rules.size
    if rng.random() < _CENTRE_FIRST_SHARE or len(board.legal_moves()) == 1:
        board.push(rules.centre)
        for _ in range(1 + _below(_MOST_STONES_ROUND_THE_CENTRE, rng)):
            radius = _CLUSTER_RADIUS + sum(rng.random() < share for share in _WIDER_SHARES)
            board.push(_point_near(board, [rules.centre], radius, rng))
        return board
    middle, spread = size // 2, size // 6
    span = range(size) if rng.random() < _OFF_CENTRE_SHARE else range(middle - spread, middle + spread + 1)
    centre = Point(span[_below(len(span), rng)], span[_below(len(span), rng)])
    for _ in range(1 + _below(_MOST_OPENING_STONES, rng)):
        board.push(_point_near(board, [centre], _CLUSTER_RADIUS, rng))
    return board


def _stray_move(board: Board, rng: random.Random) -> Point:
    return _point_near(board, list(board), _STRAY_RADIUS, rng)


def _point_near(board: Board, centres: Sequence[Point], radius: int, rng: random.Random) -> Point:
    """A legal move within this many steps of a centre, or further if the opening rule forbids all of those."""
    steps = range(-radius, radius + 1)
    near = {(column + across, row + up) for column, row in centres for across in steps for up in steps}
    points = [point for point in board.legal_moves() if point in near]
    return points[_below(len(points), rng)] if points else _point_near(board, centres, radius + 1, rng)


def _below(limit: int, rng: random.Random) -> int:
    # Of the methods of Random, only random() is promised to give the same numbers in every Python.
    return int(rng.random() * limit)
