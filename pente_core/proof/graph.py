"""The AND/OR graph of a best-first proof search, which always works on the proof that looks cheapest to finish.

In an `OrNode` the winner is to move, and one winning move is enough. In an `AndNode` it has moved, and every reply must
be beaten. A node's cost is its proof number, in search nodes: 0 when it is proved, and infinite when it is refuted.
"""

import math
from dataclasses import dataclass, field

from pente_core.proof.branch import Line
from pente_core.proof.claim import StoredMove, StoredMoves
from pente_core.proof.prover import Candidate, Sweep, expected_nodes
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.replay import board_after
from pente_core.rules.symmetry import canonical_key

# A further move is searched for when the best one's cost has grown to this many times the newest one's first estimate.
_WIDENING_FACTOR = 2.5
# First estimates are too low, so those of later moves are multiplied by this. Otherwise each would look best in turn.
_LATER_MOVE_PENALTY = 1.5
# The estimates of replies are often far too high, so a cost may rise by at most this many times the nodes spent on it.
_MOST_GROWTH = 4
# A stone this many points from all of the winner's seldom changes the winning move.
_FAR = 2.5


@dataclass(slots=True, eq=False)
class AndNode:
    """`parent` and `move` are None only where the proof starts with the loser to move.

    `children` are the replies that are not yet beaten. They are None until a sweep has tried every reply.
    """

    parent: "OrNode | None"
    move: Point | None
    first_estimate: float
    cost: float
    spent: int = 0
    longest: int = 0
    children: list["OrNode"] | None = None
    is_busy: bool = False

    @property
    def line(self) -> Line:
        return (*self.parent.line, self.move) if self.parent and self.move else ()

    def refresh(self) -> None:
        if self.children:
            self.longest = max(self.longest, *(child.longest for child in self.children))
            self.children = [child for child in self.children if child.cost]
            self.cost = sum(child.cost for child in self.children)
            if self.cost < math.inf:
                self.cost = min(self.cost, self.first_estimate + _MOST_GROWTH * self.spent)


@dataclass(slots=True, eq=False)
class OrNode:
    """`line` leads here through `parent`. At `next_cost` a further move is searched for."""

    parent: AndNode | None
    line: Line
    cost: float
    next_cost: float
    longest: int = 0
    children: list[AndNode] = field(default_factory=list)
    is_busy: bool = False

    @property
    def best(self) -> AndNode | None:
        return min(self.children, key=lambda child: child.cost, default=None)

    @property
    def second_cost(self) -> float:
        """The cost at which the best child would be left for another."""
        return min([self.next_cost, *(child.cost for child in self.children if child is not self.best)])


# The way to a job. It ends at an OR node that needs a move, or at an AND node that needs its sweep.
Path = list[OrNode | AndNode]


