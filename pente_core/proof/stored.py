"""The moves that a proof stores: one for each position, whichever way round the board lies."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pente_core.proof.leaf_solver import LeafSolver
from pente_core.rules import Board, Player, Point
from pente_core.rules.point import inverse_symmetry
from pente_core.rules.symmetry import canonical_key, moves_by_key


class StoredMove(NamedTuple):
    """The winner's move, and the most moves that the win needs, this one included."""

    move: Point
    longest: int


# The name in the pickles of proofs that earlier releases made.
Step = StoredMove


class StoredMoves:
    """`steps` has, by the key of a canonical position, the symmetry that led to it and the step before turning."""

    def __init__(self) -> None:
        self.steps: dict[int, tuple[int, StoredMove]] = {}

    def add(self, board: Board, step: StoredMove) -> None:
        key, symmetry = canonical_key(board)
        self.steps[key] = symmetry, step

    def step(self, board: Board) -> StoredMove | None:
        key, symmetry = canonical_key(board)
        if key not in self.steps:
            return None
        (first_symmetry, step), size = self.steps[key], board.rules.size
        return step._replace(move=step.move.transform(first_symmetry, size).transform(inverse_symmetry(symmetry), size))

    def replies(self, board: Board) -> dict[Point, int]:
        """The loser's replies that have a stored answer, with that position's key. Mirror images are left out."""
        return {reply: key for key, reply in moves_by_key(board, board.legal_moves()).items() if key in self.steps}


@dataclass(frozen=True)
class Claim:
    """All that a proof says: `winner` wins from `start` within `longest` moves, with the help of these moves."""

    start: Board
    winner: Player
    longest: int
    moves: StoredMoves

    def moves_left(self, board: Board) -> int:
        """How many of the `longest` the winner has not yet played."""
        played = _stones_played(board) - _stones_played(self.start)
        return self.longest - (played + 1 if self.start.turn is self.winner else played) // 2

    def leaf_solver(self, hash_mb: int, patience: int) -> LeafSolver:
        return LeafSolver(self.start, *self._arrays, hash_mb, patience)

    @functools.cached_property
    def _arrays(self) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
        keys = sorted(self.moves.steps)
        rows = [(symmetry, *move, longest) for symmetry, (move, longest) in map(self.moves.steps.__getitem__, keys)]
        return np.array(keys, np.uint64), np.array(rows, np.uint8).reshape(-1, 4)


def _stones_played(board: Board) -> int:
    return sum(1 for _ in board) + sum(board.captured(side) for side in Player)
