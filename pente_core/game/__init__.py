"""The streak game and practice, with their save. `Streak` and `Opponent` are in `pente_core` itself."""

from pente_core.game.finished import FinishedGame, PracticeGame, Round
from pente_core.game.practice import Practice
from pente_core.game.rating import Rating
from pente_core.game.save.history import Save, Totals
from pente_core.game.save.playing import SavedPractice, SavedStreak, StaleError

__all__ = [
    "FinishedGame",
    "Practice",
    "PracticeGame",
    "Rating",
    "Round",
    "Save",
    "SavedPractice",
    "SavedStreak",
    "StaleError",
    "Totals",
]
