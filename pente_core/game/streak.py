"""The streak game, with no input or output."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pente_core.errors import IllegalMoveError, PenteError, seed_number
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.standing import Result, Standing, ends_run, result_of
from pente_core.rules import Board, Player, Point, Rules

if TYPE_CHECKING:
    from pente_core.game.opponent import Opponent

# 2**64 over the golden ratio, so that the rounds of nearby seeds share no seed.
_SEED_STEP = 0x9E3779B97F4A7C15


class Streak:
    """A run of rounds as black, against an AI that goes up a level with each round that it loses.

    A won or drawn round gives way to a fresh board at once, and a lost one ends the run.
    The same seed and moves bring the same replies. Without a seed they vary from run to run.
    """

    _standing: Standing
    _opponent: "Opponent | None"
    _over: bool

    def __init__(self, *, seed: int | None = None, rules: Rules | None = None) -> None:
        self._rules = rules
        self._won_boards: list[Board] = []
        self._last_board: Board | None = None
        self._stand_at(Standing(seed_number(int.from_bytes(os.urandom(8)) if seed is None else seed)))

    @property
    def board(self) -> Board:
        """A copy of the round under way, or of the round that ended the run."""
        return Board(self._standing.moves, self._rules)

    @property
    def last_board(self) -> Board | None:
        """A copy of the final board of the last round that ended, if one has."""
        return None if self._last_board is None else self._last_board.copy()

    @property
    def wins(self) -> int:
        """The rounds won in this run."""
        return self._standing.wins

    @property
    def level(self) -> int:
        """The AI's level: one more than the wins, up to the top level."""
        return min(self.wins + 1, TOP_LEVEL)

    @property
    def over(self) -> bool:
        """Whether the player has lost or resigned."""
        return self._over

    def play(self, move: Point | str) -> tuple[Point, ...]:
        """Play the player's move, and return the points that it captured."""
        board = self.board
        if self._over:
            raise IllegalMoveError("the run is over")
        if board.turn is not Player.BLACK:
            raise IllegalMoveError("it is the AI's turn")
        captured = board.push(move)
        self._advance(board, result_of(board))
        self._skips_reply = board.outcome is not None
        return captured

    def reply(self) -> Point | None:
        """Play the AI's move and return it. Return None if the player's move has just ended the round."""
        board = self.board
        if self._over:
            raise PenteError("the run is over")
        if self._skips_reply:
            self._skips_reply = False
            return None
        if board.turn is not Player.WHITE:
            raise PenteError("it is the player's turn")
        if self._opponent is None:
            from pente_core.game.opponent import Opponent  # Not before, so the game starts without the engine.

            seed = seed_number(self._standing.seed + self._standing.number * _SEED_STEP)
            self._opponent = Opponent(self.level, seed=seed, losses=self._losses())
        move = self._opponent.choose(board)
        board.push(move)
        self._advance(board, result_of(board))
        return move

    def resign(self) -> None:
        """Give up the round, which ends the run."""
        if self._over:
            raise PenteError("the run is over")
        self._advance(self.board, "resigned")

    def _stand_at(self, standing: Standing) -> None:
        Board(standing.moves, self._rules)  # Refuses bad rules now, and not at the first move.
        self._standing = standing
        self._opponent = None
        self._over = self._skips_reply = False

    def _advance(self, board: Board, result: Result | None) -> None:
        self._record(board, result)
        self._standing = self._standing.after(board, result)
        if result:
            self._last_board, self._opponent, self._over = board, None, ends_run(result)

    def _record(self, board: Board, result: Result | None) -> None:
        """Hears of each step before it counts. Raising here leaves the run as it was."""
        if result == "won":
            self._won_boards.append(board)

    def _losses(self) -> Iterable[Board]:
        """The rounds that the AI lost before this one, oldest first."""
        return tuple(self._won_boards)
