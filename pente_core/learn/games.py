"""How one self-play game is played. A game depends only on the recipe and its own number."""

import hashlib
import random
import tempfile
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pente_core.engine import Engine
from pente_core.learn.shards import COLUMN_TYPES, Shard, joined
from pente_core.rules import Board, Player, Point, Rules

HASH_MB = 2

_MOST_OPENING_STONES = 8
_CLUSTER_RADIUS = 2
_OFF_CENTRE_SHARE = 0.2
# Stray moves lead to the lopsided positions, rich in captures, that people reach and the engine avoids.
_STRAY_SHARE = 0.04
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


def engine_with(weights: bytes | None) -> Engine:
    """A small engine, given the content of a weights file."""
    if weights is None:
        return Engine(hash_mb=HASH_MB)
    with tempfile.TemporaryDirectory(prefix="pente-") as folder:
        path = Path(folder, "weights.bin")
        path.write_bytes(weights)
        return Engine(hash_mb=HASH_MB, weights=path)


def fingerprint(engine: Engine) -> str:
    """A digest of two short searches, which tells apart builds that would play different games."""
    engine.clear()
    results = [engine.search(Board(moves), nodes=_PROBE_NODES) for moves in _PROBES]
    text = " ".join(f"{result.score} {result.depth} {' '.join(map(str, result.line))}" for result in results)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class GamePlayer:
    """Plays games by their numbers, on one thread."""

    def __init__(self, recipe: Recipe, engine: Engine) -> None:
        self._recipe, self._engine, self._stopped = recipe, engine, False

    def play(self, numbers: range) -> Shard:
        """The positions of these games."""
        return joined([self._play_game(number) for number in numbers])

    def stop(self) -> None:
        """From another thread, make `play` raise CancelledError."""
        self._stopped = True
        self._engine.stop()

    def _play_game(self, number: int) -> Shard:
        size = self._recipe.size
        dice = random.Random(f"{self._recipe.seed} {number}")
        board = opening(size, dice)
        self._engine.clear()
        rows = []
        while (outcome := board.outcome) is None:
            if self._stopped:
                raise CancelledError
            found = self._engine.search(board, nodes=self._recipe.nodes)
            best = played = found.move
            if found.win_in is None and dice.random() < _STRAY_SHARE:
                played = _stray_move(board, dice)
            pairs = board.pairs(board.turn), board.pairs(board.turn.other)
            actions = best.row * size + best.column, played.row * size + played.column
            rows.append((board.to_numpy(), pairs, board.turn is Player.WHITE, found.score, *actions))
            board.push(played)
        stones, all_pairs, turn, score, bests, moves = map(np.array, zip(*rows, strict=True))
        sign = np.where(turn, -1, 1)
        result = sign * {Player.BLACK: 1, None: 0, Player.WHITE: -1}[outcome.winner]
        columns = stones * sign[:, None, None], all_pairs, turn, score, bests, moves, result, np.full(len(rows), number)
        typed = {name: column.astype(kind) for (name, kind), column in zip(COLUMN_TYPES.items(), columns, strict=True)}
        return Shard(size=size, **typed)


def opening(size: int, dice: random.Random) -> Board:
    """A few random stones in a cluster. They are too few to end the game, or to fill a corner's cluster."""
    middle, spread = size // 2, size // 6
    span = range(size) if dice.random() < _OFF_CENTRE_SHARE else range(middle - spread, middle + spread + 1)
    centre = Point(span[_below(len(span), dice)], span[_below(len(span), dice)])
    board = Board((), Rules(size=size))
    for _ in range(1 + _below(_MOST_OPENING_STONES, dice)):
        points = _empty_near(board, [centre], _CLUSTER_RADIUS)
        board.push(points[_below(len(points), dice)])
    return board


def _stray_move(board: Board, dice: random.Random) -> Point:
    points = _empty_near(board, [point for point in board.moves if board[point]], _STRAY_RADIUS)
    return points[_below(len(points), dice)]


def _empty_near(board: Board, centres: Sequence[Point], radius: int) -> list[Point]:
    steps = range(-radius, radius + 1)
    near = {(column + across, row + up) for column, row in centres for across in steps for up in steps}
    return [point for point in board.legal_moves() if point in near]


def _below(limit: int, dice: random.Random) -> int:
    # Of the methods of Random, only random() is promised to give the same numbers in every Python.
    return int(dice.random() * limit)
