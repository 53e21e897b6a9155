"""A practice game that lives in the save."""

import os
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from pente_core.errors import PenteError, quote
from pente_core.game.finished import own_record
from pente_core.game.practice import OPENING_STONES, Practice
from pente_core.game.storage.practice import PracticeState, save_practice, unfinished_practice
from pente_core.game.storage.tables import open_database
from pente_core.rules import Board, Player
from pente_core.rules.replay import board_at

if TYPE_CHECKING:
    from pente_core.game.opponent import Opponent
    from pente_core.records import Record


class SavedPractice(Practice):
    """A `Practice` against a level, or between two people, that `save()` keeps in a folder.

    A game with `is_helped` is not rated. `undo()` sets it, and so should a caller who gives a hint.
    `on_trouble` is as for `SavedStreak`.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        on_trouble: Callable[[PenteError], object] | None = None,
        *,
        start: Board,
        opponent: "Opponent | None",
        colour: Player = Player.BLACK,
    ) -> None:
        super().__init__(start, opponent, colour)
        if opponent is not None and not hasattr(opponent, "_seed"):
            raise PenteError("a saved game needs an Opponent, not {value}", value=quote(opponent))
        self._database = open_database(folder, on_trouble)
        self._given, self.is_helped = len(start.moves), False
        self._saved: PracticeState | None = None

    @staticmethod
    def resume(
        folder: str | os.PathLike[str], on_trouble: Callable[[PenteError], object] | None = None
    ) -> "SavedPractice | None":
        """The unfinished game in a folder, if there is one. The AI gives the replies that it would have given."""
        database = open_database(folder, on_trouble)
        saved = database.read(unfinished_practice)
        if saved is None:
            return None
        from pente_core.game.opponent import Opponent  # Not before, so the streak starts without the engine.

        start = board_at(saved.board, saved.given)
        opponent = None if saved.level is None else Opponent(saved.level, saved.seed)
        game = SavedPractice(folder, on_trouble, start=start, opponent=opponent, colour=saved.colour)
        game.board, game.is_helped = saved.board.copy(), saved.is_helped
        game._database, game._swap, game._saved = database, saved.swap, saved
        return game

    @property
    def is_saved(self) -> bool:
        """Whether the game, as it stands, is on the disk."""
        return self._database.is_saving and self._saved is not None and self._saved == self._state()

    def record(self) -> "Record":
        """The game so far, with pente.org's tags."""
        level = self.opponent.level if self.opponent else None
        return own_record(self.board, level, self.colour, datetime.now(), {"Event": "Practice"})

    def save(self) -> None:
        """Keep the game as it stands, once the person has made a move.

        A folder holds one unfinished game, which this replaces. A finished game is kept for good.
        """
        state = self._state()
        is_kept_for_good = self.board.outcome and self._saved and self._saved.board == self.board
        if state != self._saved and not is_kept_for_good:
            self._database.write(lambda connection: save_practice(connection, state))
            self._saved = state

    def undo(self) -> bool:
        """As on `Practice`. A finished game stays as it ended, and a new one goes on from the position."""
        was_over = self.board.outcome is not None
        if not super().undo():
            return False
        if was_over or len(self.board.moves) < self._given:
            self._given = len(self.board.moves)
        self._forget_finished_game()
        self.is_helped = True
        return True

    def restart(self) -> None:
        """As on `Practice`. The new game has had no help."""
        super().restart()
        self._given, self.is_helped = len(self.board.moves), False
        self._forget_finished_game()

    def _forget_finished_game(self) -> None:
        if self._saved and self._saved.board.outcome:
            self._saved = None

    def _state(self) -> PracticeState | None:
        if not self._has_begun():
            return None
        level, seed = (self.opponent.level, self.opponent._seed) if self.opponent else (None, 0)
        return PracticeState(self.board.copy(), self._given, self.colour, level, self.is_helped, seed, self._swap)

    def _has_begun(self) -> bool:
        """Whether the person has done anything yet."""
        if self.choices and self._swap.stones == OPENING_STONES[self.board.rules.opening]:
            return False
        played = len(self.board.moves) - self._given
        # A single move that leaves the person to play was the AI's.
        return played > 1 or (played == 1 and (self.opponent is None or self.board.turn is not self.colour))
