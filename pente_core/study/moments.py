"""A move judged beside the best one, and the few moves of a game that mattered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from pente_core.engine.scores import SHORT_WIN
from pente_core.rules import Board, Player
from pente_core.rules.replay import board_at
from pente_core.study.choices import MISTAKE, Choice, loses, practical_chance, wins
from pente_core.study.lessons import Lesson, lesson_of

_MOST_MOMENTS = 5
# Without a higher bar for the side that stays ahead, black's second stone is a mistake in most games.
_MISTAKE_WHILE_AHEAD = 0.2
# An error with a short proof teaches more than one that is a matter of judgement, so it counts as this much larger.
_PROOF_BONUS = 0.2
# A loss within this many of the opponent's moves is an overlooked four, open three or fifth pair.
_OVERSIGHT = 2
# Nobody could foresee a loss that takes this many of the opponent's moves.
_REMOTE = 10


@dataclass(frozen=True)
class Moment:
    """The move that `player` `played`, beside the `best` one found. `number` counts both sides' moves, from 1.

    `deciding` marks the game's turning point. `lesson` is the idea behind an error, unless that is only a note.
    """

    number: int
    player: Player
    played: Choice
    best: Choice
    deciding: bool = False
    lesson: Lesson | None = None

    def __repr__(self) -> str:
        pattern = self.lesson.finding.pattern if self.lesson else None
        details = ", ".join(filter(None, [self.kind, f"played {self.played.move}", f"best {self.best.move}", pattern]))
        return f"<Moment at move {self.number}{', deciding' if self.deciding else ''}: {details}>"

    @property
    def review(self) -> Self:
        """The moment itself, which is also called a `MoveReview`."""
        return self

    @property
    def kind(self) -> Literal["losing_move", "missed_win", "slower_win", "mistake"] | None:
        """The error, or None for a sound move.

        - `losing_move`: `played` is a proved loss. `best` would have held, or even won.
        - `missed_win`: `best` is a proved win, and no proof was found for the move played.
        - `slower_win`: both win, but `best` does it sooner, and within three moves.
        - `mistake`: the practical chance fell by ten points or more, though no proof was gained or lost.
        """
        best, played = self.best, self.played
        if loses(played) and not loses(best):
            return "losing_move"
        if wins(best) and not wins(played):
            return "missed_win"
        if best.win_in and played.win_in:
            if wins(best):
                return "slower_win" if best.win_in <= SHORT_WIN and best.win_in < played.win_in else None
            # A game that only a long line loses is still open between people, until an oversight ends it.
            if best.has_short_proof or -played.win_in > _OVERSIGHT:
                return None
        return "mistake" if _is_costly(self) else None

    @property
    def drop(self) -> float:
        """How much of the engine's chance of winning the move gave away, from 0 to 1."""
        return self.best.chance - self.played.chance

    @property
    def cost(self) -> float:
        """How much of the practical chance the move gave away."""
        return practical_chance(self.best) - practical_chance(self.played)

    @property
    def is_note(self) -> bool:
        """Whether it deserves only a mention: it cost a person little, or only a very long line punishes it."""
        return self.kind != "slower_win" and (not _is_costly(self) or (_is_remote(self) and not self.deciding))


MoveReview = Moment
"""Another name for `Moment`."""


def with_lesson(moment: Moment, game: Board) -> Moment:
    """A note gets none, since no idea that shows on the board was at fault."""
    if moment.is_note or not moment.kind:
        return replace(moment, lesson=None)
    return replace(moment, lesson=lesson_of(board_at(game, moment.number - 1), moment.played, moment.best))


def key_moments(moves: Sequence[Moment], winner: Player | None, focus: Player | None = None) -> list[Moment]:
    """The errors that mattered, in the order of play. With a `focus`, the other side has at most the deciding one."""
    deciding = _turning_point(moves, winner)
    errors = (move for move in moves if move is deciding or (move.kind and focus in (None, move.player)))
    ranked = by_importance([replace(error, deciding=error is deciding) for error in errors])
    # Long proofs come and go as the search finds and loses them, so one note is enough.
    other_notes = [moment for moment in ranked if moment.is_note][1:]
    kept = [moment for moment in ranked if moment not in other_notes][:_MOST_MOMENTS]
    return sorted(kept, key=lambda moment: moment.number)


def by_importance(moments: Sequence[Moment]) -> list[Moment]:
    """The deciding moment, then the others by what they cost, and then the notes."""

    def importance(moment: Moment) -> tuple[bool, bool, float]:
        is_proved = moment.kind != "slower_win" and (moment.best.has_short_proof or moment.played.has_short_proof)
        return moment.deciding, not moment.is_note, moment.cost + _PROOF_BONUS * is_proved

    return sorted(moments, key=importance, reverse=True)


def _turning_point(moves: Sequence[Moment], winner: Player | None) -> Moment | None:
    """The loser's error that threw away the largest share of their chances for good."""

    def gravity(error: Moment) -> tuple[bool, float, float]:
        later = (each.best for each in moves if each.player is error.player and each.number > error.number)
        left = max(map(practical_chance, (error.played, *later)))
        share = max(1 - left / practical_chance(error.best), 0)
        return _is_costly(error), share / 2 if _is_remote(error) else share, error.cost

    errors = [move for move in moves if move.kind not in (None, "slower_win")]
    return max([each for each in errors if winner and each.player is not winner] or errors, key=gravity, default=None)


def _is_costly(moment: Moment) -> bool:
    is_still_ahead = practical_chance(moment.played) >= 0.5 and not moment.best.has_short_proof
    return not wins(moment.played) and moment.cost >= (_MISTAKE_WHILE_AHEAD if is_still_ahead else MISTAKE)


def _is_remote(moment: Moment) -> bool:
    return (moment.played.win_in or 0) <= -_REMOTE and not moment.best.has_short_proof
