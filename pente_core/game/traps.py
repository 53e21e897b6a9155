"""Playing from behind. The best move only delays a loss, so this picks the one that is most often answered badly."""

import math
from collections import defaultdict

from pente_core.engine.scores import SHORT_WIN
from pente_core.engine.thinking import Thinker, small_engine
from pente_core.rules import Board, Point
from pente_core.rules.replay import board_after

_CANDIDATES = 5
# The shares of a move's nodes for finding the candidates, and for judging each reply to one.
_CANDIDATE_SHARE, _REPLY_SHARE = 0.35, 0.04
# Once every move is proved to lose, the candidates are those that a search this short does not refute.
_SHALLOW_NODES = 5_000
# The imagined opponents, as their nodes and their number of lines.
_PANEL = ((600, 2), (2_500, 3), (8_000, 2))
# They choose among their lines by a softmax of the scores, at this temperature.
_TEMPERATURE = 30
_RAREST_REPLY = 0.08
# How often the real opponent is taken to find the best reply, whatever the panel does.
_PERFECT_SHARE = 0.2


def trap(think: Thinker, board: Board, nodes: int, moves: list[Point]) -> Point:
    """The most promising of these moves against an opponent who errs. A proved win comes first."""
    results = think(board, round(nodes * _CANDIDATE_SHARE), _CANDIDATES, moves)
    if (results[0].win_in or 0) > 0:
        return results[0].move
    chances = {each.move: each.chance for each in results if not -SHORT_WIN <= (each.win_in or 0) < 0}
    if results[0].win_in:
        shallow = small_engine().analysis(board, lines=_CANDIDATES, nodes=_SHALLOW_NODES, moves=moves).wait()
        chances = {each.move: 0.0 for each in shallow if not each.win_in} | chances
    if len(chances) < 2:
        return next(iter(chances), results[0].move)

    def promise(move: Point) -> float:
        expected = _expected_chance(think, board_after(board, move), round(nodes * _REPLY_SHARE))
        return _PERFECT_SHARE * chances[move] + (1 - _PERFECT_SHARE) * expected

    return max(chances, key=promise)


def _expected_chance(think: Thinker, board: Board, nodes: int) -> float:
    """The chance of the side that has just moved, over the panel's replies."""
    if board.outcome:
        return 0.5
    children = [(board_after(board, reply), share) for reply, share in _likely_replies(board).items()]
    return sum(share * think(child, nodes)[0].chance for child, share in children if not child.outcome)


def _likely_replies(board: Board) -> dict[Point, float]:
    shares: dict[Point, float] = defaultdict(float)
    for nodes, lines in _PANEL:
        results = small_engine().analysis(board, lines=lines, nodes=nodes).wait()
        weights = [math.exp((each.score - results[0].score) / _TEMPERATURE) for each in results]
        for result, weight in zip(results, weights, strict=True):
            shares[result.move] += weight / sum(weights) / len(_PANEL)
    common = {move: share for move, share in shares.items() if share > _RAREST_REPLY}
    return {move: share / sum(common.values()) for move, share in common.items()}
