"""What the finder knows, and what it should do next. It always works on the proof that looks cheapest to finish.

A `Goal` is a position to win for the side to move, and needs one good `Attempt`. An attempt is a move, and needs every
reply beaten. A cost is the number of nodes that is expected still to be needed: 0 when proved, infinite when refuted.
"""

import math
from dataclasses import dataclass, field

from pente_core.proof.scout import Choice, Sweep, expected_nodes
from pente_core.proof.stored import Step, StoredMoves
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.replay import board_after
from pente_core.rules.symmetry import canonical_key

# Another move is looked for once the best so far seems this many times dearer than the last one did at first.
_PATIENCE = 2.5
# Such a move has not yet shown its faults, so it is taken to be this many times dearer than it looks.
_DOUBT = 1.5
# A reply often looks far worse than it is. So a cost may exceed its first guess only by this many times the work done.
_EVIDENCE = 4
# A stone this many points from all of the winner's is seldom part of the fight.
_FAR = 2.5

Line = tuple[Point, ...]


@dataclass(slots=True, eq=False)
class Attempt:
    """`goal` and `move` are None only where the proof starts with the loser to move. `sequels` come with the sweep."""

    goal: "Goal | None"
    move: Point | None
    first_guess: float
    cost: float
    spent: int = 0
    longest: int = 0
    sequels: list["Goal"] | None = None
    is_busy: bool = False

    @property
    def line(self) -> Line:
        return (*self.goal.line, self.move) if self.goal and self.move else ()

    def refresh(self) -> None:
        if self.sequels:
            self.longest = max(self.longest, *(goal.longest for goal in self.sequels))
            self.sequels = [goal for goal in self.sequels if goal.cost]
            self.cost = sum(goal.cost for goal in self.sequels)
            if self.cost < math.inf:
                self.cost = min(self.cost, self.first_guess + _EVIDENCE * self.spent)


@dataclass(slots=True, eq=False)
class Goal:
    """`line` leads here through `parent`. `next_cost` is the cost at which a further move is worth a look."""

    parent: Attempt | None
    line: Line
    cost: float
    next_cost: float
    longest: int = 0
    attempts: list[Attempt] = field(default_factory=list)
    is_busy: bool = False

    @property
    def best(self) -> Attempt | None:
        return min(self.attempts, key=lambda attempt: attempt.cost, default=None)

    @property
    def fallback_cost(self) -> float:
        """The cost at which the best attempt would be left for another."""
        return min([self.next_cost, *(attempt.cost for attempt in self.attempts if attempt is not self.best)])


# The way from the start to a job. It ends at a goal that needs a choice, or at an attempt that needs its sweep.
Path = list[Goal | Attempt]


class Graph:
    """`score` is the engine's for the start. Both sides have a root, and the cheaper one gets the work."""

    def __init__(self, start: Board, score: int) -> None:
        self.start = start
        self.moves, self._fights = StoredMoves(), StoredMoves()
        self.goals: dict[int, Goal] = {}
        self.win = self._goal(None, (), score)
        self.loss = Attempt(None, None, 2 * expected_nodes(-score), 2 * expected_nodes(-score))

    @property
    def cost(self) -> float:
        return min(self.win.cost, self.loss.cost)

    def board(self, line: Line) -> Board:
        return board_after(self.start, *line)

    def hint(self, board: Board) -> Point | None:
        """The move that won the same fight before, when the loser's farthest stone stood elsewhere."""
        fight = _without_farthest_stone(board)
        step = None if fight is None else self._fights.step(fight)
        return step.move if step and step.move not in board else None

    def next_job(self) -> Path | None:
        """None if every useful job is under way, or none is left."""
        while 0 < self.cost < math.inf:
            path: Path = [self.win if self.win.cost <= self.loss.cost else self.loss]
            if (is_found := self._descend(path)) is not None:
                return path if is_found else None
        return None

    def add_choice(self, line: Line, choice: Choice | None, nodes: int) -> None:
        if (goal := self.goals.get(self._key(line))) is None:
            return
        _charge(goal.parent, nodes)
        if choice is None:
            goal.next_cost = math.inf
            return
        cost = max(1.0, choice.cost) * (_DOUBT if goal.attempts else 1)
        goal.next_cost = max(_PATIENCE * cost, 2 * goal.next_cost if goal.attempts else 0)
        goal.attempts.append(Attempt(goal, Point.parse(choice.move), cost, cost))

    def add_sweep(self, line: Line, sweep: Sweep | None, nodes: int) -> None:
        """`line` ends with the attempt's move."""
        attempt = self.loss
        if line:
            if (goal := self.goals.get(self._key(line[:-1]))) is None:
                return
            attempt = {each.move: each for each in goal.attempts}[line[-1]]
        _charge(attempt, nodes)
        attempt.sequels, attempt.cost = [], 0 if sweep else math.inf
        if sweep:
            replies = sweep.unbeaten.items()
            attempt.sequels = [self._goal(attempt, (*line, Point.parse(reply)), score) for reply, score in replies]
            attempt.longest = int(sweep.longest)
            attempt.refresh()

    def refresh_all(self) -> None:
        for goal in sorted(self.goals.values(), key=lambda goal: -len(goal.line)):
            self.refresh_path([goal, *goal.attempts])
        self.loss.refresh()

    def refresh_path(self, path: Path) -> None:
        for each in reversed(path):
            if isinstance(each, Attempt):
                each.refresh()
            elif each.cost:
                self._refresh_goal(each)

    def _refresh_goal(self, goal: Goal) -> None:
        best = goal.best
        goal.cost = min(best.cost, goal.next_cost) if best else goal.next_cost
        if best and best.move and best.cost == 0:
            goal.longest, goal.attempts = best.longest + 1, []
            board, step = self.board(goal.line), Step(best.move, goal.longest)
            self.moves.add(board, step)
            del self.goals[self._key(goal.line)]
            if (fight := _without_farthest_stone(board)) is not None:
                self._fights.add(fight, step)

    def _descend(self, path: Path) -> bool | None:
        """Extend the path to a job. None if a cost on the way was out of date, through another order of moves."""
        last, cost = path[-1], path[-1].cost
        self.refresh_path([last])
        if last.cost != cost:
            self.refresh_path(path)
            return None
        if isinstance(last, Goal):
            onward: Path = [best] if (best := last.best) and best.cost <= last.next_cost else []
        else:
            # The toughest reply first, since that is where a wrong move shows. The easy ones can wait until it is sure.
            onward = sorted(last.sequels or (), key=lambda goal: -goal.cost)
        if not onward:
            return not last.is_busy
        for each in onward:
            path.append(each)
            if (is_found := self._descend(path)) is not False:
                return is_found
            path.pop()
        return False

    def _goal(self, parent: Attempt | None, line: Line, score: int) -> Goal:
        if (key := self._key(line)) in self.moves.steps:
            return Goal(parent, line, 0, 0, self.moves.steps[key][1].longest)
        return self.goals.setdefault(key, Goal(parent, line, expected_nodes(score), expected_nodes(score)))

    def _key(self, line: Line) -> int:
        return canonical_key(self.board(line))[0]


def worth_of(path: Path) -> float:
    """The most that the last goal of a path may cost before a move on the way to it is given up."""
    return min((each.fallback_cost for each in path if isinstance(each, Goal) and each.attempts), default=math.inf)


def _charge(attempt: Attempt | None, nodes: int) -> None:
    while attempt:
        attempt.spent += nodes
        attempt = attempt.goal.parent if attempt.goal else None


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
