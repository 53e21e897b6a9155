"""Picks the few moves that mattered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pente_core.engine.scores import SHORT_WIN
from pente_core.rules import Player
from pente_core.study.lessons import Lesson
from pente_core.study.verdicts import MoveReview, loses, wins

Kind = Literal["losing_move", "missed_win", "slower_win", "mistake"]

_MOST_MOMENTS = 5
# The drop in the estimated chance of winning that makes a mistake.
_MISTAKE = 0.2
# With less chance than this, the game was lost before the move that made it certain.
HOPELESS = 0.2


@dataclass(frozen=True)
class Moment:
    """A move that mattered. At most one moment of a game is `deciding`.

    - `losing_move`: `review.played` is a proved loss. `review.best` would have held, or even won.
    - `missed_win`: `review.best` is a proved win, and no proof was found for the move played.
    - `slower_win`: both win, but `review.best` does it sooner, and within three moves.
    - `mistake`: the estimated chance of winning fell by a fifth or more. Nothing is proved.

    `lesson` is the idea behind it, where the board shows one.
    """

    kind: Kind
    review: MoveReview
    deciding: bool = False
    lesson: Lesson | None = None


def key_moments(
    reviews: Sequence[MoveReview], winner: Player | None, focus: Player | None = None
) -> tuple[Moment, ...]:
    """The moments of a game, in the order of play. With a `focus`, the other side has at most the deciding one."""
    moments = [Moment(kind, review) for review in reviews if (kind := _kind(review))]
    errors = [moment for moment in moments if moment.kind != "slower_win"]
    losers_errors = [moment for moment in errors if winner and moment.review.player is not winner]
    last_loss = next((moment for moment in reversed(losers_errors) if moment.kind == "losing_move"), None)
    # The loser's last error in a game that was still open decided it.
    in_open_game = (moment for moment in reversed(losers_errors) if moment.review.best.chance >= HOPELESS)
    deciding = next(in_open_game, last_loss) or max(errors, key=lambda moment: moment.review.drop, default=None)
    moments = [moment for moment in moments if moment is deciding or focus in (None, moment.review.player)]
    marked = [Moment(moment.kind, moment.review, moment is deciding) for moment in moments]
    return tuple(sorted(by_importance(marked)[:_MOST_MOMENTS], key=lambda moment: moment.review.number))


def by_importance(moments: Sequence[Moment]) -> list[Moment]:
    """Of moments in the order of play: the deciding one, the last losing move, short wins missed, and the rest."""
    last_loss = [moment for moment in moments if moment.kind == "losing_move"][-1:]

    def importance(moment: Moment) -> tuple[bool, bool, bool, float]:
        is_short_win = moment.kind != "slower_win" and 0 < (moment.review.best.win_in or 0) <= SHORT_WIN
        return moment.deciding, moment in last_loss, is_short_win, _weight(moment)

    return sorted(moments, key=importance, reverse=True)


def _kind(review: MoveReview) -> Kind | None:
    best, played = review.best, review.played
    if loses(played):
        return None if loses(best) else "losing_move"
    if wins(best) and not wins(played):
        return "missed_win"
    if best.win_in and played.win_in:
        return "slower_win" if best.win_in <= SHORT_WIN and best.win_in < played.win_in else None
    return "mistake" if review.drop >= _MISTAKE else None


def _weight(moment: Moment) -> float:
    """How much a moment matters. A proof counts for more than an estimate of the same size."""
    return moment.review.drop + (_MISTAKE if moment.kind in ("losing_move", "missed_win") else 0)
