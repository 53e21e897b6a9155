"""Advice for a player: a move to play now, where a game was lost, and the mistakes that keep coming back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pente_core.engine import Engine
from pente_core.records import Record
from pente_core.rules import Board, Player, Point
from pente_core.study.analysis import analyze, analyze_many
from pente_core.study.ideas import Finding
from pente_core.study.lessons import merits
from pente_core.study.moments import Moment
from pente_core.study.verdicts import Choice, choice_of

_HINT_NODES = 300_000
# Enough for the slips that a person repeats, and quick enough for many rounds at once.
_SURVEY_NODES = 3_000


@dataclass(frozen=True)
class Hint:
    """The engine's move, and the most telling thing that it does, if it has a name."""

    choice: Choice
    reason: Finding | None


def hint(board: Board) -> Hint:
    """A good move for the side to move. The same board always gets the same hint."""
    choice = choice_of(Engine().search(board, nodes=_HINT_NODES))
    return Hint(choice, next(iter(merits(board, choice.move)), None))


def where_lost(board: Board) -> Moment | None:
    """Black's deciding error in a game that black lost or gave up, if one stands out."""
    deciding = analyze(Record(board, result="0-1"), focus=Player.BLACK).deciding
    return deciding if deciding and deciding.review.player is Player.BLACK else None


def before_the_loss(board: Board) -> tuple[Board, Point | None]:
    """Such a game just before that error, and the error. With none, the last position with black to move."""
    moment, start = where_lost(board), board.copy()
    while start.outcome or start.turn is not Player.BLACK or (moment and len(start.moves) >= moment.review.number):
        start.pop()
    return start, moment.review.played.move if moment else None


def common_mistakes(boards: Iterable[Board], player: Player) -> list[tuple[str, int]]:
    """The topics of the moves that cost this player most in these games, with their counts, commonest first."""
    topics = Counter(
        moment.lesson.finding.pattern.topic
        for analysis in analyze_many(boards, nodes=_SURVEY_NODES, focus=player)
        for moment in analysis.moments
        if moment.review.player is player and moment.lesson
    )
    return topics.most_common()
