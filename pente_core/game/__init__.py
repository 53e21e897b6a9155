"""The streak game and practice, with their save. `Streak` and `Opponent` are in `pente_core` itself."""

from pente_core.game.finished import PracticeGame, Round
from pente_core.game.practice import Practice
from pente_core.game.rating import Rating
from pente_core.game.save import Save, Totals
from pente_core.game.saved_practice import SavedPractice
from pente_core.game.saved_streak import SavedStreak
from pente_core.game.storage.runs import StaleError

__all__ = [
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
