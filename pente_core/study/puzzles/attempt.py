"""One puzzle being solved, with no input or output."""

from collections.abc import Callable

from pente_core.errors import PenteError
from pente_core.rules import Board, Move, Point
from pente_core.rules.replay import board_after
from pente_core.study.puzzles.collection import Puzzle
from pente_core.study.puzzles.judge import Judge, Verdict
from pente_core.study.puzzles.results import Result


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
        """Judge a move. A right one is played, with the defender's answer, and a wrong one is not."""
        after = board_after(self.board, move)
        self._refuse_if_over()
        verdict = self._verdict(after)
        if not verdict.keeps_win:
            self._settle("failed")
            return verdict
        self.board = board_after(after, *verdict.answer)
        if self.is_over:
            self._settle("solved")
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
