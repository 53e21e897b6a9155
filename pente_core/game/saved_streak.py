"""A streak that lives in the save."""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path

from pente_core.errors import PenteError
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.losses import Losses
from pente_core.game.standing import Result, Standing, new_seed
from pente_core.game.storage.runs import StaleError, best_finished, reach_milestone, save_step, standing_of, won_boards
from pente_core.game.storage.tables import FILE_NAME, SCHEMA
from pente_core.game.streak import Streak
from pente_core.rules import Board, Rules
from pente_core.support.database import Database


class SavedStreak(Streak):
    """A `Streak` that resumes the run under way in a folder, or starts one, and saves each move before it counts.

    The free game and the `tournament` one each have their own run and their own best. A run keeps the seed that it
    began with. If another process has moved it on, a move raises `StaleError` and this object catches up.
    `on_trouble` hears of a damaged or read-only save, as an error that is not raised, and play goes on.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        on_trouble: Callable[[PenteError], object] | None = None,
        *,
        seed: int | None = None,
        tournament: bool = False,
    ) -> None:
        super().__init__(seed=seed, rules=Rules(tournament=tournament))
        self._database = Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)
        self._given_seed, self._tournament = seed, tournament
        self._is_checked = self._is_first_top_win = False
        self._losses_read = 0
        self._catch_up()

    @property
    def best(self) -> int:
        """The longest streak of any run, this one included."""
        return max(self._best_before, self.wins)

    @property
    def best_before(self) -> int:
        """The longest streak of any earlier run: the record to beat."""
        return self._best_before

    @property
    def is_resumed(self) -> bool:
        """Whether the run was found in the save."""
        return self._is_resumed

    @property
    def is_saving(self) -> bool:
        """Whether moves reach the disk."""
        return self._database.is_saving

    @property
    def is_first_top_win(self) -> bool:
        """Whether the last move won a round against the top level, for the first time in this streak's history."""
        return self._is_first_top_win

    def new_run(self) -> None:
        """Start again, once the run is over."""
        with self._turn_taking:
            if not self.over:
                raise PenteError("the run is not over")
            self._catch_up()

    def _catch_up(self) -> None:
        saved, self._best_before = self._database.write(
            lambda connection: (standing_of(connection, self._tournament), best_finished(connection, self._tournament))
        )
        self._stand_at(saved or Standing(new_seed(self._given_seed)))
        self._is_resumed, self._repairs_known = saved is not None, self._database.repairs

    def _record(self, board: Board, result: Result | None) -> None:
        def work(connection: sqlite3.Connection) -> bool:
            save_step(connection, self._standing, board, result, self.level)
            is_top_win = result == "won" and self.level == TOP_LEVEL
            return is_top_win and reach_milestone(connection, "top tournament" if self._tournament else "top")

        # Put off until the first move, so that a large save starts as quickly as none.
        if not self._is_checked:
            self._database.check()
            self._is_checked = True
        try:
            self._is_first_top_win = self._database.write(work)
        except StaleError:
            was_repaired = self._database.repairs > self._repairs_known
            self._catch_up()
            if was_repaired:
                raise StaleError("the game goes on from what the damaged save still held") from None
            raise

    def _losses_so_far(self) -> Losses:
        # Only one round is ever open, so these are the same from its first move to its last.
        new = self._database.read(
            lambda connection: won_boards(connection, self._tournament, skipping=self._losses_read)
        )
        self._losses.add(new)
        self._losses_read += len(new)
        return self._losses
