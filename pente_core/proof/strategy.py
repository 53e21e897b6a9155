"""A proof, as programs play by it."""

import functools
import os
import threading
from pathlib import Path

from pente_core.engine import Engine
from pente_core.engine.question import unfinished_copy
from pente_core.errors import PenteError, quote
from pente_core.proof.fallback import fallback_search
from pente_core.proof.file import read_claim, write_claim
from pente_core.proof.leaf_solver import LeafSolver
from pente_core.proof.stored import Claim, StoredMove
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.board import checked_board
from pente_core.rules.replay import board_after
from pente_core.rules.symmetry import canonical_key, distinct_moves, twin_moves

SHIPPED_PROOF = Path(__file__).with_name("opening.proof.gz")

_HASH_MB = 16
# The nodes for finding a win where the stored moves end, and for each try to shorten it.
_WIN_NODES, _SHORTENING_NODES = 600_000, 40_000
_LIKELY_REPLIES = 5


class Proof:
    """A strategy with which `winner` wins from `start` within `longest` moves, whatever the other side plays.

    It stores the hard moves, which `len` counts, and the engine finds the rest. `prove`, `load` and `opening` make one.
    """

    def __init__(self, _claim: Claim) -> None:
        self._claim = _claim

    @property
    def start(self) -> Board:
        """The position that is proved."""
        return self._claim.start.copy()

    @property
    def winner(self) -> Player:
        """The side that wins."""
        return self._claim.winner

    @property
    def longest(self) -> int:
        """The most moves that the winner needs."""
        return self._claim.longest

    def __len__(self) -> int:
        return len(self._claim.moves.steps)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Proof that {self.winner.value} wins within {self.longest} moves from {self.start.position()!r}>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as text, which is compressed if the name ends in `.gz`."""
        write_claim(self._claim, path)

    def move(self, board: Board) -> Point | None:
        """The winner's move in any position that the strategy can reach. Elsewhere it is a proved win, or None."""
        step = self._step(self._turn_of(self.winner, board))
        return step.move if step else None

    def win_in(self, board: Board) -> int | None:
        """The most moves that the winner needs from such a position, with `move` as the first."""
        step = self._step(self._turn_of(self.winner, board))
        return step.longest if step else None

    def defences(self, board: Board) -> dict[Point, int]:
        """The loser's replies, the toughest first, each with the most moves that the winner then needs.

        Mirror images are left out. It is empty if the strategy has no win after one of them.
        """
        board = self._turn_of(self.winner.other, board)
        return self._lengths(board, distinct_moves(board, board.legal_moves()), self._promise(board))

    def line(self, board: Board) -> tuple[Point, ...]:
        """The strategy's play from here against stubborn replies, to the end. Empty if it has no win."""
        board, engine = self._turn_of(self.winner, board), Engine(hash_mb=1)
        line: list[Point] = []
        while step := self._step(board):
            board.push(step.move)
            if board.outcome:
                return (*line, step.move)
            replies = list(self._claim.moves.replies(board)) or list(engine.policy(board))[:_LIKELY_REPLIES]
            if not (lengths := self._lengths(board, replies, step.longest - 1)):
                break
            board.push(reply := next(iter(lengths)))
            line += [step.move, reply]
        return ()

    def follows(self, board: Board) -> bool:
        """Whether this game is in the proof: since the last stored position, the winner played that position's move."""
        checked_board(board)
        board, later_key = board.copy(), None
        while board.rules == self.start.rules:
            key = canonical_key(board)[0]
            if board.turn is self.winner and (step := self._claim.moves.step(board)):
                board.push(step.move)
                return later_key in (None, canonical_key(board)[0])
            if key == canonical_key(self.start)[0] or not board.moves:
                return key == canonical_key(self.start)[0]
            board.pop()
            later_key = key
        return False

    def _turn_of(self, side: Player, board: Board) -> Board:
        board = unfinished_copy(board)
        if board.rules != self.start.rules:
            raise PenteError("this proof is for another size of board or other rules")
        if board.turn is not side:
            raise PenteError("it is the other side's turn")
        return board

    def _step(self, board: Board) -> StoredMove | None:
        # A new leaf solver each time, so that the move depends on the position alone.
        leaf_solver, moves_left = self._claim.leaf_solver(_HASH_MB, 0), self._claim.moves_left(board)
        # The check may beat a reply by fours without a look at its stored move, so fours come first here too.
        if (step := self._claim.moves.step(board)) and not leaf_solver.win(board, min(moves_left, step.longest)):
            return step
        step = _finish(leaf_solver, board, min(moves_left, step.longest) if step else moves_left)
        leaf_solver.patience, leaf_solver.fallback = _SHORTENING_NODES, None
        while step and step.longest > 1 and (shorter := leaf_solver.win(board, step.longest - 1)):
            step = StoredMove(*shorter)
        return step

    def _promise(self, board: Board) -> int:
        """The moves that the winner should still need, on a board that it has just moved on."""
        if board.moves:
            before = board.copy()
            move = before.pop()
            if (step := self._step(before)) and move in twin_moves(before, step.move):
                return step.longest - 1
        return self._claim.moves_left(board)

    def _lengths(self, board: Board, replies: list[Point], promise: int) -> dict[Point, int]:
        leaf_solver, lengths = self._claim.leaf_solver(_HASH_MB, 0), {}
        for reply in replies:
            child = board_after(board, reply)
            if child.outcome or not (step := self._claim.moves.step(child) or _finish(leaf_solver, child, promise)):
                return {}
            lengths[reply] = step.longest
        return dict(sorted(lengths.items(), key=lambda item: -item[1]))


def _finish(leaf_solver: LeafSolver, board: Board, wanted_moves: int) -> StoredMove | None:
    """A win, within the wanted moves if there is one."""
    leaf_solver.patience, leaf_solver.fallback = _WIN_NODES, functools.partial(fallback_search, threading.Event())
    win = leaf_solver.win(board)
    if win and win[1] > wanted_moves > 0:
        leaf_solver.fallback = None
        win = leaf_solver.win(board, wanted_moves) or win
    return StoredMove(*win) if win else None


def claim_of(proof: Proof) -> Claim:
    if not isinstance(proof, Proof):
        raise PenteError("expected a Proof, not {value}", value=quote(proof))
    return proof._claim


def load(path: str | os.PathLike[str]) -> Proof:
    """Read a proof that `Proof.save` wrote. Only `check` says whether it is true."""
    return Proof(read_claim(path))


@functools.cache
def opening() -> Proof:
    """The shipped proof that black wins from the empty 13×13 board."""
    return load(SHIPPED_PROOF)


def is_in_opening(board: Board) -> bool:
    """Whether black is to move in a game that has followed the shipped proof."""
    return board.turn is Player.BLACK and board.rules == Rules() and opening().follows(board)
