"""Positions to solve: shipped wins and defences, the player's own missed wins, and the lessons."""

from pente_core.study.puzzles.attempt import Attempt, Verdict
from pente_core.study.puzzles.collection import Puzzle
from pente_core.study.puzzles.course import Course, PuzzleTotals
from pente_core.study.puzzles.exercises import Exercise
from pente_core.study.puzzles.tutorial import Tutorial

__all__ = ["Attempt", "Course", "Exercise", "Puzzle", "PuzzleTotals", "Tutorial", "Verdict"]
