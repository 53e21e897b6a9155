"""A worker's two jobs: to choose a move, and to see which replies to it the leaf solver cannot beat."""

import math
from typing import NamedTuple

from pente_core.engine import Engine, SearchResult
from pente_core.engine.thinking import Thinker
from pente_core.proof.leaf_solver import LeafSolver
from pente_core.rules import Board, Point
from pente_core.rules.symmetry import distinct_moves
from pente_core.support.pool import Worker

# A position needs no stored move if the leaf solver wins it within this many nodes.
_LEAF_NODES = 20_000
_GLANCE_NODES = 4_000
# Larger hash tables are slower, since each job is short.
_MOST_HASH_MB = 128
# After this many replies in a row that need a stored answer, the rest get fewer nodes.
_MISSES = 5
# A higher score than this makes a proof no cheaper.
_SURE = 3000
# A hint is followed unless it looks this much worse than the best move.
_HINT_MARGIN = 200
# The search for a move takes this share of what its proof is expected to cost, within these limits.
_SEARCH_SHARE, _LEAST_NODES, _MOST_NODES = 0.1, 15_000, 12_000_000


def expected_nodes(score: int) -> float:
    """Roughly what it costs to prove a win from a position with this score."""
    return 100_000 + math.exp(23.5 - max(-_SURE, min(score, _SURE)) / 190)


class Candidate(NamedTuple):
    move: str
    cost: float


class Sweep(NamedTuple):
    """The most moves of the wins that the leaf solver found, and the winner's score after each of the other replies."""

    longest: int
    unbeaten: dict[str, int]


class Prover(Worker):
    def __init__(self, start: Board, hash_mb: int) -> None:
        super().__init__()
        hash_mb = min(hash_mb, _MOST_HASH_MB)
        self._think = Thinker(Engine(hash_mb=hash_mb // 2), self.cancel)
        self._leaf_solver = LeafSolver(start, hash_mb // 4, _LEAF_NODES)
        self._searched = self._counted = 0

    def stop(self) -> None:
        super().stop()
        self._leaf_solver.stop()

    def choose(
        self, board: Board, tried: list[Point], worth: float, hint: Point | None
    ) -> tuple[Candidate | None, int]:
        """The best move that has not been tried, and the nodes spent. None if there is none, or all are proved to lose.

        `worth` is the most nodes that a proof of the position is worth, and `hint` is a move that won a similar one.
        """
        return self._candidate(board, tried, worth, hint), self._new_nodes()

    def sweep(self, board: Board) -> tuple[Sweep | None, int]:
        """Try every reply to the winner's move, and count the nodes. None if one of them escapes for certain."""
        return self._sweep(board), self._new_nodes()

    def _new_nodes(self) -> int:
        counted, self._counted = self._counted, self._searched + self._leaf_solver.nodes
        return self._counted - counted

    def _search(self, board: Board, nodes: int, moves: list[Point] | None = None) -> SearchResult:
        # With few points left, a long search only goes round the same drawn games.
        (result,) = self._think(board, min(nodes, 3 ** len(board.legal_moves())), moves=moves)
        self._searched += result.nodes
        return result

    def _candidate(self, board: Board, tried: list[Point], worth: float, hint: Point | None) -> Candidate | None:
        self._leaf_solver.patience = _LEAF_NODES
        if not tried and (win := self._leaf_solver.win(board)):
            return Candidate(str(win[0]), expected_nodes(_SURE))
        moves = distinct_moves(board, [*tried, *board.legal_moves()])[len(tried) :]
        if not moves:
            return None
        result = self._search(board, nodes := _LEAST_NODES, moves)
        if hint and hint in moves and not result.win_in:
            hinted = result if result.move == hint else self._search(board, nodes, [hint])
            if hinted.score > result.score - _HINT_MARGIN:
                return Candidate(str(hint), self._cost(board, hinted))
        while not result.win_in and result.nodes >= nodes:
            if (nodes := 3 * nodes) > min(_SEARCH_SHARE * min(expected_nodes(result.score), worth), _MOST_NODES):
                break
            result = self._search(board, nodes, moves)
        return None if (result.win_in or 0) < 0 else Candidate(str(result.move), self._cost(board, result))

    def _cost(self, board: Board, result: SearchResult) -> float:
        """A move is costly, whatever its score, if even the farthest reply needs a stored answer."""
        after, cost = board.copy(), expected_nodes(result.score)
        after.push(result.move)
        if after.outcome or len(replies := self._replies(after)[0]) < len(after.legal_moves()):
            return cost
        after.push(replies[0])
        if after.outcome or self._leaf_solver.win(after):
            return cost
        return max(cost, len(replies) * expected_nodes(self._search(after, _GLANCE_NODES).score))

    def _replies(self, board: Board) -> tuple[list[Point], int]:
        """As `LeafSolver.defences`. Far replies come first, since the plan that beats them beats most others too."""
        replies, longest = self._leaf_solver.defences(board)
        centre = board.moves[-1] if board.moves else board.rules.centre
        return sorted(replies, key=lambda reply: -math.dist(reply, centre)), longest

    def _sweep(self, board: Board) -> Sweep | None:
        if board.outcome:
            return Sweep(0, {}) if board.outcome.winner else None
        replies, longest = self._replies(board)
        unbeaten, misses = {}, 0
        for reply in distinct_moves(board, replies):
            board.push(reply)
            if board.outcome:
                return None
            self._leaf_solver.patience = _LEAF_NODES if misses < _MISSES else _LEAF_NODES // 8
            win = self._leaf_solver.win(board)
            misses = 0 if win else misses + 1
            if win:
                longest = max(longest, win[1])
            elif ((glance := self._search(board, _GLANCE_NODES)).win_in or 0) < 0:
                return None
            else:
                unbeaten[str(reply)] = glance.score
            board.pop()
        return Sweep(longest, unbeaten)
