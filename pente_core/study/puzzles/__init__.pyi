from .attempt import Attempt, Verdict
from .collection import Puzzle
from .course import Course, PuzzleTotals
from .tutorial import Exercise, Tutorial

__all__ = ["Attempt", "Course", "Exercise", "Puzzle", "PuzzleTotals", "Tutorial", "Verdict"]
