"""Proved wins to solve: the shipped collection, the player's own missed wins, and a judge for the answers."""

from pente_core.study.puzzles.attempt import Attempt
from pente_core.study.puzzles.collection import Puzzle
from pente_core.study.puzzles.course import Course, PuzzleTotals
from pente_core.study.puzzles.judge import Verdict

__all__ = ["Attempt", "Course", "Puzzle", "PuzzleTotals", "Verdict"]
