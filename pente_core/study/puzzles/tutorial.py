"""The lessons, and which of them a player has finished."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from pente_core.errors import PenteError, whole_number
from pente_core.study.puzzles.collection import LESSON
from pente_core.study.puzzles.exercises import EXERCISES, Exercise
from pente_core.study.puzzles.results import FILE_NAME, SCHEMA, add_result, read_results
from pente_core.support.database import Database


class Tutorial:
    """The lessons of the player whose save is in a folder. `on_trouble` is as for `SavedStreak`.

    They are numbered from 1, in the order of `TOPICS`: `rules`, and then the value of each `Idea`.
    """

    TOPICS: ClassVar[tuple[str, ...]] = tuple(EXERCISES)

    def __init__(
        self, folder: str | os.PathLike[str], on_trouble: Callable[[PenteError], object] | None = None
    ) -> None:
        self._database = Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)

    def exercises(self, lesson: int) -> tuple[Exercise, ...]:
        """The positions of a lesson, in order."""
        return EXERCISES[self._topic(lesson)]

    def finished(self) -> frozenset[int]:
        """The lessons that the player has been through."""
        solved = self._database.read(read_results).solved
        return frozenset(lesson for lesson, topic in enumerate(self.TOPICS, 1) if LESSON + topic in solved)

    def finish(self, lesson: int) -> None:
        """Save that the player has been through a lesson."""
        whole = replace(self.exercises(lesson)[-1].puzzle, key=LESSON + self._topic(lesson))
        self._database.write(lambda connection: add_result(connection, whole, "solved"))

    def _topic(self, lesson: int) -> str:
        return self.TOPICS[whole_number("lesson", lesson, 1, len(self.TOPICS)) - 1]
