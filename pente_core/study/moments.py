"""Picks the few moves that mattered, by what they did to a person's chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pente_core.engine.scores import SHORT_WIN
from pente_core.rules import Player
from pente_core.study.chances import practical_chance, practical_cost
from pente_core.study.lessons import Lesson
from pente_core.study.verdicts import MoveReview, loses, wins

MomentKind = Literal["losing_move", "missed_win", "slower_win", "mistake"]

_MOST_MOMENTS = 5
# The fall in the practical chance that makes a mistake. Without the second, black's second stone is one in most games.
_MISTAKE, _MISTAKE_WHILE_AHEAD = 0.1, 0.2
# An error with a short proof teaches more than one that is a matter of judgement, so it counts as this much larger.
_PROOF_BONUS = 0.2
# A loss within this many of the opponent's moves is an overlooked four, open three or fifth pair.
_OVERSIGHT = 2
# Nobody could foresee a loss that takes this many of the opponent's moves.
_REMOTE = 10


@dataclass(frozen=True)
class Moment:
    """A move that mattered. `deciding` marks the game's turning point.

    - `losing_move`: `review.played` is a proved loss. `review.best` would have held, or even won.
    - `missed_win`: `review.best` is a proved win, and no proof was found for the move played.
    - `slower_win`: both win, but `review.best` does it sooner, and within three moves.
    - `mistake`: the practical chance fell by ten points or more, though no proof was gained or lost.

    `lesson` is the idea behind it, where the board shows one.
    """

    kind: MomentKind
    review: MoveReview
    deciding: bool = False
    lesson: Lesson | None = None

    def __repr__(self) -> str:
        review = self.review
        details = [self.kind, f"played {review.played.move}", f"best {review.best.move}"]
        if self.lesson:
            details.append(self.lesson.finding.pattern)
        return f"<Moment at move {review.number}{', deciding' if self.deciding else ''}: {', '.join(details)}>"

    @property
    def is_note(self) -> bool:
        """Whether it deserves only a mention: it cost a person little, or only a very long line punishes it."""
        if self.kind == "slower_win":
            return False
        return not _is_costly(self.review) or (_is_remote(self.review) and not self.deciding)


def key_moments(
    reviews: Sequence[MoveReview], winner: Player | None, focus: Player | None = None
) -> tuple[Moment, ...]:
    """The moments of a game, in the order of play. With a `focus`, the other side has at most the deciding one."""
    moments = [moment for review in reviews if (moment := moment_of(review))]
    deciding = _turning_point(moments, reviews, winner)
    ranked = by_importance(
        [
            replace(moment, deciding=moment is deciding)
            for moment in moments
            if moment is deciding or focus in (None, moment.review.player)
        ]
    )
    # Long proofs come and go as the search finds and loses them, so one note is enough.
    other_notes = [moment for moment in ranked if moment.is_note][1:]
    kept = [moment for moment in ranked if moment not in other_notes][:_MOST_MOMENTS]
    return tuple(sorted(kept, key=lambda moment: moment.review.number))


def moment_of(review: MoveReview) -> Moment | None:
    """The move as a moment with no lesson yet, if it is an error of any kind."""
    best, played = review.best, review.played
    if loses(played) and not loses(best):
        return Moment("losing_move", review)
    if wins(best) and not wins(played):
        return Moment("missed_win", review)
    if best.win_in and played.win_in:
        if wins(best):
            is_slower = best.win_in <= SHORT_WIN and best.win_in < played.win_in
            return Moment("slower_win", review) if is_slower else None
        # A game that only a long line loses is still open between people, until an oversight ends it.
        if best.has_short_proof or -played.win_in > _OVERSIGHT:
            return None
    return Moment("mistake", review) if _is_costly(review) else None


def by_importance(moments: Sequence[Moment]) -> list[Moment]:
    """The deciding moment, then the others by what they cost, and then the notes."""
    return sorted(moments, key=lambda moment: (moment.deciding, not moment.is_note, _weight(moment)), reverse=True)


def _turning_point(moments: Sequence[Moment], reviews: Sequence[MoveReview], winner: Player | None) -> Moment | None:
    """The loser's error that threw away the largest share of their chances for good."""
    errors = [moment for moment in moments if moment.kind != "slower_win"]
    losers_errors = [moment for moment in errors if winner and moment.review.player is not winner]

    def gravity(moment: Moment) -> tuple[bool, float, float]:
        review = moment.review
        later = (each.best for each in reviews if each.player is review.player and each.number > review.number)
        left = max(map(practical_chance, (review.played, *later)))
        share = max(1 - left / practical_chance(review.best), 0)
        return _is_costly(review), share / 2 if _is_remote(review) else share, practical_cost(review)

    return max(losers_errors or errors, key=gravity, default=None)


def _is_costly(review: MoveReview) -> bool:
    if wins(review.played):
        return False
    is_still_ahead = practical_chance(review.played) >= 0.5 and not review.best.has_short_proof
    return practical_cost(review) >= (_MISTAKE_WHILE_AHEAD if is_still_ahead else _MISTAKE)


def _is_remote(review: MoveReview) -> bool:
    return (review.played.win_in or 0) <= -_REMOTE and not review.best.has_short_proof


def _weight(moment: Moment) -> float:
    review = moment.review
    if moment.kind != "slower_win" and (review.best.has_short_proof or review.played.has_short_proof):
        return practical_cost(review) + _PROOF_BONUS
    return practical_cost(review)
