"""What a search returns."""

from dataclasses import dataclass

from pente_core.engine.scores import chance_of
from pente_core.rules import Point


@dataclass(frozen=True)
class SearchResult:
    """What a search found, for the side to move.

    `score` is an estimate within ±3000, where 200 means odds of e to 1, or lies beyond ±29000 with a proof.
    `win_in` is that proof: 3 wins by the mover's third move, -2 loses by the opponent's second, None is unproved.
    A win of more than three moves may have a shorter way too.
    `line` starts with `move` and shows the play that the engine expects. `nodes` counts the moves that were made.
    """

    move: Point
    line: tuple[Point, ...]
    score: int
    depth: int
    nodes: int
    seconds: float
    win_in: int | None

    @property
    def chance(self) -> float:
        """The estimated chance of winning, from 0 to 1. Only a proof gives exactly 0 or 1."""
        return chance_of(self.score)


Lines = tuple[SearchResult, ...]
