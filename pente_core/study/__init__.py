"""Learning from games. Everything here returns data, and leaves the words to the caller."""

from pente_core.study.analysis import Analysis, analyze, analyze_many
from pente_core.study.moments import Moment
from pente_core.study.verdicts import Choice, MoveReview

__all__ = ["Analysis", "Choice", "Moment", "MoveReview", "analyze", "analyze_many"]
