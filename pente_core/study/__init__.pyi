from .advice import Hint, hint, judge_retry, reconcile, turning_point
from .analysis import Analysis, analyze, analyze_many, analyze_position
from .choices import Choice, is_poor, practical_chance
from .coach import Coach, explain, marks
from .explorer import Branch, Entry, Explorer
from .history import MistakeTrend, Summary, Tally, common_mistakes, mistake_trends
from .ideas import Finding, Idea, Pattern, Threat, findings, threats
from .lessons import Lesson, merits
from .moments import Moment, MoveReview
from .progress import Progress
from .tutor import Tutor

__all__ = [
    "Analysis",
    "Branch",
    "Choice",
    "Coach",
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
    "Progress",
    "Summary",
    "Tally",
    "Threat",
    "Tutor",
    "analyze",
    "analyze_many",
    "analyze_position",
    "common_mistakes",
    "explain",
    "findings",
    "hint",
    "is_poor",
    "judge_retry",
    "marks",
    "merits",
    "mistake_trends",
    "practical_chance",
    "reconcile",
    "threats",
    "turning_point",
]
