"""One puzzle being solved, with no input or output, and the judge of its moves."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pente_core.engine import Engine
from pente_core.engine.scores import SHORT_WIN
from pente_core.errors import PenteError
from pente_core.rules import Board, Move, Point
from pente_core.rules.replay import board_after
from pente_core.study.puzzles.collection import Puzzle

Result = Literal["solved", "helped", "skipped", "failed"]

_NODES = 200_000


class Verdict(NamedTuple):
    """Whether a move keeps the win, or in a puzzle with `answers` is one of them, and the other side's `answer` to it.

    That is the longest defence to a move that keeps the win, and otherwise a refutation. It is one move, unless the
    other side now has a forced win: then it is that whole line. A move that ends the puzzle has no answer.
    If the move wins too, but not within the count, `slower_win` is the moves that it takes, and it has no answer.
    """

    keeps_win: bool
    answer: tuple[Point, ...]
    slower_win: int | None = None


class Attempt:
    """One try at `puzzle`, on `board`. `result` is `solved`, `helped`, `skipped` or `failed`, once that is certain.

    `on_result` hears of it at that moment, so that quitting hides no wrong move.
    """

    def __init__(self, puzzle: Puzzle, on_result: Callable[[Result], object] | None = None) -> None:
        self.puzzle, self.board = puzzle, puzzle.board()
        self.result: Result | None = None
        self._on_result, self._judge = on_result, Judge()

    @property
    def moves_left(self) -> int:
        """The solver's moves, the next one included."""
        return (1 if self.puzzle.answers else self.puzzle.length) - (len(self.board.moves) + 1) // 2

    @property
    def is_over(self) -> bool:
        """Whether the last move of the solution has been played."""
        return bool(self.board.moves if self.puzzle.answers else self.board.outcome)

    def play(self, move: Move) -> Verdict:
        """Judge a move. A right one is played, with the defender's answer, and a wrong one is not.

        A slower win is not played either, but it does not fail the attempt.
        """
        after = board_after(self.board, move)
        self._refuse_if_over()
        verdict = self._verdict(after)
        if verdict.keeps_win:
            self.board = board_after(after, *verdict.answer)
            if self.is_over:
                self._settle("solved")
        elif not verdict.slower_win:
            self._settle("failed")
        return verdict

    def hint(self) -> Point:
        """A right move."""
        self._refuse_if_over()
        self._settle("helped")
        return self._right_move()

    def solve(self) -> tuple[Point, ...]:
        """Give up: play the rest for both sides, and return those moves."""
        self._settle("failed")
        start = len(self.board.moves)
        while not self.is_over:
            self.play(self._right_move())
        return self.board.moves[start:]

    def skip(self) -> None:
        """Leave the puzzle, which counts only if it has no result yet."""
        self._settle("skipped")

    def _settle(self, result: Result) -> None:
        if self.result is None:
            if self._on_result:
                self._on_result(result)
            self.result = result

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise PenteError("the game is over, so there is no move to find")

    def _verdict(self, after: Board) -> Verdict:
        move = after.moves[-1]
        if self.puzzle.answers:
            return Verdict(True, ()) if move in self.puzzle.answers else Verdict(False, self._punishment(after))
        # The stored line was proved when it was mined.
        rest = self._rest_of_line()
        if rest[:1] == (move,):
            return Verdict(True, rest[1:2])
        return self._judge.verdict(self.board, move, self.moves_left)

    def _punishment(self, after: Board) -> tuple[Point, ...]:
        # Where no win is threatened, the line is the move that shows what was at stake.
        if not self.puzzle.length and after.is_legal(self.puzzle.line[0]):
            return self.puzzle.line[:1]
        return self._judge.refutation(after)

    def _right_move(self) -> Point:
        if self.puzzle.answers:
            return self.puzzle.answers[0]
        move = next(iter(self._rest_of_line()), None) or self._judge.winning_move(self.board, self.moves_left)
        assert move is not None, "every move so far was proved to keep the win"
        return move

    def _rest_of_line(self) -> tuple[Point, ...]:
        played = self.board.moves
        return self.puzzle.line[len(played) :] if self.puzzle.line[: len(played)] == played else ()


class Judge:
    """Whether a move keeps a win within a count. A yes is a proof, and so is a no with up to three moves to come.

    It keeps its proofs, so one judge should follow a puzzle from its first move to its last.
    """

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
                return Verdict(False, (), 1 - defence.win_in) if defence.win_in else Verdict(False, (reply,))
            after.pop()
        # Every reply is now proved to lose, so a second search only has to rank them.
        return Verdict(True, self._engine.search(after, nodes=self._nodes).line[:1])
