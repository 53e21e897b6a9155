"""A proof, as programs play by it."""

import functools
import os
import threading
from pathlib import Path
from typing import NamedTuple

from pente_core.engine import Engine
from pente_core.engine.question import unfinished_copy
from pente_core.errors import PenteError, quote
from pente_core.proof.branch import HASH_MB, PATIENCE, Branch, engine_win, symmetry_between
from pente_core.proof.claim import Claim, StoredMove, read_claim, write_claim
from pente_core.proof.leaf_solver import LeafSolver
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.board import checked_board
from pente_core.rules.point import inverse_symmetry
from pente_core.rules.replay import board_after, board_at
from pente_core.rules.symmetry import canonical_key, distinct_moves, twin_moves

SHIPPED_PROOF = Path(__file__).with_name("opening.proof.gz")

# The nodes for finding a win where the stored moves end, and for each try to shorten it.
_WIN_NODES, _SHORTENING_NODES = 600_000, 40_000
_LIKELY_REPLIES = _RANKED_REPLIES = 5
_REMEMBERED_GAMES = 1000


class _Finisher(NamedTuple):
    """A solver that sees each board turned by `symmetry`, as it saw those that it has won before."""

    solver: LeafSolver
    symmetry: int = 0

    def win(self, board: Board, wanted_moves: int, patience: int) -> StoredMove | None:
        """A win, within the wanted moves if there is one."""
        self.solver.patience, image = patience, board.transform(self.symmetry)
        win = self.solver.win(image)
        if win and win[1] > wanted_moves > 0:
            win = self.solver.win(image, wanted_moves) or win
        return win and self._step(board, *win)

    def shortened(self, board: Board, step: StoredMove) -> StoredMove:
        self.solver.patience, self.solver.fallback = _SHORTENING_NODES, None
        while step.longest > 1 and (win := self.solver.win(board.transform(self.symmetry), step.longest - 1)):
            step = self._step(board, *win)
        return step

    def _step(self, board: Board, move: Point, longest: int) -> StoredMove:
        return StoredMove(move.transform(inverse_symmetry(self.symmetry), board.rules.size), longest)


