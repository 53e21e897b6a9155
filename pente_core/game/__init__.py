"""The streak game with a save, and practice beside it. `Streak` and `Opponent` are in `pente_core` itself."""

from pente_core.game.practice import Practice
from pente_core.game.save import Round, Save, Totals
from pente_core.game.saved_streak import SavedStreak
from pente_core.game.storage.runs import StaleError

__all__ = ["Practice", "Round", "Save", "SavedStreak", "StaleError", "Totals"]