class Graph:
    """`score` is the engine's for the start. Both sides have a root, and the cheaper one gets the work."""

    def __init__(self, start: Board, score: int) -> None:
        self.start = start
        self.moves, self._core_moves = StoredMoves(), StoredMoves()
        self.open_nodes: dict[int, OrNode] = {}
        self.win = self._or_node(None, (), score)
        self.loss = AndNode(None, None, 2 * expected_nodes(-score), 2 * expected_nodes(-score))

    @property
    def cost(self) -> float:
        return min(self.win.cost, self.loss.cost)

    def board(self, line: Line) -> Board:
        return board_after(self.start, *line)

    def hint(self, board: Board) -> Point | None:
        """The move that won before in the same position, except for where the loser's farthest stone stood."""
        core = _without_farthest_stone(board)
        step = None if core is None else self._core_moves.step(core)
        return step.move if step and step.move not in board else None

    def next_job(self) -> Path | None:
        """None if every useful job is under way, or none is left."""
        while 0 < self.cost < math.inf:
            path: Path = [self.win if self.win.cost <= self.loss.cost else self.loss]
            if (is_found := self._descend(path)) is not None:
                return path if is_found else None
        return None

    def add_candidate(self, line: Line, candidate: Candidate | None, nodes: int) -> None:
        if (or_node := self.open_nodes.get(self._key(line))) is None:
            return
        _charge(or_node.parent, nodes)
        if candidate is None:
            or_node.next_cost = math.inf
            return
        cost = max(1.0, candidate.cost) * (_LATER_MOVE_PENALTY if or_node.children else 1)
        or_node.next_cost = max(_WIDENING_FACTOR * cost, 2 * or_node.next_cost if or_node.children else 0)
        or_node.children.append(AndNode(or_node, Point.parse(candidate.move), cost, cost))

    def add_sweep(self, line: Line, sweep: Sweep | None, nodes: int) -> None:
        """`line` ends with the AND node's move."""
        and_node = self.loss
        if line:
            if (or_node := self.open_nodes.get(self._key(line[:-1]))) is None:
                return
            and_node = {each.move: each for each in or_node.children}[line[-1]]
        _charge(and_node, nodes)
        and_node.children, and_node.cost = [], 0 if sweep else math.inf
        if sweep:
            for reply, score in sweep.unbeaten.items():
                and_node.children.append(self._or_node(and_node, (*line, Point.parse(reply)), score))
            and_node.longest = int(sweep.longest)
            and_node.refresh()

    def refresh_all(self) -> None:
        for or_node in sorted(self.open_nodes.values(), key=lambda or_node: -len(or_node.line)):
            self.refresh_path([or_node, *or_node.children])
        self.loss.refresh()

    def refresh_path(self, path: Path) -> None:
        for each in reversed(path):
            if isinstance(each, AndNode):
                each.refresh()
            elif each.cost:
                self._refresh_or_node(each)

    def _refresh_or_node(self, or_node: OrNode) -> None:
        best = or_node.best
        or_node.cost = min(best.cost, or_node.next_cost) if best else or_node.next_cost
        if best and best.move and best.cost == 0:
            or_node.longest, or_node.children = best.longest + 1, []
            board, step = self.board(or_node.line), StoredMove(best.move, or_node.longest)
            self.moves.add(board, step)
            del self.open_nodes[self._key(or_node.line)]
            if (core := _without_farthest_stone(board)) is not None:
                self._core_moves.add(core, step)

    def _descend(self, path: Path) -> bool | None:
        """Extend the path to a job. None if a transposition had left a cost on the way out of date."""
        last, cost = path[-1], path[-1].cost
        self.refresh_path([last])
        if last.cost != cost:
            self.refresh_path(path)
            return None
        if isinstance(last, OrNode):
            onward: Path = [best] if (best := last.best) and best.cost <= last.next_cost else []
        else:
            # The costliest reply first, since it is the likeliest to refute the move.
            onward = sorted(last.children or (), key=lambda child: -child.cost)
        if not onward:
            return not last.is_busy
        for each in onward:
            path.append(each)
            if (is_found := self._descend(path)) is not False:
                return is_found
            path.pop()
        return False

    def _or_node(self, parent: AndNode | None, line: Line, score: int) -> OrNode:
        if (key := self._key(line)) in self.moves.steps:
            return OrNode(parent, line, 0, 0, self.moves.steps[key][1].longest)
        return self.open_nodes.setdefault(key, OrNode(parent, line, expected_nodes(score), expected_nodes(score)))

    def _key(self, line: Line) -> int:
        return canonical_key(self.board(line))[0]


def worth_of(path: Path) -> float:
    """The most that the last node of a path may cost before a move on the way to it is given up."""
    return min((each.second_cost for each in path if isinstance(each, OrNode) and each.children), default=math.inf)


def _charge(and_node: AndNode | None, nodes: int) -> None:
    while and_node:
        and_node.spent += nodes
        and_node = and_node.parent.parent if and_node.parent else None


def _without_farthest_stone(board: Board) -> Board | None:
    """None if each of the loser's stones is near one of the winner's."""
    stones = {side: [point for point in board if board[point] is side] for side in Player}
    own, others = stones[board.turn], stones[board.turn.other]
    distances = {other: min((math.dist(other, point) for point in own), default=0) for other in others}
    if max(distances.values(), default=0) < _FAR:
        return None
    others.remove(max(distances, key=distances.__getitem__))
    captured = [board.captured(side) for side in Player]
    rules = Rules(size=board.rules.size, variant=board.rules.variant)
    return Board.from_stones(*stones.values(), turn=board.turn, captured=captured, rules=rules)
