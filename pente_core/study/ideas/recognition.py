"""What a move does, found by comparing the threats before and after it."""

import functools
import itertools
from collections.abc import Iterable, Iterator

from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.replay import board_after
from pente_core.study.ideas.patterns import ORDER, Finding, Pattern
from pente_core.study.ideas.shapes import (
    RAYS,
    Points,
    Threat,
    ThreatKind,
    along,
    closed_threes_at,
    direction_of,
    empty_grid,
    grid_of,
    open_twos,
    possible_fives,
    threats,
)

# The opening lasts until this many stones have been played.
_EARLY_STONES = 8
# A point lacks room if the edge, or the enemy, leaves it at most this share of the possible fives.
_LITTLE_ROOM = 0.6


def findings(board: Board, move: Point | str) -> tuple[Finding, ...]:
    """Everything that a legal move does: its merits and then its faults, the most telling first.

    The board is left as it was. A move that ends the game has no finding but its win.
    """
    found = dict.fromkeys(_Comparison(board, move).findings())
    return tuple(sorted(found, key=lambda finding: ORDER[finding.pattern]))


class _Comparison:
    """The board before a move and after it."""

    def __init__(self, board: Board, move: Point | str) -> None:
        self._old_threats = threats(board)
        self._before, self._after = board, board.copy()
        self._taken = tuple(sorted(self._after.push(move)))
        self._move, self._mover, self._enemy = self._after.moves[-1], board.turn, board.turn.other
        self._threats, self._old_grid, self._grid = threats(self._after), grid_of(board), grid_of(self._after)
        self._made = [
            threat
            for threat in self._threats
            if threat.player is self._mover and not _is_among(threat, self._old_threats)
        ]
        self._new_lines = [threat for threat in self._made if threat.kind != "capture"]
        # The other new lines were opened by a capture.
        self._lines_made = [line for line in self._new_lines if self._move in line.stones]
        self._dangers = _of(self._threats, self._enemy, "capture")

    def findings(self) -> Iterator[Finding]:
        if outcome := self._after.outcome:
            if outcome.line:
                yield self._found(Pattern.MAKES_FIVE, outcome.line)
            elif outcome.winner:
                yield self._found(Pattern.TAKES_FIFTH_PAIR, self._taken)
            return
        for part in (self._attack, self._opened, self._forks, self._defence, self._pairs, self._twos, self._neglect):
            yield from part()
        yield from self._closed_threes()
        yield from self._placement()

    def _found(self, pattern: Pattern, stones: Points, points: Points = (), line: Points = ()) -> Finding:
        return Finding(pattern, self._move, stones, points, line, self._mover, self._before.rules.variant)

    def _attack(self) -> Iterator[Finding]:
        # Taking the fourth pair turns an old attack into a threat to win.
        old_wins = [threat for threat in self._old_threats if threat.wins]
        for threat in _of(self._threats, self._mover, "capture"):
            if threat.wins and not _is_among(threat, old_wins):
                yield self._found(Pattern.THREATENS_FIFTH_PAIR, _taken_with(threat, self._threats), threat.points)
            elif threat in self._made:
                yield self._found(Pattern.ATTACKS_PAIR, threat.stones, threat.points)
        for line in self._lines_made:
            if line.kind == "three":
                yield self._found(Pattern.MAKES_THREE, line.stones, line.points)
            else:
                pattern = Pattern.MAKES_OPEN_FOUR if len(line.points) > 1 else Pattern.MAKES_FOUR
                yield self._found(pattern, line.stones, line.points)
                yield from self._backing(line)
            for danger in self._dangers:
                if set(danger.stones) & set(line.stones):
                    captured = board_after(self._after, danger.points[0])
                    if not captured.outcome and not _is_among(line, threats(captured)):
                        yield self._found(Pattern.BREAKABLE_LINE, danger.stones, danger.points, line.stones)

    def _opened(self) -> Iterator[Finding]:
        for line in self._new_lines:
            if line.kind == "three" and line not in self._lines_made:
                yield self._found(Pattern.OPENS_THREE, self._taken, (), line.stones)
            elif line.kind == "four" and (reopened := tuple(point for point in line.points if point in self._taken)):
                yield self._found(Pattern.REOPENS_FOUR, self._taken, reopened, line.stones)

    def _backing(self, four: Threat) -> Iterator[Finding]:
        block, blocked = four.points[0], self._after.copy()
        # A block that captures may break the four as well.
        if len(four.points) > 1 or blocked.push(block):
            return
        left = _of(threats(blocked), self._mover, "four", "three", "capture")
        if not self._taken and all(_is_among(threat, self._old_threats) for threat in left):
            yield self._found(Pattern.SPENDS_FOUR, four.stones, (block,))
        for capture in left:
            if capture.kind == "capture" and block in capture.stones:
                yield self._found(Pattern.BACKED_FOUR, capture.stones, (block, *capture.points), four.stones)

    def _forks(self) -> Iterator[Finding]:
        for one, other in itertools.combinations(self._new_lines, 2):
            if direction_of(one.stones) != direction_of(other.stones):
                one, other = (one, other) if one.is_diagonal else (other, one)
                pattern = Pattern.DIAGONAL_FORK if one.is_diagonal else Pattern.FORK
                yield self._found(pattern, one.stones, line=other.stones)
        for line, capture in itertools.product(self._lines_made, _of(self._made, self._mover, "capture")):
            yield self._found(Pattern.LINE_AND_PAIR, capture.stones, capture.points, line.stones)

    def _defence(self) -> Iterator[Finding]:
        for line in _of(self._old_threats, self._enemy, "four", "three"):
            if _is_among(line, self._threats):
                continue
            is_four = line.kind == "four"
            if set(self._taken) & set(line.stones):
                yield self._found(
                    Pattern.BREAKS_FOUR if is_four else Pattern.BREAKS_THREE, self._taken, (), line.stones
                )
                continue
            yield self._found(Pattern.BLOCKS_FOUR if is_four else Pattern.BLOCKS_THREE, line.stones)
            for danger in self._dangers:
                if self._move in danger.stones:
                    pattern = Pattern.CAPTURABLE_BLOCK if is_four else Pattern.POISONED_BLOCK
                    yield self._found(pattern, danger.stones, danger.points, line.stones)
        for old in _of(self._old_threats, self._enemy, "capture"):
            if old.wins and not any(danger.wins for danger in self._dangers):
                yield self._found(Pattern.STOPS_FIFTH_PAIR, _taken_with(old, self._old_threats), old.points)
            # In Keryo the longer run may still be taken.
            if self._move in old.points and not any(set(old.stones) <= set(each.stones) for each in self._dangers):
                yield self._found(Pattern.EXTENDS_PAIR, old.stones)

    def _pairs(self) -> Iterator[Finding]:
        for capture in _of(self._old_threats, self._mover, "capture"):
            if self._move in capture.points:
                pattern = Pattern.TAKES_DIAGONAL_PAIR if capture.is_diagonal else Pattern.TAKES_PAIR
                yield self._found(pattern, capture.stones)
        for ray in RAYS:
            behind, partner, beyond = (along(self._move, ray, count) for count in (-1, 1, 2))
            ends = [self._grid[end] for end in (behind, beyond) if end in self._grid]
            if self._grid.get(partner) is self._mover and ends == [self._enemy]:
                yield self._found(Pattern.EDGE_PAIR, tuple(sorted((self._move, partner))))

    def _twos(self) -> Iterator[Finding]:
        before, after = self._old_grid, self._grid
        twos = (stones for stones in open_twos(after, self._move, self._mover) if self._move in stones)
        # Two stones of a three or a four are not called a two.
        made = {two for two in twos if not any(set(two) < set(line.stones) for line in self._new_lines)}
        yield from (self._found(Pattern.MAKES_TWO, stones) for stones in sorted(made))
        if len(made) > 1:
            yield self._found(Pattern.MAKES_TWOS, tuple(sorted(set().union(*made) - {self._move})))
        for stones in open_twos(before, self._move, self._enemy):
            if not set(stones) & set(self._taken) and stones not in open_twos(after, stones[0], self._enemy):
                yield self._found(Pattern.BLOCKS_TWO, stones)

    def _closed_threes(self) -> Iterator[Finding]:
        for three in closed_threes_at(self._grid, [self._move], self._mover, self._threats):
            yield self._found(Pattern.MAKES_CLOSED_THREE, three.stones)
        for three in closed_threes_at(self._old_grid, [self._move], self._enemy, self._old_threats):
            if not any(
                set(three.stones) <= set(five) for five in possible_fives(self._grid, three.stones[0], self._enemy)
            ):
                yield self._found(Pattern.BLOCKS_CLOSED_THREE, three.stones)

    def _neglect(self) -> Iterator[Finding]:
        for danger in self._dangers:
            if danger.wins:
                yield self._found(Pattern.ALLOWS_FIFTH_PAIR, _taken_with(danger, self._threats), danger.points)
            if not _is_among(danger, self._old_threats):
                pattern = Pattern.MAKES_LOOSE_PAIR
            else:
                pattern = Pattern.LEAVES_DIAGONAL_PAIR if danger.is_diagonal else Pattern.LEAVES_LOOSE_PAIR
            yield self._found(pattern, danger.stones, danger.points)
        # A threat to win at once comes before the enemy's three.
        is_forcing = any(threat.wins and threat.player is self._mover for threat in self._threats)
        for line in _of(self._threats, self._enemy, "four", "three"):
            if line.kind == "four":
                pattern = Pattern.LEAVES_DIAGONAL_FOUR if line.is_diagonal else Pattern.LEAVES_FOUR
            elif is_forcing:
                continue
            else:
                pattern = Pattern.LEAVES_DIAGONAL_THREE if line.is_diagonal else Pattern.LEAVES_THREE
            yield self._found(pattern, line.stones, line.points)

    def _placement(self) -> Iterator[Finding]:
        size, stones = self._before.rules.size, sum(1 for _stone in self._before)
        fives, is_early = (
            _fives_through(self._move, size),
            stones + sum(map(self._before.captured, Player)) < _EARLY_STONES,
        )
        if is_early and fives == _fives_through(Rules(size=size).centre, size):
            yield self._found(Pattern.CENTRAL, (self._move,))
        # A move that captures, threatens or defends had to go where it went.
        if self._taken or self._made or any(self._defence()):
            return
        if is_early and fives <= _LITTLE_ROOM * max(
            _fives_through(point, size) for point in self._before.legal_moves()
        ):
            yield self._found(Pattern.OFF_CENTRE, (self._move,))
        near = sorted(along(self._move, ray, count) for ray in RAYS for count in (1, 2))
        in_the_way = tuple(point for point in near if self._grid.get(point) is self._enemy)
        cut = set().union(*possible_fives(self._old_grid, self._move, self._enemy))
        if hindered := tuple(point for point in in_the_way if point in cut):
            yield self._found(Pattern.TAKES_ROOM, hindered)
        if in_the_way and len(possible_fives(self._grid, self._move, self._mover)) <= _LITTLE_ROOM * fives:
            yield self._found(Pattern.CRAMPED, in_the_way)


@functools.cache
def _fives_through(point: Point, size: int) -> int:
    return len(possible_fives(empty_grid(size), point, Player.BLACK))


def _of(among: Iterable[Threat], player: Player, *kinds: ThreatKind) -> list[Threat]:
    return [threat for threat in among if threat.player is player and threat.kind in kinds]


def _is_among(threat: Threat, among: Iterable[Threat]) -> bool:
    """Whether the same pair is loose, or two of the same stones make a line of that kind."""
    if threat.kind == "capture":
        return any(other.stones == threat.stones for other in _of(among, threat.player, "capture"))
    return any(len(set(other.stones) & set(threat.stones)) > 1 for other in _of(among, threat.player, threat.kind))


def _taken_with(capture: Threat, among: Iterable[Threat]) -> Points:
    """Every stone that falls to the move of this capture."""
    same_move = (other for other in _of(among, capture.player, "capture") if other.points == capture.points)
    return tuple(sorted(stone for other in same_move for stone in other.stones))
