"""The idea behind a move that went wrong.

A lesson must tell the better move from the played one, so nothing that is true of both is ever given as a reason.
A tactical fault counts only if the search's own line exploits it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study.choices import Choice, loses, loses_soon, wins, wins_soon
from pente_core.study.ideas import Finding, Pattern, findings
from pente_core.study.ideas.patterns import ORDER

# These are matters of position, which never explain a short proof.
QUIET = (
    *(Pattern.EDGE_PAIR, Pattern.MAKES_TWOS, Pattern.BLOCKS_TWO, Pattern.MAKES_TWO, Pattern.CENTRAL),
    *(Pattern.SPENDS_FOUR, Pattern.OFF_CENTRE),
)
_BLOCKS = (Pattern.BLOCKS_FOUR, Pattern.BLOCKS_THREE, Pattern.STOPS_FIFTH_PAIR)
_DEFENCES = (*_BLOCKS, Pattern.BREAKS_FOUR, Pattern.BREAKS_THREE)
_LINES_LEFT = (Pattern.LEAVES_FOUR, Pattern.LEAVES_THREE)
# Blocking is what a reply has to do, and not what makes it strong. Nearly every move builds or blocks a two.
_ORDINARY_REPLIES = {*_BLOCKS, Pattern.EXTENDS_PAIR, *QUIET} - {Pattern.MAKES_TWOS}
# A move that does the second does the first too, or a player would say that it does.
_INCLUDED = {
    (Pattern.BLOCKS_FOUR, Pattern.BREAKS_FOUR),
    (Pattern.BLOCKS_THREE, Pattern.BREAKS_THREE),
    (Pattern.MAKES_FOUR, Pattern.MAKES_OPEN_FOUR),
    (Pattern.ATTACKS_PAIR, Pattern.THREATENS_FIFTH_PAIR),
}
_ATTACKS = {
    "missed_fours": (
        *(Pattern.MAKES_FIVE, Pattern.MAKES_OPEN_FOUR, Pattern.MAKES_FOUR),
        *(Pattern.BACKED_FOUR, Pattern.REOPENS_FOUR),
    ),
    "missed_threes": (Pattern.MAKES_THREE, Pattern.OPENS_THREE),
    "missed_twos": (Pattern.MAKES_TWOS, Pattern.MAKES_TWO),
    "missed_forks": (Pattern.FORK, Pattern.LINE_AND_PAIR),
    "missed_captures": (
        *(Pattern.TAKES_FIFTH_PAIR, Pattern.THREATENS_FIFTH_PAIR),
        *(Pattern.TAKES_PAIR, Pattern.ATTACKS_PAIR),
    ),
}
# Where nothing is proved, only the start of a line is reliable.
_RELIABLE_REPLIES = 2
# A punishment later than this in a proof is not what the player should have seen.
_VISIBLE_REPLIES = 4


@dataclass(frozen=True)
class Lesson:
    """One `finding` that tells a move from the best one, and the move that it is `about`.

    - `played`: a fault of the move that was played, which the best move does not have.
    - `reply`: a merit of the opponent's best answer to it, which that answer would not have, or have time for,
      after the best move.
    - `better`: a merit of the best move, which the move played does not have.
    """

    about: Literal["played", "reply", "better"]
    finding: Finding

    @property
    def mistake(self) -> str:
        """What it counts as among a player's mistakes. A slip in defence has the pattern's `topic`.

        One in attack is `wasted_fours`, or `missed_` and then `fours`, `threes`, `twos`, `forks` or `captures`.
        """
        pattern = self.finding.pattern
        if self.about == "better":
            return next((name for name, attacks in _ATTACKS.items() if pattern.plain in attacks), pattern.topic)
        if pattern is Pattern.SPENDS_FOUR:
            return "wasted_fours"
        # A three that the opponent was allowed to make is no unanswered three: it grew from a two.
        return "twos" if pattern in _ATTACKS["missed_threes"] else pattern.topic


class Sequel(NamedTuple):
    """Where no lesson shows at once: what a move does `after` the first moves of the played line, or of the better."""

    after: tuple[Point, ...]
    finding: Finding


def merits(board: Board, move: Point | str) -> list[Finding]:
    """The `findings` of a legal move that are not faults, the most telling first."""
    return [found for found in findings(board, move) if not found.pattern.is_fault]


def reason_for(board: Board, choice: Choice) -> Finding | None:
    """What matters most about a good move. Unless it wins, that is the danger that it meets."""
    found = [merit for merit in merits(board, choice.move) if not (choice.has_short_proof and merit.pattern in QUIET)]
    return min(found, key=lambda merit: not wins(choice) and merit.pattern not in _DEFENCES, default=None)


def lesson_of(board: Board, played: Choice, best: Choice) -> Lesson | None:
    """Why the move played from this board is worse than the best, if any finding shows it."""
    of_played, of_best = findings(board, played.move), findings(board, best.move)
    lessons = [
        *(Lesson("played", each) for each in _exploited(board, played, of_played) if not _holds_for(each, of_best)),
        *(Lesson("better", each) for each in of_best if not (each.pattern.is_fault or _holds_for(each, of_played))),
        *(Lesson("reply", each) for each in _replies_allowed(board, played, best)),
    ]
    if wins_soon(best) or loses_soon(played):
        lessons = [lesson for lesson in lessons if lesson.finding.pattern not in QUIET]
    if loses_soon(played) and not wins(best):
        # What the defence threatens besides does not say why the move loses.
        lessons = [lesson for lesson in lessons if lesson.about != "better" or lesson.finding.pattern in _DEFENCES]
    return min(lessons, key=lambda lesson: _rank(lesson, played, best), default=None)


def sequel_of(board: Board, played: Choice, best: Choice) -> Sequel | None:
    """The largest threat that the opponent gets only in the played line, or the player only in the better one."""
    in_played, in_best = _threats_along(board, played), _threats_along(board, best)
    found = [in_played[key] for key in in_played if key[0] is not board.turn and key not in in_best]
    if not (found and loses_soon(played)):
        found += [in_best[key] for key in in_best if key[0] is board.turn and key not in in_played]
    # Of the threats that can decide a game, the first is the cause and the others follow from it.
    decisive = ORDER[Pattern.LINE_AND_PAIR]
    later = (sequel for sequel in found if sequel.after)
    return min(later, key=lambda each: (max(ORDER[each.finding.pattern], decisive), len(each.after)), default=None)


def _threats_along(board: Board, choice: Choice) -> dict[tuple[Player, Pattern], Sequel]:
    """The first time that each side makes each kind of threat or capture, as far as a reader can follow the line."""
    found: dict[tuple[Player, Pattern], Sequel] = {}
    for index, move in enumerate(choice.line[: 2 * (_RELIABLE_REPLIES + bool(choice.win_in))]):
        for merit in merits(board_after(board, *choice.line[:index]), move):
            # A four that is simply blocked explains nothing. One that does more has another finding.
            if merit.pattern not in (*_ORDINARY_REPLIES, *QUIET, Pattern.MAKES_FOUR):
                found.setdefault((merit.player, merit.pattern.plain), Sequel(choice.line[:index], merit))
    return found


def _rank(lesson: Lesson, played: Choice, best: Choice) -> tuple[bool, int, bool]:
    """The order in which a coach names reasons: how a quick loss or win comes about, and then the larger threat."""
    pattern, is_better = lesson.finding.pattern.plain, lesson.about == "better"
    if lesson.about != "played":
        place = ORDER[pattern]
    elif pattern in QUIET:
        # A wasted four counts for more than any single threat, and a stone near the edge for less.
        place = ORDER[Pattern.MAKES_FOUR if pattern is Pattern.SPENDS_FOUR else Pattern.ATTACKS_PAIR]
    else:
        # A capture that comes only later in the line counts for no more than any other.
        place = -1 if pattern in _LINES_LEFT or played.line[1] in lesson.finding.points else ORDER[Pattern.TAKES_PAIR]
    is_beside_the_point = is_better if loses_soon(played) else wins_soon(best) and not is_better
    # Where both sides want one point, what the opponent does with it says why.
    is_contested = lesson.about == "reply" and lesson.finding.move == best.move and not wins(best)
    return is_beside_the_point, place, not is_contested


def _exploited(board: Board, choice: Choice, found: tuple[Finding, ...]) -> Iterator[Finding]:
    """The faults of a move that its line goes on to punish, the soonest punished first."""
    faults, after = [each for each in found if each.pattern.is_fault], board_after(board, choice.move)
    for move in choice.line[1 : 2 * (_VISIBLE_REPLIES if loses(choice) else _RELIABLE_REPLIES)]:
        taken = set(after.push(move))
        for fault in faults:
            if fault.pattern.plain in _LINES_LEFT:
                is_punished = all(after[stone] is board.turn.other for stone in fault.stones)
            else:
                is_punished = fault.pattern is Pattern.SPENDS_FOUR or taken.issuperset(fault.stones)
            if is_punished and after.turn is board.turn and move in fault.points:
                yield fault
    yield from (fault for fault in faults if fault.pattern is Pattern.OFF_CENTRE)


def _holds_for(finding: Finding, others: tuple[Finding, ...]) -> bool:
    """Whether the same could be said of the move with these other findings."""
    if finding.pattern is Pattern.MAKES_TWOS:
        return any(other.pattern is finding.pattern and len(other.stones) >= len(finding.stones) for other in others)
    return any(
        other.pattern.plain is finding.pattern.plain
        or (finding.pattern, other.pattern) in _INCLUDED
        or (finding.pattern.is_fault and other.pattern.is_fault and finding.stones == other.stones)
        for other in others
    )


def _replies_allowed(board: Board, played: Choice, best: Choice) -> list[Finding]:
    """What the answer to the move played achieves, and would not achieve after the best move."""
    if len(played.line) < 2:
        return []
    reply, after_best = played.line[1], board_after(board, best.move)
    anyway = findings(after_best, reply) if after_best.is_legal(reply) else ()
    if any(each.pattern.plain in _LINES_LEFT for each in anyway):
        anyway = ()  # The best move makes a threat, which leaves no time for this answer.
    allowed = merits(board_after(board, played.move), reply)
    return [merit for merit in allowed if merit.pattern not in _ORDINARY_REPLIES and not _holds_for(merit, anyway)]
