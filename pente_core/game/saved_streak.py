"""A streak that lives in the save."""

from collections.abc import Iterable

from pente_core.game.save import StaleError, Store
from pente_core.game.standing import Result
from pente_core.game.streak import Streak
from pente_core.rules import Board


class SavedStreak(Streak):
    """Resumes the run under way, or starts one, and saves each move before it counts.

    A run keeps the seed that it began with, so a restart brings the same replies. If another process has
    moved the run on, a move raises `StaleError` and this object catches up with the save.
    """

    def __init__(self, store: Store, *, seed: int | None = None) -> None:
        super().__init__(seed=seed)
        self._store, self._new_run = store, self._standing
        self._catch_up()

    @property
    def best(self) -> int:
        """The longest streak of any run, this one included."""
        return max(self._best_before, self.wins)

    @property
    def is_record(self) -> bool:
        """Whether this run has passed every other."""
        return self.wins > self._best_before

    @property
    def is_resumed(self) -> bool:
        """Whether the run was found in the save."""
        return self._is_resumed

    @property
    def is_saving(self) -> bool:
        """Whether moves reach the disk."""
        return self._store.is_saving

    @property
    def has_other_seed(self) -> bool:
        """Whether the run began with a seed other than the one given."""
        return self._standing.seed != self._new_run.seed

    def _catch_up(self) -> None:
        saved = self._store.resume()
        self._stand_at(saved or self._new_run)
        self._is_resumed = saved is not None
        self._best_before = self._store.best_finished()

    def _record(self, board: Board, result: Result | None) -> None:
        try:
            self._store.save(self._standing, board, result, self.level)
        except StaleError:
            self._catch_up()
            raise

    def _losses(self) -> Iterable[Board]:
        # Only one round is ever open, so this set is the same from its first move to its last.
        return (won.board for won in self._store.rounds(result="won"))
