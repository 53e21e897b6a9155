"""A streak that lives in the save."""

import os
import sqlite3
from collections.abc import Callable

from pente_core.errors import PenteError
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.losses import Losses
from pente_core.game.run_state import Result, RunState, new_seed
from pente_core.game.storage.runs import StaleError, best_finished, reach_milestone, run_state_of, save_step, won_boards
from pente_core.game.storage.tables import open_database
from pente_core.game.streak import Streak
from pente_core.rules import Board, Rules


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
        self._database = open_database(folder, on_trouble)
        self._tournament = tournament
        self._is_first_top_win = False
        self._losses_read = 0
        self._start()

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

    def _start(self) -> None:
        """Take up the run that the save holds, or else a new one."""
        saved, self._best_before = self._database.write(
            lambda connection: (run_state_of(connection, self._tournament), best_finished(connection, self._tournament))
        )
        self._resume(saved or RunState(new_seed(self._given_seed)))
        self._is_resumed, self._recoveries_known = saved is not None, self._database.recoveries

    def _record(self, board: Board, result: Result | None) -> None:
        def work(connection: sqlite3.Connection) -> bool:
            save_step(connection, self._run_state, board, result, self.level)
            is_top_win = result == "won" and self.level == TOP_LEVEL
            return is_top_win and reach_milestone(connection, "top tournament" if self._tournament else "top")

        try:
            self._is_first_top_win = self._database.write(work)
        except StaleError:
            was_recovered = self._database.recoveries > self._recoveries_known
            self._start()
            if was_recovered:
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
