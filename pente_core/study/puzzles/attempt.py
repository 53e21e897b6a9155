"""One puzzle being solved, with no input or output."""

from collections.abc import Callable

from pente_core.rules import Board, Point
from pente_core.study.puzzles.collection import Puzzle
from pente_core.study.puzzles.judge import Judge, Verdict
from pente_core.study.puzzles.progress import Result


class Attempt:
    """`record` hears the result once, as soon as it is certain, so that quitting hides no wrong move."""

    def __init__(self, puzzle: Puzzle, record: Callable[[Puzzle, Result], None]) -> None:
        self.puzzle, self.board = puzzle, puzzle.board()
        self.result: Result | None = None
        self._record, self._judge = record, Judge()

    @property
    def moves_left(self) -> int:
        """Black's moves, the next one included."""
        return self.puzzle.length - (len(self.board.moves) + 1) // 2

    def play(self, move: Point) -> tuple[Verdict, Board]:
        """Judge a legal move, and return the board after its reply too. A wrong move is not kept."""
        verdict = self._verdict(move)
        after = self._after(self.board, move, verdict)
        if not verdict.keeps_win:
            self.settle("failed")
        else:
            self.board = after
            if after.outcome:
                self.settle("solved")
        return verdict, after

    def hint(self) -> Point:
        """A move that keeps the win."""
        self.settle("helped")
        return self._winning_move()

    def solve(self) -> tuple[Point, ...]:
        """Give up: play the rest for both sides, and return those moves."""
        self.settle("failed")
        start = len(self.board.moves)
        while not self.board.outcome:
            self.play(self._winning_move())
        return self.board.moves[start:]

    def settle(self, result: Result) -> None:
        if self.result is None:
            self._record(self.puzzle, result)
            self.result = result

    def _verdict(self, move: Point) -> Verdict:
        # The stored line was proved when it was mined.
        rest = self._rest_of_line()
        if rest[:1] == (move,):
            return Verdict(True, next(iter(rest[1:]), None))
        return self._judge.verdict(self.board, move, self.moves_left)

    def _winning_move(self) -> Point:
        move = next(iter(self._rest_of_line()), None) or self._judge.winning_move(self.board, self.moves_left)
        assert move is not None, "every move so far was proved to keep the win"
        return move

    def _rest_of_line(self) -> tuple[Point, ...]:
        played = self.board.moves
        return self.puzzle.line[len(played) :] if self.puzzle.line[: len(played)] == played else ()

    @staticmethod
    def _after(board: Board, move: Point, verdict: Verdict) -> Board:
        after = board.copy()
        for point in filter(None, (move, verdict.reply)):
            after.push(point)
        return after
