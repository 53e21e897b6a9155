"""Finds puzzles among positions: short proved wins with few solutions and an idea behind them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from pente_core import Board, Engine, Player, Point
from pente_core.rules.point import SYMMETRIES
from pente_core.study.puzzles.attempt import Judge
from pente_core.study.puzzles.collection import LONGEST, SHORTEST, Puzzle, ideas_along

# A game's boards, with the mover shown as black, each with the `win_in` that its search proved.
Game = Iterable[tuple[Board, int | None]]

_MOST_STONES = 40
_MOST_SOLUTIONS = 2
_NODES = 200_000


def mine(games: Iterable[Game], each_length: int) -> Iterator[Puzzle]:
    """At most one puzzle from each game, until there are `each_length` of every length."""
    counts: Counter[tuple[int, bool]] = Counter()
    quota = {True: each_length * 2 // 3, False: each_length - each_length * 2 // 3}
    keys: set[str] = set()

    def lacks(length: int) -> bool:
        return SHORTEST <= length <= LONGEST and counts[length, True] + counts[length, False] < each_length

    for game in games:
        if counts.total() == each_length * (LONGEST - SHORTEST + 1):
            return
        for board, length in game:
            puzzle = puzzle_at(board, length) if length and lacks(length) else None
            if puzzle and puzzle.key not in keys and counts[puzzle.length, puzzle.captures] < quota[puzzle.captures]:
                keys.add(puzzle.key)
                counts[puzzle.length, puzzle.captures] += 1
                yield puzzle
                break


def puzzle_at(board: Board, length: int) -> Puzzle | None:
    """The puzzle of this position, if black wins in exactly this length and it is worth solving."""
    if len(stones_of(board)) > _MOST_STONES:
        return None
    engine = Engine()
    result = engine.search(board, nodes=_NODES)
    if result.win_in != length or len(result.line) != 2 * length - 1:
        return None
    ideas = ideas_along(board, result.line)
    if not ideas or not _has_few_solutions(engine, board, result.move, length):
        return None
    if Judge().winning_move(board, length - 1):
        return None
    final = board.copy()
    for move in result.line:
        final.push(move)
    captures = final.pairs(Player.BLACK) > board.pairs(Player.BLACK)
    grade = _grade(board, result.line)
    return Puzzle(shape_key(board), board.position(), length, grade, ideas, captures, result.line)


def shape_key(board: Board) -> str:
    """A digest of the stones and pair counts that no turn, mirror or shift changes."""
    shapes = []
    for symmetry in SYMMETRIES:
        turned = sorted((point.transform(symmetry, board.rules.size), owner.value) for point, owner in stones_of(board))
        first = turned[0][0]
        shapes.append([(point.column - first.column, point.row - first.row, owner) for point, owner in turned])
    return hashlib.sha256(repr((min(shapes), *map(board.pairs, Player))).encode()).hexdigest()[:12]


def stones_of(board: Board) -> list[tuple[Point, Player]]:
    return [(point, owner) for point in board if (owner := board[point])]


def _has_few_solutions(engine: Engine, board: Board, solution: Point, length: int) -> bool:
    solutions = [solution]
    while len(solutions) <= _MOST_SOLUTIONS:
        others = [move for move in board.legal_moves() if move not in solutions]
        found = engine.search(board, nodes=_NODES // 4, moves=others, win_within=length)
        if not 0 < (found.win_in or 0) <= length:
            return True
        solutions.append(found.move)
    return False


def _grade(board: Board, line: tuple[Point, ...]) -> int:
    """The length less one, and a step for each of up to two moves that the engine does not see at a glance."""
    board, surprises = board.copy(), 0
    for move in line[:-2]:
        surprises += board.turn is Player.BLACK and Engine().search(board, nodes=1).move != move
        board.push(move)
    return min(len(line) // 2 + min(surprises, 2), Puzzle.TOP_GRADE)
