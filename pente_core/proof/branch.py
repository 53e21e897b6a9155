"""The branches of a proof, and the check of one. With `checker.pyx`, this is what a sceptic has to read.

A branch is the position after a stored move, with every reply that has no stored answer. Each is checked from nothing,
so its check goes the same way every time, and play can repeat it to get the very solver that passed.
"""

import functools
import threading
from concurrent.futures import CancelledError

from pente_core.engine import Engine
from pente_core.engine.thinking import Thinker
from pente_core.errors import PenteError
from pente_core.proof.checker import Checker
from pente_core.proof.claim import Claim
from pente_core.proof.leaf_solver import LeafSolver
from pente_core.rules import Board, Point
from pente_core.rules.point import SYMMETRIES, inverse_symmetry
from pente_core.rules.replay import board_after, board_at, start_of

# All that one check needs, with the solver's plans. Its tables have fixed sizes, since they affect the solver's moves.
BRANCH_MB = 16
HASH_MB, _CHECKER_MB = 4, 2
# The solver's nodes for one position. It is far more than the finder allowed, since the order of the work differs.
PATIENCE = 3_000_000
# The nodes of each try of the whole engine, and the score that makes the next one worth it.
_TRIES = ((200_000, 500), (1_000_000, 1_500), (5_000_000, 2_000), (30_000_000, 0))

Line = tuple[Point, ...]


def branches(claim: Claim) -> list[Line]:
    """Lines from the start. The proof is true if the branch at the end of each is won in time."""
    lines: dict[str, Line] = {}
    waiting = [claim.start.copy()]
    while waiting:
        board = waiting.pop()
        if board.turn is claim.winner and not board.outcome and (step := claim.moves.step(board)):
            board.push(step.move)
        # Mirror images are one branch, as in the checker's shortcut 3.
        image, symmetry = board.canonical()
        if (position := image.position()) not in lines:
            lines[position], back = board.moves, inverse_symmetry(symmetry)
            waiting += [board_after(image, reply).transform(back) for reply in _stored_replies(claim, image)]
    return list(lines.values())


def _stored_replies(claim: Claim, image: Board) -> list[Point]:
    return [] if image.turn is claim.winner else claim.moves.replies(image)


class Branch:
    """The checker and the solver for one branch. Both work on its canonical image."""

    def __init__(self, claim: Claim, board: Board, cancel: threading.Event) -> None:
        self._claim, (self._image, _) = claim, board.canonical()
        self.solver = LeafSolver(board, HASH_MB, PATIENCE)
        self.solver.fallback = functools.partial(engine_win, cancel)
        self.checker = Checker(self.solver, board.rules, claim.winner, _CHECKER_MB)

    def stop(self) -> None:
        self.checker.stop()
        self.solver.stop()

    def check(self) -> int:
        """The most moves that the winner took from the start. Raises `PenteError` with a line that escapes."""
        longest, boards = self._questions()
        return max([longest, *map(self._beat, boards)])

    def check_as_far_as(self, board: Board) -> int:
        """Check up to this reply. Returns the symmetry by which the solver has then seen the board."""
        for asked in self._questions()[1]:
            self._beat(asked)
            if (symmetry := symmetry_between(board, asked)) is not None:
                return symmetry
        return symmetry_between(board_at(board, -1), self._image) or 0

    def _questions(self) -> tuple[int, list[Board]]:
        """The most moves taken against the replies that shortcut 2 beats at once, and the boards left to check."""
        claim, image = self._claim, self._image
        if image.outcome or image.turn is claim.winner:
            return 0, [image]
        idle, moves = self.checker.idle_replies(image, moves_left := claim.moves_left(image))
        # The plan that beats a far reply beats most others too, so those go first.
        stones = list(image)
        replies = sorted({*image.legal_moves()} - {*idle}, key=lambda reply: (-_distance(reply, stones), reply))
        others = [board_after(image, reply).canonical()[0] for reply in _stored_replies(claim, image)]
        boards = (board_after(image, reply) for reply in replies)
        longest = claim.longest - moves_left + moves if idle else 0
        return longest, [board for board in boards if board.canonical()[0] not in others]

    def _beat(self, board: Board) -> int:
        claim, moves_left = self._claim, self._claim.moves_left(board)
        if board.outcome:
            moves, escape = 0 if board.outcome.winner is claim.winner and moves_left >= 0 else None, Line()
        else:
            moves, escape = self.checker.check(board, moves_left)
        if moves is None:
            raise self._failure(board_after(board, *escape))
        return claim.longest - moves_left + moves

    def _failure(self, escaped: Board) -> PenteError:
        escaped = escaped.transform(symmetry_between(start_of(escaped), self._claim.start) or 0)
        line = " ".join(map(str, escaped.moves))
        if self._claim.moves_left(escaped) <= 0:
            return PenteError("the proof fails: the line {line} escapes for longer than it claims", line=line)
        if not line:
            return PenteError("the proof fails: it has no win from its first position")
        return PenteError("the proof fails: the line {line} escapes", line=line)


def symmetry_between(board: Board, image: Board) -> int | None:
    return next((symmetry for symmetry in SYMMETRIES if board.transform(symmetry) == image), None)


def _distance(point: Point, stones: list[Point]) -> int:
    """In whole numbers, so that every machine sorts alike."""
    return sum((point.column - column) ** 2 + (point.row - row) ** 2 for column, row in stones)


def engine_win(cancel: threading.Event, board: Board, max_moves: int) -> tuple[Point, int] | None:
    """The solver's last resort, for a win that the finder had only by a plan that it had learned elsewhere."""
    think = Thinker(Engine(hash_mb=HASH_MB), cancel)
    for nodes, promising in _TRIES:
        try:
            (result,) = think(board, nodes)
        except CancelledError:
            break
        if result.win_in:
            return (result.move, result.win_in) if 0 < result.win_in <= max_moves else None
        if result.score < promising:
            break
    return None
