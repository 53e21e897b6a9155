"""Finds puzzles among positions: short proved wins with few solutions and an idea behind them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from pente_core import Board, Engine, Player, Point
from pente_core.rules.point import SYMMETRIES
from pente_core.study.ideas import Idea, Pattern, findings
from pente_core.study.ideas.shapes import grid_of
from pente_core.study.puzzles.collection import LONGEST, SHORTEST, Puzzle
from pente_core.study.puzzles.judge import Judge

_MOST_STONES = 40
_MOST_SOLUTIONS = 2
_NODES = 200_000
# The patterns that tag a puzzle, the sharpest idea first. One that only threatens a capture does not count.
_TAGS = {
    Idea.POISONED_BLOCK: (Pattern.POISONED_BLOCK,),
    Idea.CAPTURE_AS_DEFENCE: (Pattern.BREAKS_FOUR, Pattern.BREAKS_THREE),
    Idea.CAPTURE_BACKED_THREAT: (Pattern.REOPENS_FOUR,),
    Idea.TWO_RACES: (Pattern.THREATENS_FIFTH_PAIR, Pattern.TAKES_FIFTH_PAIR),
    Idea.LOOSE_PAIR: (Pattern.TAKES_PAIR, Pattern.TAKES_DIAGONAL_PAIR),
    Idea.DIAGONALS: (Pattern.DIAGONAL_FORK,),
}


def mine(games: Iterable[Iterable[tuple[Board, int]]], each_length: int) -> Iterator[Puzzle]:
    """At most one puzzle from each game, until there are `each_length` of every length.

    A game gives the boards on which black was proved to win, each with the length of that proof.
    """
    counts: Counter[tuple[int, bool]] = Counter()
    quota = {True: each_length * 2 // 3, False: each_length - each_length * 2 // 3}
    keys: set[str] = set()

    def lacks(length: int) -> bool:
        return SHORTEST <= length <= LONGEST and counts[length, True] + counts[length, False] < each_length

    for game in games:
        if counts.total() == each_length * (LONGEST - SHORTEST + 1):
            return
        for board, length in game:
            puzzle = puzzle_at(board, length) if lacks(length) else None
            if puzzle and puzzle.key not in keys and counts[length, puzzle.captures] < quota[puzzle.captures]:
                keys.add(puzzle.key)
                counts[length, puzzle.captures] += 1
                yield puzzle
                break


def puzzle_at(board: Board, length: int) -> Puzzle | None:
    """The puzzle of this position, if black wins in exactly this length and it is worth solving."""
    if sum(1 for _ in _stones(board)) > _MOST_STONES:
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


def ideas_along(board: Board, line: tuple[Point, ...]) -> tuple[Idea, ...]:
    """The ideas of black's moves in a winning line, and any poisoned block that white is driven to."""
    board, seen, poisoned = board.copy(), set(), set()
    for move in line:
        found = findings(board, move)
        if board.turn is Player.WHITE:
            poisoned |= {fault.stones for fault in found if fault.pattern is Pattern.POISONED_BLOCK}
        else:
            seen |= {merit.pattern for merit in found if not merit.pattern.is_fault}
        taken = set(board.push(move))
        if any(taken.issuperset(pair) for pair in poisoned):
            seen.add(Pattern.POISONED_BLOCK)
    return tuple(idea for idea, patterns in _TAGS.items() if seen.intersection(patterns))


def shape_key(board: Board) -> str:
    """A digest of the stones and pair counts that no turn, mirror or shift changes."""
    shapes = []
    for symmetry in SYMMETRIES:
        turned = sorted((point.transform(symmetry, board.rules.size), owner.value) for point, owner in _stones(board))
        first = turned[0][0]
        shapes.append([(point.column - first.column, point.row - first.row, owner) for point, owner in turned])
    return hashlib.sha256(repr((min(shapes), *map(board.pairs, Player))).encode()).hexdigest()[:12]


def _stones(board: Board) -> Iterator[tuple[Point, Player]]:
    return ((point, owner) for point, owner in grid_of(board).items() if owner)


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
