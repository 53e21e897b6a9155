"""Advice for a player: a move to play now, and where a game was lost."""

import threading
from dataclasses import dataclass

from pente_core.engine import Engine
from pente_core.engine.question import unfinished_copy
from pente_core.records import Record
from pente_core.rules import Board, Player
from pente_core.study.analysis import analyze
from pente_core.study.ideas import Finding, Threat, threats
from pente_core.study.lessons import QUIET, merits
from pente_core.study.moments import Moment
from pente_core.study.verdicts import Choice, choice_of, proof, wins

_HINT_NODES = 300_000


@dataclass(frozen=True)
class Hint:
    """The engine's move, and the most telling thing that it does, if it has a name.

    `danger` is the opponent's most urgent threat: a win at once, or an open three.
    """

    choice: Choice
    reason: Finding | None
    danger: Threat | None = None


def hint(board: Board) -> Hint:
    """A good move for the side to move. The same game always gets the same hint.

    While black's moves have followed the shipped proof, so does the hint.
    """
    choice = _choice_of_proof(board) or choice_of(Engine().search(board, nodes=_HINT_NODES))
    theirs = (threat for threat in threats(board) if threat.player is not board.turn)
    danger = next((threat for threat in theirs if threat.wins or threat.kind == "three"), None)
    reasons = [merit for merit in merits(board, choice.move) if not (choice.has_short_proof and merit.pattern in QUIET)]
    if danger and not wins(choice):
        # That it meets the danger matters more than whatever else the move does.
        reasons.sort(key=lambda merit: danger.stones not in (merit.stones, merit.line_stones))
    return Hint(choice, next(iter(reasons), None), danger)


def _choice_of_proof(board: Board) -> Choice | None:
    from pente_core.proof.strategy import is_in_opening, opening  # It loads NumPy, which no first screen needs.

    if not is_in_opening(unfinished_copy(board)):
        return None
    win_in, line = opening().win_in(board), opening().line(board)
    return proof(win_in, line) if win_in and line else None


def turning_point(
    game: Record | Board, player: Player = Player.BLACK, *, cancel: threading.Event | None = None
) -> tuple[Board, Moment | None]:
    """The player's deciding error in a game, or else their worst one, and the board just before it.

    If no error stands out, the board is the last one with that player to move.
    """
    analysis = analyze(game, focus=player, cancel=cancel)
    own = (moment for moment in analysis.ranked_moments if moment.review.player is player)
    if moment := next((each for each in own if each.deciding or not each.is_note), None):
        return analysis.board_before(moment.review.number), moment
    board = analysis.record.board.copy()
    while board.moves and (board.outcome or board.turn is not player):
        board.pop()
    return board, None
