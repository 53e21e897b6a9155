"""Recognising the lines that beat the AI before, also when they come mirrored, rotated, shifted or reordered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Point
from pente_core.rules.options import MAX_SIZE, Player
from pente_core.rules.point import SYMMETRIES

Moves = tuple[Point, ...]


@dataclass(frozen=True)
class Recollection:
    """`is_familiar`: the other side has so far played the points of a round that it won.

    `failed_replies`: what the AI played in those rounds, where its own moves were the same too.
    """

    is_familiar: bool
    failed_replies: frozenset[Point]


class Losses:
    """Lost rounds, indexed by the shape of the winner's first moves."""

    def __init__(self, boards: Iterable[Board]) -> None:
        self._rounds: dict[tuple[Player, int, int], list[tuple[Moves, Moves]]] = defaultdict(list)
        for board in boards:
            if not isinstance(board, Board):
                raise PenteError("each loss must be a Board, not {value}", value=quote(board))
            outcome = board.outcome
            for winner in Player:
                if outcome is None or outcome.winner is winner:
                    moves = _moves_of(board, winner), _moves_of(board, winner.other)
                    for count, spread in enumerate(_spreads(moves[0]), 1):
                        self._rounds[winner, count, spread].append(moves)

    def recall(self, board: Board) -> Recollection:
        """What the lost rounds say about this position, for the side to move."""
        theirs, ours = _moves_of(board, board.turn.other), _moves_of(board, board.turn)
        if not theirs:
            return Recollection(False, frozenset())
        *_, spread = _spreads(theirs)
        rounds = self._rounds.get((board.turn.other, len(theirs), spread), ())
        is_familiar, failed = False, set()
        for won, lost in {(won[: len(theirs)], lost[: len(ours) + 1]) for won, lost in rounds}:
            for replies in _laid_over(won, theirs, lost):
                is_familiar = True
                if len(replies) > len(ours) and set(replies[:-1]) == set(ours):
                    failed.add(replies[-1])
        return Recollection(is_familiar, frozenset(failed))


def _moves_of(board: Board, player: Player) -> Moves:
    moves = board.moves
    return moves[(len(moves) + (player is not board.turn)) % 2 :: 2]


def _spreads(points: Sequence[Point]) -> Iterator[int]:
    """For the first point, the first two and so on: a number that no turn, shift or reordering changes."""
    columns = rows = squares = 0
    for count, (column, row) in enumerate(points, 1):
        columns, rows, squares = columns + column, rows + row, squares + column * column + row * row
        yield count * squares - columns * columns - rows * rows


def _laid_over(shape: Moves, target: Moves, others: Moves) -> Iterator[list[Point]]:
    """Where `others` land, for each way to turn and shift `shape` onto `target`."""
    goal = sorted(target)
    for symmetry in SYMMETRIES:
        turned = sorted(point.transform(symmetry, MAX_SIZE) for point in shape)
        across, up = goal[0].column - turned[0].column, goal[0].row - turned[0].row
        if all((column + across, row + up) == point for (column, row), point in zip(turned, goal, strict=True)):
            landed = (point.transform(symmetry, MAX_SIZE) for point in others)
            yield [Point(column + across, row + up) for column, row in landed]
