"""Whether a move keeps a win within a count. A yes is a proof, and so is a no with up to three moves to come."""

from typing import NamedTuple

from pente_core.engine import Engine
from pente_core.engine.scores import SHORT_WIN
from pente_core.rules import Board, Point
from pente_core.rules.replay import board_after

_NODES = 200_000


class Verdict(NamedTuple):
    """Whether a move keeps the win, or in a puzzle with `answers` is one of them, and the other side's `answer` to it.

    That is the longest defence to a move that keeps the win, and otherwise a refutation. It is one move, unless the
    other side now has a forced win: then it is that whole line. A move that ends the puzzle has no answer.
    """

    keeps_win: bool
    answer: tuple[Point, ...]


class Judge:
    """Keeps its proofs, so one judge should follow a puzzle from its first move to its last."""

    def __init__(self, nodes: int = _NODES) -> None:
        self._engine, self._nodes = Engine(), nodes
        self._quiet_wins: dict[tuple[str, int], Point] = {}

    def winning_move(self, board: Board, count: int) -> Point | None:
        """A move that wins by the mover's `count`-th move."""
        if quiet := self._quiet_wins.get((board.position(), count)):
            return quiet
        found = self._engine.search(board, nodes=self._nodes, win_within=count)
        if 0 < (found.win_in or 0) <= count:
            return found.move
        if count <= SHORT_WIN:
            return None
        # The solver tries only threats, and a longer win may start quietly.
        quiet = self._engine.search(board, nodes=self._nodes // 4).move
        if not self.verdict(board, quiet, count).keeps_win:
            return None
        self._quiet_wins[board.position(), count] = quiet
        return quiet

    def refutation(self, board: Board) -> tuple[Point, ...]:
        """The win of the side to move, or its best move if none is proved."""
        found = self._engine.search(board, nodes=self._nodes)
        return found.line if (found.win_in or 0) > 0 else (found.move,)

    def verdict(self, board: Board, move: Point, count: int) -> Verdict:
        """Judge a legal move as the first of `count`."""
        after = board_after(board, move)
        if after.outcome:
            return Verdict(after.outcome.winner is not None, ())
        defence = self._engine.search(after, nodes=self._nodes)
        if defence.win_in and defence.win_in > 0:
            return Verdict(False, defence.line)
        if defence.win_in and -defence.win_in < count:
            return Verdict(True, (defence.move,))
        for reply in dict.fromkeys([defence.move, *after.legal_moves()]):
            after.push(reply)
            if count == 1 or after.outcome or self.winning_move(after, count - 1) is None:
                return Verdict(False, (reply,))
            after.pop()
        # Every reply is now proved to lose, so a second search only has to rank them.
        return Verdict(True, self._engine.search(after, nodes=self._nodes).line[:1])
