"""An analysis beside later searches: of another move in a moment's place, or of a position on the study board."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from pente_core.engine import SearchResult
from pente_core.errors import PenteError
from pente_core.rules import Board
from pente_core.rules.board import checked_board
from pente_core.rules.replay import board_at
from pente_core.study.analysis import DEFAULT_NODES, Analysis, with_lesson
from pente_core.study.chances import practical_cost
from pente_core.study.coach import hint
from pente_core.study.moments import Moment, moment_of
from pente_core.study.reviewer import Reviewer, last_move_of
from pente_core.study.verdicts import Choice, MoveReview, answered_by, choice_of, loses, proof, wins

RetryVerdict = Literal["best", "good", "better", "same", "bad"]

# Moves whose practical chances differ by less than this are as good as each other.
_MARGIN = 0.05


def judge_retry(moment: Moment, board: Board, *, cancel: threading.Event | None = None) -> tuple[RetryVerdict, Moment]:
    """Judge a board's last move, which was played in place of the moment's own, and give that move as a moment.

    It is the `best`, as `good` as the best, only `better` than the old move, the `same` move again, or `bad`.
    """
    old = moment.review
    if len(checked_board(board).moves) != old.number:
        raise PenteError("the board must end with move {number}", number=old.number)
    move = board.moves[-1]
    if move == old.played.move:
        return "same", moment
    if move == old.best.move:
        return "best", Moment("mistake", replace(old, played=old.best))
    played = last_move_of(board, next(iter(Reviewer(DEFAULT_NODES, cancel).candidates(board, 1)), None))
    review = replace(old, played=played)
    tried = _as_moment(review)
    if loses(played) and played.has_short_proof:
        return "bad", with_lesson(tried, board)
    if _is_as_good(tried, old):
        return "good", tried
    # The hint searches by itself, and the coach must not scold a player for following it.
    if not played.win_in and (hinted := hint(board_at(board, old.number - 1)).choice).move == move:
        return "good", _as_moment(replace(old, played=hinted))
    is_better = practical_cost(review) < practical_cost(old) - _MARGIN
    return "better" if is_better else "bad", with_lesson(tried, board)


def reconcile(
    analysis: Analysis, board: Board, results: Sequence[SearchResult]
) -> tuple[tuple[Choice, ...], Moment | None]:
    """A search's lines for a board, and the moment at its last move, each with what the other has found.

    Both then give the shortest proof known. Off the analysed game, the lines stay as they are and there is no moment.
    """
    number, choices = len(checked_board(board).moves), tuple(map(choice_of, results))
    if number > len(analysis.moves) or board != analysis.board_before(number + 1):
        return choices, None
    moment = next((each for each in analysis.moments if each.review.number == number), None)
    if not choices:
        return choices, moment
    following = analysis.moves[number : number + 1]
    known = [choice for review in following for choice in (review.best, review.played)] or analysis.candidates
    choices = _with_proofs(choices, known)
    # The first depths of a search are less reliable than the analysis.
    if moment and (choices[0].win_in or results[0].nodes >= DEFAULT_NODES):
        moment = _with_reply(moment, choices[0], board)
    return choices, moment


def _as_moment(review: MoveReview) -> Moment:
    return moment_of(review) or Moment("mistake", review)


def _is_as_good(tried: Moment, old: MoveReview) -> bool:
    if wins(tried.review.played):
        return tried.kind != "slower_win" or not wins(old.played)
    return tried.kind == "mistake" and practical_cost(tried.review) < min(_MARGIN, practical_cost(old) / 2)


def _with_proofs(choices: Sequence[Choice], known: Sequence[Choice]) -> tuple[Choice, ...]:
    """`known` starts with the best move, so if that loses then every move does."""
    proofs = [choice for choice in known if choice.win_in]
    if known and (longest := known[0].win_in or 0) < 0:
        proofs += [proof(longest, choice.line) for choice in choices]
    moves = dict.fromkeys(choice.move for choice in (*choices, *proofs))
    merged = (_surest(each for each in (*choices, *proofs) if each.move == move) for move in moves)
    return tuple(sorted(merged, key=lambda choice: -choice.score)[: len(choices)])


def _surest(choices: Iterable[Choice]) -> Choice:
    """The shortest proof, or else the first estimate."""
    return min(choices, key=lambda choice: (not choice.win_in, abs(choice.win_in or 0)))


def _with_reply(moment: Moment, reply: Choice, board: Board) -> Moment:
    old = moment.review.played
    played = _surest([answered_by(old.move, reply), old])
    revised = replace(_as_moment(replace(moment.review, played=played)), deciding=moment.deciding)
    # An estimate's line changes at every depth, and the reason should not flicker with it.
    if played.win_in == old.win_in and not revised.is_note:
        return replace(revised, lesson=moment.lesson)
    return with_lesson(revised, board)
