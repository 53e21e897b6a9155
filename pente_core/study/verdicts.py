"""What a move is worth, and how it compares with the best."""

from dataclasses import dataclass

from pente_core.engine import SearchResult
from pente_core.engine.scores import chance_of, proof_score
from pente_core.rules import Player, Point

# People win from a longer proof no more often than from a position that only looks won.
_LONGEST_SHORT_PROOF = 6


@dataclass(frozen=True)
class Choice:
    """A move and its worth to the side that makes it, with `score` and `win_in` as in `SearchResult`.

    `line` is the expected play, and starts with the move. The line of a proved win runs to the winning move.
    """

    move: Point
    score: int
    win_in: int | None
    line: tuple[Point, ...]

    def __repr__(self) -> str:
        worth = f"win_in={self.win_in}" if self.win_in else f"score={self.score}"
        return f"<Choice {self.move}, {worth}, line {' '.join(map(str, self.line))}>"

    @property
    def chance(self) -> float:
        """The engine's own chance of winning. Only a proof gives exactly 0 or 1."""
        return chance_of(proof_score(self.win_in) if self.win_in else self.score)

    @property
    def has_short_proof(self) -> bool:
        """Whether the move wins or loses within six moves of one side, which a person could work out."""
        return 0 < abs(self.win_in or 0) <= _LONGEST_SHORT_PROOF


@dataclass(frozen=True)
class MoveReview:
    """A move of a game beside the best one found. `number` counts both sides' moves, from 1."""

    number: int
    player: Player
    played: Choice
    best: Choice

    @property
    def drop(self) -> float:
        """How much of the engine's chance of winning the move gave away, from 0 to 1."""
        return self.best.chance - self.played.chance


def choice_of(result: SearchResult) -> Choice:
    return Choice(result.move, result.score, result.win_in, result.line)


def proof(win_in: int, line: tuple[Point, ...]) -> Choice:
    """A proved win or loss. Quick wins and slow losses score highest."""
    return Choice(line[0], proof_score(win_in), win_in, line)


def answered_by(move: Point, reply: Choice) -> Choice:
    """The worth of a move whose best answer is known."""
    line = (move, *reply.line)
    if reply.win_in:
        return proof(-reply.win_in if reply.win_in > 0 else 1 - reply.win_in, line)
    return Choice(move, -reply.score, None, line)


def wins(choice: Choice) -> bool:
    """Whether the move is proved to win."""
    return (choice.win_in or 0) > 0


def loses(choice: Choice) -> bool:
    """Whether the move is proved to lose."""
    return (choice.win_in or 0) < 0
