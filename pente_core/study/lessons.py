"""The idea behind a move that went wrong.

A lesson must tell the better move from the played one, so nothing that is true of both is ever given as a reason.
A tactical fault counts only if the search's own line exploits it.
"""

from dataclasses import dataclass
from typing import Literal

from pente_core.rules import Board, Point
from pente_core.rules.replay import board_after
from pente_core.study.choices import Choice, loses, loses_soon, wins, wins_soon
from pente_core.study.ideas import Finding, Pattern, findings

# A quiet move explains little, so any other finding comes first. It never explains a proof.
QUIET = (Pattern.MAKES_TWO, Pattern.BLOCKS_TWO, Pattern.EDGE_PAIR, Pattern.CENTRAL)
_LINES_LEFT = (Pattern.LEAVES_FOUR, Pattern.LEAVES_THREE)
_DEFENCES = (
    Pattern.BREAKS_FOUR,
    Pattern.BLOCKS_FOUR,
    Pattern.STOPS_FIFTH_PAIR,
    Pattern.BREAKS_THREE,
    Pattern.BLOCKS_THREE,
)
# Blocking is what a reply has to do, and not what makes it strong.
_FORCED = (Pattern.BLOCKS_FOUR, Pattern.BLOCKS_THREE, Pattern.STOPS_FIFTH_PAIR, Pattern.EXTENDS_PAIR)
# Patterns that a player would describe in the same words.
_ALIKE = (
    {Pattern.TAKES_PAIR, Pattern.TAKES_DIAGONAL_PAIR},
    {Pattern.FORK, Pattern.DIAGONAL_FORK},
    {Pattern.BLOCKS_FOUR, Pattern.BREAKS_FOUR},
    {Pattern.BLOCKS_THREE, Pattern.BREAKS_THREE},
    {Pattern.LEAVES_FOUR, Pattern.LEAVES_DIAGONAL_FOUR},
    {Pattern.LEAVES_THREE, Pattern.LEAVES_DIAGONAL_THREE},
    {Pattern.LEAVES_LOOSE_PAIR, Pattern.LEAVES_DIAGONAL_PAIR},
)
# A move that does the second does the first too.
_INCLUDED = {(Pattern.MAKES_FOUR, Pattern.MAKES_OPEN_FOUR), (Pattern.ATTACKS_PAIR, Pattern.THREATENS_FIFTH_PAIR)}
# The attacks that a player can miss.
_ATTACKS = {
    "missed_fours": (
        *(Pattern.MAKES_FIVE, Pattern.MAKES_OPEN_FOUR, Pattern.MAKES_FOUR),
        *(Pattern.BACKED_FOUR, Pattern.REOPENS_FOUR),
    ),
    "missed_threes": (Pattern.MAKES_THREE, Pattern.OPENS_THREE),
    "missed_forks": (Pattern.FORK, Pattern.LINE_AND_PAIR),
    "missed_captures": (
        Pattern.TAKES_FIFTH_PAIR,
        Pattern.THREATENS_FIFTH_PAIR,
        Pattern.TAKES_PAIR,
        Pattern.ATTACKS_PAIR,
    ),
}
# Where nothing is proved, only the start of a line is reliable.
_RELIABLE_REPLIES = 2
# A punishment later than this in a proof is not what the player should have seen.
_VISIBLE_REPLIES = 4


@dataclass(frozen=True)
class Lesson:
    """One finding that tells a move from the best one, and the move that it is `about`.

    - `played`: a fault of the move that was played, which the best move does not have.
    - `reply`: a merit of the opponent's best answer to it, which that answer would not have after the best move.
    - `better`: a merit of the best move, which the move played does not have.
    """

    about: Literal["played", "reply", "better"]
    finding: Finding

    @property
    def mistake(self) -> str:
        """What it counts as among a player's mistakes. A slip in defence has the pattern's `topic`.

        A missed attack is one of `missed_fours`, `missed_threes`, `missed_forks` and `missed_captures`.
        """
        pattern = self.finding.pattern
        if self.about == "better":
            return next((name for name, attacks in _ATTACKS.items() if pattern.plain in attacks), pattern.topic)
        # A three that the opponent was allowed to make is no unanswered three: it grew from a two.
        return "twos" if pattern in _ATTACKS["missed_threes"] else pattern.topic


