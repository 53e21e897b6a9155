"""The idea behind a move that went wrong. A tactical fault counts only if the search's own line exploits it."""

from dataclasses import dataclass
from typing import Literal

from pente_core.rules import Board, Point
from pente_core.study.ideas import Finding, Pattern, findings
from pente_core.study.verdicts import Choice, MoveReview, loses, wins

# A quiet move explains little, so any other finding comes first.
_QUIET = (Pattern.MAKES_TWO, Pattern.BLOCKS_TWO, Pattern.EDGE_PAIR, Pattern.CENTRAL)
_LINES_LEFT = (Pattern.LEAVES_FOUR, Pattern.LEAVES_DIAGONAL_FOUR, Pattern.LEAVES_THREE, Pattern.LEAVES_DIAGONAL_THREE)
# Where nothing is proved, only the start of a line is reliable.
_RELIABLE_REPLIES = 2
# A punishment later than this in a proof is not what the player should have seen.
_VISIBLE_REPLIES = 4


@dataclass(frozen=True)
class Lesson:
    """One finding that explains a move, and the move that it is `about`.

    - `played`: a fault of the move that was played.
    - `reply`: a merit of the opponent's best answer to it.
    - `better`: a merit of the best move, in the position before it.
    """

    about: Literal["played", "reply", "better"]
    finding: Finding


def lesson_of(board: Board, review: MoveReview) -> Lesson | None:
    """Why the move played from this board is worse than the best, if any finding shows it."""
    played, best = review.played, review.best
    shared = {(merit.pattern, merit.stones) for merit in merits(board, played.move)}
    better = [
        Lesson("better", merit) for merit in merits(board, best.move) if (merit.pattern, merit.stones) not in shared
    ]
    if wins(best) and not loses(played):
        return next(iter(better), None)
    excused = {fault.stones for fault in exploited_faults(board, best)}
    faults = [Lesson("played", fault) for fault in exploited_faults(board, played) if fault.stones not in excused]
    after = board.copy()
    after.push(played.move)
    replies = [Lesson("reply", found) for found in _reply_merits(after, played)]
    lessons = [*faults, *replies, *better] if loses(played) else [*faults, *better, *replies]
    return min(lessons, key=lambda lesson: lesson.finding.pattern in _QUIET, default=None)


def merits(board: Board, move: Point) -> list[Finding]:
    """What a move achieves, the most telling first."""
    return [found for found in findings(board, move) if not found.pattern.is_fault]


def exploited_faults(board: Board, choice: Choice) -> list[Finding]:
    """The faults of a move that its line goes on to punish, the soonest punished first."""
    faults = [found for found in findings(board, choice.move) if found.pattern.is_fault]
    sequel = board.copy()
    sequel.push(choice.move)
    punished: list[Finding] = []
    for move in choice.line[1 : 2 * (_VISIBLE_REPLIES if loses(choice) else _RELIABLE_REPLIES)]:
        is_reply = sequel.turn is not board.turn
        taken = set(sequel.push(move))
        for fault in faults:
            if is_reply and move in fault.points and fault not in punished:
                is_line = fault.pattern in _LINES_LEFT
                if all(sequel[stone] is board.turn.other if is_line else stone in taken for stone in fault.stones):
                    punished.append(fault)
    return punished + [fault for fault in faults if fault.pattern is Pattern.OFF_CENTRE]


def _reply_merits(after: Board, played: Choice) -> list[Finding]:
    """Blocking is what a reply has to do, and not what makes it strong."""
    forced = (Pattern.BLOCKS_FOUR, Pattern.BLOCKS_THREE, Pattern.STOPS_FIFTH_PAIR, Pattern.EXTENDS_PAIR)
    replies = (found for reply in played.line[1:2] for found in findings(after, reply))
    return [found for found in replies if not found.pattern.is_fault and found.pattern not in forced]
