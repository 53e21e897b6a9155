"""One puzzle being solved, with no input or output."""

from collections.abc import Callable

from pente_core.errors import PenteError
from pente_core.rules import Point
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
        """Black's moves, the next one included."""
        return self.puzzle.length - (len(self.board.moves) + 1) // 2

    def play(self, move: Point | str) -> Verdict:
        """Judge a move. One that keeps the win is played, with the defender's answer, and a wrong one is not."""
        after = self.board.copy()
        after.push(move)
        verdict = self._verdict(after.moves[-1])
        if not verdict.keeps_win:
            self._settle("failed")
            return verdict
        for reply in verdict.answer:
            after.push(reply)
        self.board = after
        if after.outcome:
            self._settle("solved")
        return verdict

    def hint(self) -> Point:
        """A move that keeps the win."""
        if self.board.outcome:
            raise PenteError("the game is over, so there is no move to find")
        self._settle("helped")
        return self._winning_move()

    def solve(self) -> tuple[Point, ...]:
        """Give up: play the rest for both sides, and return those moves."""
        self._settle("failed")
        start = len(self.board.moves)
        while not self.board.outcome:
            self.play(self._winning_move())
        return self.board.moves[start:]

    def skip(self) -> None:
        """Leave the puzzle, which counts only if it has no result yet."""
        self._settle("skipped")

    def _settle(self, result: Result) -> None:
        if self.result is None:
            if self._on_result:
                self._on_result(result)
            self.result = result

    def _verdict(self, move: Point) -> Verdict:
        # The stored line was proved when it was mined.
        rest = self._rest_of_line()
        if rest[:1] == (move,):
            return Verdict(True, rest[1:2])
        return self._judge.verdict(self.board, move, self.moves_left)

    def _winning_move(self) -> Point:
        move = next(iter(self._rest_of_line()), None) or self._judge.winning_move(self.board, self.moves_left)
        assert move is not None, "every move so far was proved to keep the win"
        return move

    def _rest_of_line(self) -> tuple[Point, ...]:
        played = self.board.moves
        return self.puzzle.line[len(played) :] if self.puzzle.line[: len(played)] == played else ()