def lesson_of(board: Board, played: Choice, best: Choice) -> Lesson | None:
    """Why the move played from this board is worse than the best, if any finding shows it."""
    of_played, of_best = findings(board, played.move), findings(board, best.move)
    better = [Lesson("better", merit) for merit in merits(board, best.move) if not _holds_for(merit, of_played)]
    is_short_loss = loses_soon(played)
    if wins_soon(best) and not is_short_loss:
        lessons = better
    else:
        faults = [
            Lesson("played", fault) for fault in exploited_faults(board, played) if not _holds_for(fault, of_best)
        ]
        replies = [Lesson("reply", merit) for merit in _replies_allowed(board, played, best)]
        lessons = [*faults, *replies, *better] if is_short_loss else [*faults, *better, *replies]
    # Nearly every move builds a two, so that is never a reason.
    unfit = set(QUIET) if best.win_in or played.win_in else {Pattern.MAKES_TWO}
    if is_short_loss:
        unfit.add(Pattern.OFF_CENTRE)
    fit = (lesson for lesson in lessons if lesson.finding.pattern not in unfit)
    return min(fit, key=lambda lesson: lesson.finding.pattern in QUIET, default=None)


def merits(board: Board, move: Point | str) -> list[Finding]:
    """What a legal move achieves, the most telling first."""
    return [found for found in findings(board, move) if not found.pattern.is_fault]


def reason_for(board: Board, choice: Choice) -> Finding | None:
    """What matters most about a good move."""
    found = [merit for merit in merits(board, choice.move) if not (choice.has_short_proof and merit.pattern in QUIET)]
    # Unless it wins, that it meets a danger matters more than whatever else it does.
    return min(found, key=lambda merit: not wins(choice) and merit.pattern not in _DEFENCES, default=None)


def exploited_faults(board: Board, choice: Choice) -> list[Finding]:
    """The faults of a move that its line goes on to punish, the soonest punished first."""
    faults = [found for found in findings(board, choice.move) if found.pattern.is_fault]
    after = board_after(board, choice.move)
    punished: list[Finding] = []
    for move in choice.line[1 : 2 * (_VISIBLE_REPLIES if loses(choice) else _RELIABLE_REPLIES)]:
        is_reply = after.turn is not board.turn
        taken = set(after.push(move))
        for fault in faults:
            if is_reply and move in fault.points and fault not in punished:
                is_line = fault.pattern.plain in _LINES_LEFT
                if all(after[stone] is board.turn.other if is_line else stone in taken for stone in fault.stones):
                    punished.append(fault)
    return punished + [fault for fault in faults if fault.pattern is Pattern.OFF_CENTRE]


def _holds_for(finding: Finding, others: tuple[Finding, ...]) -> bool:
    """Whether the same could be said of the move with these other findings."""
    alike = next((patterns for patterns in _ALIKE if finding.pattern in patterns), {finding.pattern})
    return any(
        other.pattern in alike
        or (finding.pattern, other.pattern) in _INCLUDED
        or (finding.pattern.is_fault and other.pattern.is_fault and finding.stones == other.stones)
        for other in others
    )


def _replies_allowed(board: Board, played: Choice, best: Choice) -> list[Finding]:
    """What the answer to the move played achieves, and would not achieve after the best move."""
    if len(played.line) < 2:
        return []
    reply, after_best = played.line[1], board_after(board, best.move)
    anyway = findings(after_best, reply) if reply in after_best.legal_moves() else ()
    allowed = merits(board_after(board, played.move), reply)
    return [merit for merit in allowed if merit.pattern not in (*_FORCED, *QUIET) and not _holds_for(merit, anyway)]