class Proof:
    """A strategy with which `winner` wins from `start` within `longest` moves, whatever the other side plays.

    It stores the hard moves, which `len` counts, and the engine finds the rest. `prove`, `load` and `opening` make one.
    """

    def __init__(self, _claim: Claim) -> None:
        self._claim = _claim
        # `follows` asks again for each earlier move of a game.
        self._found: dict[tuple[int, tuple[Point, ...]], StoredMove | None] = {}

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
        """The winner's move in any game that `follows` the proof. Elsewhere it is a proved win, or None."""
        step = self._step(self._turn_of(self.winner, board))
        return step.move if step else None

    def win_in(self, board: Board) -> int | None:
        """The most moves that the winner needs from such a position, with `move` as the first."""
        step = self._step(self._turn_of(self.winner, board))
        return step.longest if step else None

    def defences(self, board: Board) -> dict[Point, int]:
        """The loser's replies, the toughest first, each with the most moves that the winner then needs.

        The first five counts are those of `win_in`, and the others may be higher. Mirror images are left out.
        It is empty if the strategy has no win after one of them.
        """
        board = self._turn_of(self.winner.other, board)
        lengths = self._lengths(board, distinct_moves(board, board.legal_moves()), self._promise(board))
        # The solver's first win can be far from the shortest, and only the leaders are worth shortening.
        rough = set(lengths)
        while reply := next((each for each in list(lengths)[:_RANKED_REPLIES] if each in rough), None):
            rough.remove(reply)
            if step := self._step(board_after(board, reply)):
                lengths = _longest_first(lengths | {reply: step.longest})
        return lengths

    def line(self, board: Board) -> tuple[Point, ...]:
        """The strategy's play from here against stubborn replies, to the end. Empty if it has no win."""
        board, engine = self._turn_of(self.winner, board), Engine(hash_mb=1)
        line: list[Point] = []
        while step := self._step(board):
            board.push(step.move)
            if board.outcome:
                return (*line, step.move)
            replies = self._claim.moves.replies(board) or list(engine.policy(board))[:_LIKELY_REPLIES]
            if not (lengths := self._lengths(board, replies, step.longest - 1)):
                break
            board.push(reply := next(iter(lengths)))
            line += [step.move, reply]
        return ()

    def follows(self, board: Board) -> bool:
        """Whether this game is in the proof: since the last stored position, the winner has played only its moves."""
        claim, board, played = self._claim, checked_board(board).copy(), []
        if board.rules != claim.start.rules:
            return False
        while not self._is_start(board) and not (board.turn is self.winner and claim.moves.step(board)):
            if not board.moves:
                return False
            played.append(board.pop())
        for move in reversed(played):
            if board.turn is self.winner and not ((step := self._step(board)) and move in twin_moves(board, step.move)):
                return False
            board.push(move)
        return True

    def _is_start(self, board: Board) -> bool:
        return canonical_key(board)[0] == canonical_key(self._claim.start)[0]

    def _turn_of(self, side: Player, board: Board) -> Board:
        board = unfinished_copy(board)
        if board.rules != self.start.rules:
            raise PenteError("this proof is for another size of board or other rules")
        if board.turn is not side:
            raise PenteError("it is the other side's turn")
        return board

    def _step(self, board: Board) -> StoredMove | None:
        if step := self._claim.moves.step(board):
            return step
        game, found = (board.key(), board.moves), self._found
        if game not in found:
            found[game] = self._finish(board)[0]
        if len(found) > _REMEMBERED_GAMES:
            self._found = {}
        return found[game]

    def _finish(self, board: Board) -> tuple[StoredMove | None, _Finisher]:
        """The move where none is stored, and the solver that holds its proof. Both depend on the game alone."""
        finisher, moves_left = _Finisher(LeafSolver(board, HASH_MB, 0)), self._claim.moves_left(board)
        step = finisher.win(board, moves_left, _WIN_NODES)
        if not step or step.longest > moves_left:
            # A new solver can miss a win that one with the right plans in mind finds at once.
            if is_promised := self.follows(board):
                finisher = self._finisher_behind(board)
            finisher.solver.fallback = functools.partial(engine_win, threading.Event())
            step = finisher.win(board, moves_left, PATIENCE if is_promised else 0) or step
        return step and finisher.shortened(board, step), finisher

    def _finisher_behind(self, board: Board) -> _Finisher:
        """The solver that has won this board before: in proving the last move, or in the check of its branch."""
        after, before = board if self._is_start(board) else board_at(board, -1), board_at(board, -2)
        if not self._is_start(after) and not self._claim.moves.step(before):
            step, finisher = self._finish(before)
            proved = board_after(before, step.move) if step else after
            return _Finisher(finisher.solver, symmetry_between(after, proved.transform(finisher.symmetry)) or 0)
        branch = Branch(self._claim, after, threading.Event())
        try:
            return _Finisher(branch.solver, branch.check_as_far_as(board))
        except PenteError:  # The proof is false, which is for `check` to report.
            return _Finisher(branch.solver)

    def _promise(self, board: Board) -> int:
        """The moves that the winner should still need, on a board that it has just moved on."""
        if board.moves:
            before = board.copy()
            move = before.pop()
            if (step := self._step(before)) and move in twin_moves(before, step.move):
                return step.longest - 1
        return self._claim.moves_left(board)

    def _lengths(self, board: Board, replies: list[Point], promise: int) -> dict[Point, int]:
        finisher, lengths = _Finisher(LeafSolver(board, HASH_MB, 0)), {}
        for reply in replies:
            if (child := board_after(board, reply)).outcome:
                return {}
            step = self._claim.moves.step(child) or finisher.win(child, promise, _WIN_NODES) or self._step(child)
            if not step:
                return {}
            lengths[reply] = step.longest
        return _longest_first(lengths)


def _longest_first(lengths: dict[Point, int]) -> dict[Point, int]:
    return dict(sorted(lengths.items(), key=lambda item: -item[1]))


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
