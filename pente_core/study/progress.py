"""How a player is getting on, from all that their folder holds."""

import os
from collections.abc import Callable
from typing import Any

from pente_core.game import Save
from pente_core.study.history import MistakeTrend, mistake_trends
from pente_core.study.puzzles import Course, Tutorial
from pente_core.support.database import OnTrouble

_GAMES_SURVEYED = 20


class Progress:
    """The `save`, the puzzles' `course` and the `tutorial` in a folder. `on_trouble` is as for `SavedStreak`.

    Each game that is new to the coach takes about a second, and `progress` is then as for `mistake_trends`.
    """

    def __init__(self, folder: str | os.PathLike[str], on_trouble: OnTrouble | None = None) -> None:
        self._folder, self.save = folder, Save(folder, on_trouble)
        self.course, self.tutorial = Course(folder, on_trouble), Tutorial(folder, on_trouble)

    def mistakes(
        self, *, practice: bool | None = None, progress: Callable[[int, int], object] | None = None
    ) -> tuple[list[MistakeTrend], int]:
        """The mistakes of the last 20 games, commonest first, and the number of games.

        With `practice` true or false, they are only practice games or only the streak's rounds.
        """
        games = self.save.recent_games(_GAMES_SURVEYED, practice=practice)
        return mistake_trends(games, cache=self._folder, progress=progress), len(games)

    def to_dict(
        self, *, practice: bool = False, progress: Callable[[int, int], object] | None = None
    ) -> dict[str, Any]:
        """What `pente stats --json` prints, for the streak's rounds or for `practice` games."""
        rating, defences = self.save.rating(), self.course.totals(defend=True)
        mistakes, _games = self.mistakes(practice=practice, progress=progress)
        rated = {"value": round(rating.value), "deviation": round(rating.deviation), "games": rating.games}
        return {
            **self.save.totals(practice=practice)._asdict(),
            "tournament": self.save.totals(tournament=True, practice=practice)._asdict(),
            "puzzles": self.course.totals()._asdict(),
            "defences": {"total": defences.total, "tried": defences.tried, "solved": defences.solved},
            "mistakes": [{"topic": mistake.topic, "count": mistake.total} for mistake in mistakes],
            "rating": {**rated, "level": rating.even_level()} if rating.games else None,
        }
