"""The idea behind a move that went wrong.

A lesson must tell the better move from the played one, so nothing that is true of both is ever given as a reason.
A tactical fault counts only if the search's own line exploits it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study.choices import RELIABLE_MOVES, Choice, loses, loses_soon, wins, wins_soon
from pente_core.study.ideas import Finding, Pattern, findings
from pente_core.study.ideas.patterns import ORDER, between

# These are matters of position, which never explain a short proof.
QUIET = between(Pattern.EDGE_PAIR, Pattern.TAKES_ROOM) | between(Pattern.SPENDS_FOUR, Pattern.CRAMPED)
_BLOCKS = {Pattern.BLOCKS_FOUR, Pattern.BLOCKS_THREE, Pattern.STOPS_FIFTH_PAIR}
DEFENCES = _BLOCKS | {Pattern.BREAKS_FOUR, Pattern.BREAKS_THREE}
_HINDRANCES = {Pattern.BLOCKS_TWO, Pattern.BLOCKS_CLOSED_THREE, Pattern.TAKES_ROOM}
_LINES_LEFT = (Pattern.LEAVES_FOUR, Pattern.LEAVES_THREE)
# Blocking is what a reply has to do, and not what makes it strong. Nearly every move builds or blocks a two.
_ORDINARY = _BLOCKS | QUIET | {Pattern.EXTENDS_PAIR}
# A move that does the second does the first too, or a player would say that it does.
_INCLUDED = {
    (Pattern.BLOCKS_FOUR, Pattern.BREAKS_FOUR),
    (Pattern.BLOCKS_THREE, Pattern.BREAKS_THREE),
    (Pattern.MAKES_FOUR, Pattern.MAKES_OPEN_FOUR),
    (Pattern.ATTACKS_PAIR, Pattern.THREATENS_FIFTH_PAIR),
}
# A coach weighs the first of each like the second. A four that is simply blocked is less than any lasting threat.
_WEIGHED_LIKE = {
    Pattern.SPENDS_FOUR: Pattern.MAKES_FOUR,
    Pattern.OFF_CENTRE: Pattern.ATTACKS_PAIR,
    Pattern.CRAMPED: Pattern.CENTRAL,
    Pattern.MAKES_FOUR: Pattern.EDGE_PAIR,
}
_MISSED = {
    "fours": "missed_fours",
    "capture_backed_threat": "missed_fours",
    "threes": "missed_threes",
    "twos": "missed_twos",
    "forks": "missed_forks",
    "loose_pair": "missed_captures",
    "two_races": "missed_captures",
}
# How far into a proof a player should have seen a fault punished, and how far a reader can follow it.
_VISIBLE_MOVES, _READABLE_MOVES = 8, 6


@dataclass(frozen=True)
class Lesson:
    """One `finding` that tells a move from the best one, and the move that it is `about`.

    - `played`: a fault of the move that was played, which the best move does not have.
    - `reply`: a merit of the opponent's answer to it, which that answer would not have, or not to the same effect,
      after the best move.
    - `better`: a merit of the best move, which the move played does not have.

    If the reason shows only later in one of the two lines, `after` holds the moves that come before the finding's.
    `shared` is the main thing that both moves do, if the best one does more.
    """

    about: Literal["played", "reply", "better"]
    finding: Finding
    after: tuple[Point, ...] = ()
    shared: Pattern | None = None

    @property
    def mistake(self) -> str:
        """What it counts as among a player's mistakes. A slip in defence has the pattern's `topic`.

        One in attack is `wasted_fours`, or `missed_` and then `fours`, `threes`, `twos`, `forks` or `captures`.
        """
        pattern = self.finding.pattern
        if pattern is Pattern.SPENDS_FOUR:
            return "wasted_fours"
        if self.about == "better" and pattern not in DEFENCES | _HINDRANCES:
            return (
                "missed_forks" if pattern is Pattern.LINE_AND_PAIR else _MISSED.get(pattern.plain.topic, pattern.topic)
            )
        # A three that the opponent was allowed to make is no unanswered three: it grew from a two.
        return "twos" if self.about == "reply" and pattern.topic == "threes" else pattern.topic


def merits(board: Board, move: Point | str) -> list[Finding]:
    """The `findings` of a legal move that are not faults, the most telling first."""
    return [found for found in findings(board, move) if not found.pattern.is_fault]


def reason_for(board: Board, choice: Choice) -> Finding | None:
    """What matters most about a good move. Unless it wins, that is the danger that it meets."""
    found = [merit for merit in merits(board, choice.move) if not (choice.has_short_proof and merit.pattern in QUIET)]
    return min(found, key=lambda merit: not wins(choice) and merit.pattern not in DEFENCES, default=None)


def lesson_of(board: Board, played: Choice, best: Choice) -> Lesson | None:
    """Why the move played from this board is worse than the best, if any finding shows it."""
    of_played, of_best = findings(board, played.move), findings(board, best.move)
    gains = [each for each in of_best if not each.pattern.is_fault]
    shared = next((each.pattern.plain for each in gains if _holds_for(each, of_played)), None)
    lessons = [
        *(Lesson("played", each) for each in _exploited(board, played, of_played) if not _holds_for(each, of_best)),
        *(_praise(each, shared) for each in gains if not _holds_for(each, of_played)),
        *(Lesson("reply", each) for each in _replies_allowed(board, played, best)),
        *_later(board, played, best),
    ]
    if not lessons and played.line[1:2] == (best.move,):
        # Both sides want that point, so even the little that the opponent does with it says why.
        lessons = [Lesson("reply", each) for each in merits(board_after(board, played.move), best.move)]
    # Failing all else, both moves do the same kind of thing, and the best one chooses other stones for it.
    named = {(best.move,), *(stones for each in of_played for stones in (each.stones, each.line_stones))}
    lessons = lessons or [Lesson("better", each) for each in gains if each.stones not in named]
    if wins_soon(best) or loses_soon(played):
        lessons = [lesson for lesson in lessons if lesson.finding.pattern not in QUIET]
    if loses_soon(played) and not wins(best):
        # What the defence threatens besides does not say why the move loses.
        lessons = [lesson for lesson in lessons if lesson.about != "better" or lesson.finding.pattern in DEFENCES]
    return min(lessons, key=lambda lesson: _rank(lesson, played, best), default=None)


def _praise(merit: Finding, shared: Pattern | None) -> Lesson:
    """That both moves build is worth saying only if the best one hinders as well."""
    return Lesson("better", merit, shared=shared if shared not in QUIET or merit.pattern in _HINDRANCES else None)


def _rank(lesson: Lesson, played: Choice, best: Choice) -> tuple[bool, int, int, bool]:
    """The order in which a coach names reasons: how a quick loss or win comes about, and then the larger threat."""
    pattern, is_better = lesson.finding.pattern.plain, lesson.about == "better"
    place, capture = ORDER[_WEIGHED_LIKE.get(pattern, pattern)], ORDER[Pattern.TAKES_PAIR]
    if len(lesson.after) >= RELIABLE_MOVES or (lesson.after and place > capture):
        place = len(ORDER)
    elif lesson.after and (loses_soon(played) or wins_soon(best)):
        place = capture  # A fork or a capture that comes next is the point of a short proof.
    elif lesson.after:
        # Elsewhere any threat made now is clearer. So is an open two, unless the line is proved or ends in disaster.
        is_grave = best.win_in if is_better else played.win_in or place <= ORDER[Pattern.FORK]
        place = ORDER[Pattern.ATTACKS_PAIR if is_grave else Pattern.MAKES_TWO]
    elif lesson.about == "played" and pattern not in QUIET:
        # A fault that is punished only later in the line counts for no more than any other capture.
        place = -1 if pattern in _LINES_LEFT or played.line[1] in lesson.finding.points else capture
    is_beside_the_point = is_better if loses_soon(played) else wins_soon(best) and not is_better
    # Where both sides want one point, what the opponent does with it says why.
    is_contested = lesson.about == "reply" and lesson.finding.move == best.move and not wins(best)
    return is_beside_the_point, place, len(lesson.after), not is_contested


def _exploited(board: Board, choice: Choice, found: Sequence[Finding]) -> Iterator[Finding]:
    """The faults of a move that its line goes on to punish, the soonest punished first, and then those of its place."""
    faults, after = [each for each in found if each.pattern.is_fault], board_after(board, choice.move)
    for move in choice.line[1 : _VISIBLE_MOVES if loses(choice) else RELIABLE_MOVES]:
        taken = set(after.push(move))
        for fault in faults:
            if fault.pattern.plain in _LINES_LEFT:
                is_punished = all(after[stone] is board.turn.other for stone in fault.stones)
            else:
                is_punished = fault.pattern is Pattern.SPENDS_FOUR or taken.issuperset(fault.stones)
            if is_punished and after.turn is board.turn and move in fault.points:
                yield fault
    yield from (fault for fault in faults if not fault.points)


def _replies_allowed(board: Board, played: Choice, best: Choice) -> list[Finding]:
    """What the answer to the move played achieves, and would not achieve after the best move."""
    if len(played.line) < 2:
        return []
    reply, after_best = played.line[1], board_after(board, best.move)
    anyway = findings(after_best, reply) if after_best.is_legal(reply) else ()
    # The same answer does not win after the best move, or that move's own threat leaves no time for it.
    if loses_soon(played) or any(each.pattern.plain in _LINES_LEFT for each in anyway):
        anyway = ()
    allowed = merits(board_after(board, played.move), reply)
    return [
        each
        for each in allowed
        if each.pattern not in _ORDINARY - {Pattern.MAKES_TWOS} and not _holds_for(each, anyway)
    ]


def _later(board: Board, played: Choice, best: Choice) -> list[Lesson]:
    """The later threats that the opponent gets only in the played line, or the player only in the better one."""
    if not (played.line[2:] or best.line[2:]):
        return []
    lost, gained = _threats_along(board, played), _threats_along(board, best)
    found = [lesson for key, lesson in lost.items() if lesson.about == "reply" and key not in gained]
    # Of two wins, the quicker one may well use the same threats.
    found += [
        lesson for key, lesson in gained.items() if lesson.about == "better" and (wins(played) or key not in lost)
    ]
    # Where nothing is proved, a single threat that is three moves away is a guess.
    least = ORDER[Pattern.ATTACKS_PAIR if played.win_in or best.win_in else Pattern.TAKES_PAIR]
    return [lesson for lesson in found if len(lesson.after) > 1 and ORDER[lesson.finding.pattern] <= least]


def _threats_along(board: Board, choice: Choice) -> dict[tuple[Player, Pattern], Lesson]:
    """The first time that each side makes each kind of threat or capture, as far as a reader can follow the line."""
    found: dict[tuple[Player, Pattern], Lesson] = {}
    for index, move in enumerate(choice.line[: _READABLE_MOVES if choice.win_in else RELIABLE_MOVES]):
        after = choice.line[:index]
        for merit in merits(board_after(board, *after), move):
            # A five explains nothing, nor does a four that is simply blocked. One that does more has another finding.
            if merit.pattern not in _ORDINARY | {Pattern.MAKES_FOUR, Pattern.MAKES_FIVE}:
                lesson = Lesson("reply" if index % 2 else "better", merit, after)
                found.setdefault((merit.player, merit.pattern.plain), lesson)
    return found


def _holds_for(finding: Finding, others: Sequence[Finding]) -> bool:
    """Whether the same could be said of the move with these other findings."""
    if finding.pattern in (Pattern.MAKES_TWOS, Pattern.TAKES_ROOM):
        return any(other.pattern is finding.pattern and len(other.stones) >= len(finding.stones) for other in others)
    return any(
        other.pattern.plain is finding.pattern.plain
        or (finding.pattern, other.pattern) in _INCLUDED
        or (finding.pattern.is_fault and other.pattern.is_fault and finding.stones == other.stones)
        for other in others
    )
