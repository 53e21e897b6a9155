"""The lessons, and which of them a player has finished."""

import os
from typing import ClassVar

from pente_core.errors import whole_number
from pente_core.study.puzzles.collection import LESSON
from pente_core.study.puzzles.course import add_result, open_results, read_results
from pente_core.study.puzzles.exercises import EXERCISES, Exercise
from pente_core.support.database import OnTrouble


class Tutorial:
    """The lessons of the player whose save is in a folder. `on_trouble` is as for `SavedStreak`.

    They are numbered from 1, in the order of `TOPICS`: `rules`, and then the value of each `Idea`.
    """

    TOPICS: ClassVar[tuple[str, ...]] = tuple(EXERCISES)

    def __init__(self, folder: str | os.PathLike[str], on_trouble: OnTrouble | None = None) -> None:
        self._database = open_results(folder, on_trouble)

    def exercises(self, lesson: int) -> tuple[Exercise, ...]:
        """The positions of a lesson, in order."""
        return EXERCISES[self._topic(lesson)]

    def finished(self) -> frozenset[int]:
        """The lessons that the player has been through."""
        solved = self._database.read(read_results).solved
        return frozenset(lesson for lesson, topic in enumerate(self.TOPICS, 1) if LESSON + topic in solved)

    def finish(self, lesson: int) -> None:
        """Save that the player has been through a lesson."""
        add_result(self._database, LESSON + self._topic(lesson), 1, "solved")

    def _topic(self, lesson: int) -> str:
        return self.TOPICS[whole_number("lesson", lesson, 1, len(self.TOPICS)) - 1]
