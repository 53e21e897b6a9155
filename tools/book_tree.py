"""The tree behind the opening book: white picks its best move, and black moves as a panel of players does."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pente_core import Board, Engine, Point, SearchResult

# The panel: each network plays at each of these efforts, with so many votes. Weaker players are left out, because a
# book that counts on their errors loses quickly to a strong one.
_EFFORTS = {18_000: 1, 50_000: 2}
# In the first moves players vary on purpose, so a move counts if it is within this many points of the best.
_VARIED_MOVES, _VARIED_LINES, _VARIED_MARGIN = 6, 4, 40
_RAREST_REPLY = 0.06

_LEAF_NODES, _CHOICE_NODES = 100_000, 220_000
_FIRST_CHOICES, _MORE_CHOICES, _VISITS_FOR_MORE = 4, 9, 60
_EXPLORATION = 0.07
# Against a weaker player a score promises more than it does between equals.
_SCORE_BONUS, _POINTS_PER_LOGIT = 100, 220
# Above this, the engine needs no book.
_SAFE = 0.85


@dataclass
class Node:
    """`value` is white's chance. `shares` are black's, and `priors` are the values of white's moves not yet tried."""

    value: float = 0.0
    visits: int = 0
    is_settled: bool = False
    shares: dict[Point, float] = field(default_factory=dict)
    priors: dict[Point, float] = field(default_factory=dict)
    width: int = 0


def _chance(result: SearchResult) -> float:
    return result.chance if result.win_in else 1 / (1 + math.exp(-(result.score + _SCORE_BONUS) / _POINTS_PER_LOGIT))


class Tree:
    """`nodes` holds canonical positions by their keys."""

    def __init__(self, nodes: dict[int, Node], panel: Sequence[Engine]) -> None:
        self.nodes, self._panel, self._engine = nodes, panel, Engine(hash_mb=16)

    def options(self, board: Board) -> Iterator[tuple[Point, Board, Node | None]]:
        """Each move of a canonical board, with the canonical board after it and that board's node."""
        node = self.nodes[board.key()]
        for move in node.shares or node.priors:
            after = board.copy()
            after.push(move)
            after = after.canonical()[0]
            yield move, after, self.nodes.get(after.key())

    def grow_white(self, board: Board) -> None:
        """Try white's most promising move a little further."""
        node = self.white_node(board)
        node.visits += 1
        width = _MORE_CHOICES if node.visits > _VISITS_FOR_MORE or len(board.moves) == 1 else _FIRST_CHOICES
        if node.width < width:
            self._engine.clear()
            results = self._engine.analysis(board, lines=width, nodes=_CHOICE_NODES * width // _FIRST_CHOICES).wait()
            node.width, node.priors = width, {result.move: _chance(result) for result in results} | node.priors
        bonus = _EXPLORATION * math.sqrt(math.log(node.visits + 1))
        open_ones = [
            (each.value + bonus / math.sqrt(1 + each.visits) if each else node.priors[move] + 2 * bonus, after)
            for move, after, each in self.options(board)
            if not (after.outcome or (each and each.is_settled))
        ]
        if open_ones:
            self.grow_black(max(open_ones, key=lambda option: option[0])[1])
        node.value = max(each.value if each else node.priors[move] for move, _, each in self.options(board))
        node.is_settled = not open_ones or node.value > _SAFE

    def grow_black(self, board: Board) -> None:
        """Follow the reply that has had the least attention for its likelihood."""
        if (node := self.nodes.get(board.key())) is None:
            node = self.nodes[board.key()] = Node(shares=self._replies(board))
        else:
            open_ones = [
                (node.shares[move] / (1 + each.visits), after)
                for move, after, each in self.options(board)
                if each and not each.is_settled
            ]
            if open_ones:
                self.grow_white(max(open_ones, key=lambda option: option[0])[1])
        node.visits += 1
        children = [(node.shares[move], self.white_node(after)) for move, after, _ in self.options(board)]
        node.value = sum(share * each.value for share, each in children)
        node.is_settled = all(each.is_settled for _, each in children)

    def white_node(self, board: Board) -> Node:
        if board.key() not in self.nodes:
            value = 0.0 if board.outcome else _chance(self._engine.search(board, nodes=_LEAF_NODES))
            self.nodes[board.key()] = Node(value, is_settled=not 0 < value <= _SAFE)
        return self.nodes[board.key()]

    def _replies(self, board: Board) -> dict[Point, float]:
        rng, votes = random.Random(board.key()), Counter[Point]()
        lines = _VARIED_LINES if len(board.moves) < _VARIED_MOVES else 1
        for effort, weight in _EFFORTS.items():
            # A reply on which all agree is not worth more thought.
            for player in self._panel if len(votes) != 1 else ():
                player.clear()
                nodes = round(effort * rng.uniform(0.85, 1.15) * (lines + 1) / 2)
                results = player.analysis(board, lines=lines, nodes=nodes).wait()
                liked = [result.move for result in results if result.score >= results[0].score - _VARIED_MARGIN]
                votes.update(dict.fromkeys(liked, weight / len(liked)))
        common = {move: count for move, count in votes.items() if count >= _RAREST_REPLY * votes.total()} or votes
        return {move: count / sum(common.values()) for move, count in common.items()}
