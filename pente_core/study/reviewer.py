"""The searches behind an analysis. It goes backwards, so that each proof carries to the moves before it."""

import threading
from collections.abc import Collection

from pente_core.engine import Engine
from pente_core.engine.thinking import Thinker
from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study.choices import Choice, answered_by, choice_of, loses, proof
from pente_core.study.moments import Moment

_HASH_MB = 16
# A second look searches this many times the nodes of the first.
_DEEPER = 4
# Second looks in one game, which bound its time. The end of the game gets them first.
_SECOND_LOOKS = 10
# If the move that looked best turns out worse by this much chance of winning, the other moves are searched.
_SURPRISE = 0.05


class Reviewer:
    """Reviews one game, with `nodes` for each position."""

    def __init__(self, nodes: int, cancel: threading.Event | None = None) -> None:
        self._think = Thinker(Engine(hash_mb=_HASH_MB), cancel)
        self._nodes = nodes
        self._second_looks = _SECOND_LOOKS

    def candidates(self, board: Board, count: int) -> list[Choice]:
        """The best few moves of a position, best first."""
        if board.outcome:
            return []
        return [choice_of(result) for result in self._think(board, self._nodes * _DEEPER * count, count)]

    def moves(self, final: Board, best_next: Choice | None) -> list[Moment]:
        """Every move of the game. `best_next` is the best move from its last position, unless it is over."""
        board, reviews = final.copy(), list[Moment]()
        for number in range(len(final.moves), 0, -1):
            after = board.copy()
            move = board.pop()
            played = answered_by(move, reviews[-1].best) if reviews else last_move_of(after, best_next)
            best = self._search(board)
            if best.win_in and not played.win_in and not after.outcome and self._may_look_again():
                # Before a win is called missed, see whether the move played wins too.
                reply = self._search(after, _DEEPER)
                if reply.win_in:
                    played = answered_by(move, reply)
                    if reviews:
                        reviews[-1] = _review(number + 1, after.turn, reviews[-1].played, reply)
            reviews.append(_review(number, board.turn, played, self._settle(board, played, best)))
        return reviews[::-1]

    def _settle(self, board: Board, played: Choice, best: Choice) -> Choice:
        """The best move, given the search's choice and what the rest of the game showed about the move played."""
        if best.win_in:
            return best if loses(best) and not loses(played) else max(played, best, key=_worth)
        if loses(played):
            return self._defence(board, played, best)
        if best.move == played.move:
            if best.chance - played.chance < _SURPRISE or len(board.legal_moves()) == 1:
                return played
            best = self._search(board, without=[played.move])
        return max(played, best, key=_worth)

    def _defence(self, board: Board, played: Choice, candidate: Choice) -> Choice:
        """A move that survives a second look where the move played loses, or the slowest loss if all are lost."""
        lost = {played.move: played}
        while len(lost) < len(board.legal_moves()):
            if candidate.move in lost:
                candidate = self._search(board, without=lost)
            if candidate.win_in:
                return max(*lost.values(), candidate, key=_worth)
            if not self._may_look_again():
                return candidate
            after = board_after(board, candidate.move)
            candidate = last_move_of(after, None if after.outcome else self._search(after, _DEEPER))
            if not loses(candidate):
                return candidate
            lost[candidate.move] = candidate
        return max(lost.values(), key=_worth)

    def _may_look_again(self) -> bool:
        self._second_looks -= 1
        return self._second_looks >= 0

    def _search(self, board: Board, effort: int = 1, without: Collection[Point] = ()) -> Choice:
        moves = [move for move in board.legal_moves() if move not in without] if without else None
        return choice_of(self._think(board, self._nodes * effort, moves=moves)[0])


def _review(number: int, player: Player, played: Choice, best: Choice) -> Moment:
    """A proof of the position holds for the move played too, if that is the same move or if every move loses."""
    if best.win_in and not played.win_in:
        if best.move == played.move:
            played = best
        elif loses(best):
            played = proof(best.win_in, (played.move,))
    return Moment(number, player, played, best)


def last_move_of(after: Board, reply: Choice | None) -> Choice:
    """The worth of a board's last move. There is no reply if that move ended the game."""
    move, outcome = after.moves[-1], after.outcome
    if reply:
        return answered_by(move, reply)
    return proof(1, (move,)) if outcome and outcome.winner else Choice(move, 0, None, (move,))


def _worth(choice: Choice) -> int:
    return choice.score
