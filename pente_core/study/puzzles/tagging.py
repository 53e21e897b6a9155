"""The ideas that a forced win turns on."""

from pente_core.rules import Board, Point
from pente_core.study.ideas import Idea, Pattern, findings

# The sharpest idea comes first. A move that only threatens a capture does not count.
_TAGS = {
    Idea.POISONED_BLOCK: (Pattern.POISONED_BLOCK,),
    Idea.CAPTURE_AS_DEFENCE: (Pattern.BREAKS_FOUR, Pattern.BREAKS_THREE),
    Idea.CAPTURE_BACKED_THREAT: (Pattern.REOPENS_FOUR,),
    Idea.TWO_RACES: (Pattern.THREATENS_FIFTH_PAIR, Pattern.TAKES_FIFTH_PAIR),
    Idea.LOOSE_PAIR: (Pattern.TAKES_PAIR, Pattern.TAKES_DIAGONAL_PAIR),
    Idea.DIAGONALS: (Pattern.DIAGONAL_FORK,),
}


def ideas_along(board: Board, line: tuple[Point, ...]) -> tuple[Idea, ...]:
    """The ideas of the winner's moves, and any poisoned block that the loser is driven to. The winner moves first."""
    winner, board, seen, poisoned = board.turn, board.copy(), set(), set()
    for move in line:
        found = findings(board, move)
        if board.turn is winner:
            seen |= {merit.pattern for merit in found if not merit.pattern.is_fault}
        else:
            poisoned |= {fault.stones for fault in found if fault.pattern is Pattern.POISONED_BLOCK}
        taken = set(board.push(move))
        if any(taken.issuperset(pair) for pair in poisoned):
            seen.add(Pattern.POISONED_BLOCK)
    return tuple(idea for idea, patterns in _TAGS.items() if seen.intersection(patterns))
