"""Learning from games. Everything here returns data, and leaves the words to the caller."""

from pente_core.study.analysis import Analysis, analyze, analyze_many, analyze_position
from pente_core.study.chances import practical_chance
from pente_core.study.coach import Hint, hint, turning_point
from pente_core.study.explorer import Branch, Entry, Explorer
from pente_core.study.history import MistakeTrend, common_mistakes, mistake_trends
from pente_core.study.ideas import Finding, Idea, Pattern, Threat, findings, threats
from pente_core.study.lessons import Lesson, merits
from pente_core.study.moments import Moment
from pente_core.study.second_opinion import judge_retry, reconcile
from pente_core.study.verdicts import Choice, MoveReview

__all__ = [
    "Analysis",
    "Branch",
    "Choice",
    "Entry",
    "Explorer",
    "Finding",
    "Hint",
    "Idea",
    "Lesson",
    "MistakeTrend",
    "Moment",
    "MoveReview",
    "Pattern",
    "Threat",
    "analyze",
    "analyze_many",
    "analyze_position",
    "common_mistakes",
    "findings",
    "hint",
    "judge_retry",
    "merits",
    "mistake_trends",
    "practical_chance",
    "reconcile",
    "threats",
    "turning_point",
]
