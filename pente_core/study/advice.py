"""Advice for a player: a move to play now, where a game was lost, and a second opinion on a move."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pente_core.engine import Engine, SearchResult
from pente_core.engine.question import unfinished_copy
from pente_core.engine.threads import checked_cancel, raise_if_cancelled
from pente_core.errors import PenteError, whole_number
from pente_core.records import Record
from pente_core.rules import Board, Player
from pente_core.rules.board import checked_board
from pente_core.rules.replay import board_at
from pente_core.study.analysis import DEFAULT_NODES, MOST_NODES, Analysis, Reviewer, analyze, last_move_of
from pente_core.study.choices import Choice, answered_by, choice_of, loses_soon, proof, wins
from pente_core.study.ideas import Finding, Threat, threats
from pente_core.study.lessons import Lesson, reason_for
from pente_core.study.moments import Moment, with_lesson

RetryVerdict = Literal["best", "good", "better", "same", "bad"]

_HINT_NODES = 300_000
# Moves whose practical chances differ by less than this are as good as each other.
_MARGIN = 0.05


@dataclass(frozen=True)
class Hint:
    """The engine's `choice`, and as its `reason` the most telling thing that it does, if that has a name.

    `danger` is the opponent's most urgent threat: a win at once, or an open three.
    """

    choice: Choice
    reason: Finding | None
    danger: Threat | None = None


def hint(board: Board, *, nodes: int = _HINT_NODES, cancel: threading.Event | None = None) -> Hint:
    """A good move for the side to move. The same game and `nodes` always get the same hint.

    Time and memory follow `nodes`, and `cancel` is as for `Engine.search`. With the default or more, the hint
    follows the shipped proof for as long as black's moves have, which costs about as much as that search.
    """
    proved = _choice_of_proof(board, cancel) if whole_number("nodes", nodes, 1, MOST_NODES) >= _HINT_NODES else None
    choice = proved or choice_of(Engine().search(board, nodes=nodes, cancel=cancel))
    theirs = (threat for threat in threats(board) if threat.player is not board.turn)
    danger = next((threat for threat in theirs if threat.wins or threat.kind == "three"), None)
    return Hint(choice, reason_for(board, choice), danger)


def _choice_of_proof(board: Board, cancel: threading.Event | None) -> Choice | None:
    from pente_core.proof.strategy import is_in_opening, opening  # Only this needs the proofs, so they load late.

    if not is_in_opening(unfinished_copy(board)):
        return None
    raise_if_cancelled(checked_cancel(cancel))
    win_in, line = opening().win_in(board), opening().line(board)
    raise_if_cancelled(cancel)
    return proof(win_in, line) if win_in and line else None


def turning_point(
    game: Record | Board, player: Player = Player.BLACK, *, cancel: threading.Event | None = None
) -> tuple[Board, Moment | None]:
    """The board just before the player's deciding error in a game, or else their worst one, and that error.

    If no error stands out, the board is the last one with that player to move.
    """
    analysis = analyze(game, focus=player, cancel=cancel)
    for moment in analysis.ranked_moments:
        if moment.player is player and (moment.deciding or not moment.is_note):
            return analysis.board_before(moment.number), moment
    board = analysis.record.board.copy()
    while board.moves and (board.outcome or board.turn is not player):
        board.pop()
    return board, None


def judge_retry(moment: Moment, board: Board, *, cancel: threading.Event | None = None) -> tuple[RetryVerdict, Moment]:
    """Judge a board's last move, which was played in place of the moment's own, and give that move as a moment.

    It is the `best`, as `good` as the best, only `better` than the old move, the `same` move again, or `bad`.
    """
    if len(checked_board(board).moves) != moment.number:
        raise PenteError("the board must end with move {number}", number=moment.number)
    move, before = board.moves[-1], board_at(board, moment.number - 1)
    if move == moment.played.move:
        return "same", moment
    tried = Moment(moment.number, moment.player, moment.best, moment.best)
    if move == moment.best.move:
        reason = reason_for(before, moment.best)
        return "best", replace(tried, lesson=Lesson("better", reason) if reason else None)
    replies = Reviewer(DEFAULT_NODES, cancel).candidates(board, 1)
    tried = replace(tried, played=last_move_of(board, replies[0] if replies else None))
    if _is_as_good(tried, moment):
        return "good", tried
    # The hint searches by itself, and the coach must not scold a player for following it.
    if not tried.played.win_in and (hinted := hint(before, cancel=cancel).choice).move == move:
        return "good", replace(tried, played=hinted)
    is_better = tried.cost < moment.cost - _MARGIN and not loses_soon(tried.played)
    return "better" if is_better else "bad", with_lesson(tried, board)


def _is_as_good(tried: Moment, old: Moment) -> bool:
    if wins(tried.played):
        return tried.kind != "slower_win" or not wins(old.played)
    return not (tried.kind or loses_soon(tried.played)) and tried.cost < min(_MARGIN, old.cost / 2)


def reconcile(
    analysis: Analysis, board: Board, results: Sequence[SearchResult]
) -> tuple[tuple[Choice, ...], Moment | None]:
    """A search's lines for a board, and the moment at its last move, each with what the other has found.

    Both then give the shortest proof known. Off the analysed game, the lines stay as they are and there is no moment.
    """
    number, choices = len(checked_board(board).moves), tuple(map(choice_of, results))
    if number > len(analysis.moves) or board != analysis.board_before(number + 1):
        return choices, None
    moment = next((each for each in analysis.moments if each.number == number), None)
    if not choices:
        return choices, moment
    following = analysis.moves[number : number + 1]
    known = [choice for move in following for choice in (move.best, move.played)] or analysis.candidates
    choices = _with_proofs(choices, known)
    # The first depths of a search are less reliable than the analysis.
    if not (moment and (choices[0].win_in or results[0].nodes >= DEFAULT_NODES)):
        return choices, moment
    revised = replace(moment, played=_surest([answered_by(moment.played.move, choices[0]), moment.played]))
    # An estimate's line changes at every depth, and the reason should not flicker with it.
    keeps_lesson = revised.played.win_in == moment.played.win_in and not revised.is_note
    return choices, revised if keeps_lesson else with_lesson(revised, board)


def _with_proofs(choices: Sequence[Choice], known: Sequence[Choice]) -> tuple[Choice, ...]:
    """`known` starts with the best move, so if that loses then every move does."""
    every = [*choices, *(choice for choice in known if choice.win_in)]
    if known and (longest := known[0].win_in or 0) < 0:
        every += [proof(longest, choice.line) for choice in choices]
    merged = {choice.move: _surest(each for each in every if each.move == choice.move) for choice in every}
    return tuple(sorted(merged.values(), key=lambda choice: -choice.score)[: len(choices)])


def _surest(choices: Iterable[Choice]) -> Choice:
    """The shortest proof, or else the first estimate."""
    return min(choices, key=lambda choice: (not choice.win_in, abs(choice.win_in or 0)))
