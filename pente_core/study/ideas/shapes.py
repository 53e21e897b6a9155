"""The fours, open threes and loose pairs on a board."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pente_core.rules import Board, Player, Point
from pente_core.rules.board import checked_board
from pente_core.rules.captures import open_captures

Direction = tuple[int, int]
Points = tuple[Point, ...]
ThreatKind = Literal["four", "three", "capture", "closed_three"]

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
RAYS = (*DIRECTIONS, *((-across, -up) for across, up in DIRECTIONS))


@dataclass(frozen=True)
class Threat:
    """What `player` could do by moving at one of `points`, whoever is to move.

    - `four`: make five in a row with `stones`.
    - `three`: make `stones`, an open three, into four in a row with both ends empty.
    - `capture`: take `stones`, which are a loose pair of the other side, or in Keryo three in a row.
    - `closed_three`: make `stones` into a four that has only one way to five.

    `wins` says that the move would end the game.
    """

    kind: ThreatKind
    player: Player
    stones: Points
    points: Points
    wins: bool

    @property
    def is_diagonal(self) -> bool:
        """Whether the stones lie on a diagonal."""
        return all(direction_of(self.stones))


def threats(board: Board, *, closed_threes: bool = False) -> tuple[Threat, ...]:
    """The threats of both sides, the most urgent first. A finished game has none. Closed threes come on request."""
    checked_board(board)
    if board.outcome:
        return ()
    grid = grid_of(board)
    found = [threat for player in Player for threat in (*_lines(grid, player), *_captures(board, player))]
    found.sort(key=lambda threat: (not threat.wins, threat.kind == "capture", threat.stones))
    for player in Player if closed_threes else ():
        found += closed_threes_at(grid, (point for point in board if board[point] is player), player, found)
    return tuple(found)


# A point beyond the edge is absent.
Grid = dict[Point, Player | None]


def grid_of(board: Board) -> Grid:
    return empty_grid(board.rules.size) | {point: board[point] for point in board}


@functools.cache
def empty_grid(size: int) -> Grid:
    return {Point(column, row): None for column in range(size) for row in range(size)}


def along(point: Point, step: Direction, count: int) -> Point:
    # This is the coach's inner loop, and `_make` skips the checks of `Point`.
    return Point._make((point.column + count * step[0], point.row + count * step[1]))


def direction_of(stones: Points) -> Direction:
    """The step along stones that are in order on one line."""
    across, up = stones[1].column - stones[0].column, stones[1].row - stones[0].row
    length = max(abs(across), abs(up))
    return across // length, up // length


def run_through(grid: Grid, point: Point, step: Direction, player: Player) -> Points:
    """The point with the player's stones that touch it on one line, in order."""
    first = last = 0
    while grid.get(along(point, step, first - 1)) is player:
        first -= 1
    while grid.get(along(point, step, last + 1)) is player:
        last += 1
    return tuple(along(point, step, count) for count in range(first, last + 1))


def possible_fives(grid: Grid, point: Point, player: Player) -> list[Points]:
    """The rows of five points through this one that are on the board, and hold no stone of the other side."""
    lines = (tuple(along(point, step, count) for count in range(-4, 5)) for step in DIRECTIONS)
    fives, enemy = (line[start : start + 5] for line in lines for start in range(5)), player.other
    return [five for five in fives if all(grid.get(place, enemy) is not enemy for place in five)]


def open_twos(grid: Grid, point: Point, player: Player) -> Iterator[Points]:
    """The pairs of stones, near this point and in line with it, that one more stone would make an open three."""
    for step in DIRECTIONS:
        for start in range(-5, 1):
            first, *inner, last = (along(point, step, start + count) for count in range(6))
            stones = tuple(place for place in inner if grid.get(place) is player)
            if len(stones) == 2 and all(_is_empty(grid, place) for place in {first, *inner, last} - set(stones)):
                yield stones


def _is_empty(grid: Grid, point: Point) -> bool:
    return point in grid and grid[point] is None


def _lines(grid: Grid, player: Player) -> Iterator[Threat]:
    own = [point for point, stone in grid.items() if stone is player]
    for step in DIRECTIONS:
        fours: dict[Points, list[Point]] = {}
        threes: dict[Points, list[Point]] = {}
        for point in sorted({along(stone, step, side) for stone in own for side in (-1, 1)}):
            run = run_through(grid, point, step, player) if _is_empty(grid, point) else ()
            stones = tuple(stone for stone in run if stone != point)
            if len(run) >= 5:
                fours.setdefault(stones, []).append(point)
            elif len(run) == 4 and _is_empty(grid, along(run[0], step, -1)) and _is_empty(grid, along(run[3], step, 1)):
                threes.setdefault(stones, []).append(point)
        for stones, points in fours.items():
            yield Threat("four", player, stones, tuple(points), wins=True)
        for stones, points in threes.items():
            if not any(set(stones) <= set(four) for four in fours):
                yield Threat("three", player, stones, tuple(points), wins=False)


def closed_threes_at(grid: Grid, points: Iterable[Point], player: Player, others: Sequence[Threat]) -> list[Threat]:
    """The closed threes that could become five through these points, and are no part of the `others`."""
    lines = [set(threat.stones) for threat in others if threat.player is player and threat.kind != "capture"]
    ways: dict[Points, set[Point]] = {}
    for five in (five for point in points for five in possible_fives(grid, point, player)):
        stones = tuple(point for point in five if grid[point])
        if len(stones) == 3 and not any(line.issuperset(stones) for line in lines):
            ways.setdefault(stones, set()).update(set(five) - set(stones))
    return [Threat("closed_three", player, stones, tuple(sorted(ways[stones])), wins=False) for stones in sorted(ways)]


def _captures(board: Board, player: Player) -> Iterator[Threat]:
    for point, runs in open_captures(board, player).items():
        wins = board.captured(player) + sum(map(len, runs)) >= board.rules.stones_to_win
        yield from (Threat("capture", player, run, (point,), wins=wins) for run in runs)
