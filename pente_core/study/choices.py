"""What a move is worth, to the engine and between people."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from pente_core.engine import SearchResult
from pente_core.engine.scores import chance_of, proof_score
from pente_core.errors import PenteError, quote
from pente_core.rules import Point

# Where nothing is proved only the start of a line is reliable, and a reader can follow no more without a board.
RELIABLE_MOVES = 4
# The fall in the practical chance that makes a mistake.
MISTAKE = 0.1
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

    @property
    def reliable_line(self) -> tuple[Point, ...]:
        """The whole line of a proof, and otherwise its first four moves."""
        return self.line if self.win_in else self.line[:RELIABLE_MOVES]


class Curve(NamedTuple):
    """Estimates rise towards `ceiling`, and proofs fall from 1 towards it as they get longer."""

    ceiling: float
    score_scale: float
    proof_scale: float

    def chance(self, score: int, win_in: int | None) -> float:
        if not win_in:
            return 0.5 + (self.ceiling - 0.5) * math.tanh(score / self.score_scale)
        winners = self.ceiling + (1 - self.ceiling) * math.exp(-(((abs(win_in) - 1) / self.proof_scale) ** 2))
        return winners if win_in > 0 else 1 - winners


# Fitted by benchmarks/fit_chances.py to games played on pente.org, as collected in github.com/cropleyb/pentai.
# A new network needs a new fit.
FITTED = Curve(ceiling=0.84, score_scale=1000, proof_scale=4.8)


def practical_chance(result: SearchResult | Choice) -> float:
    """How often people go on to win with this move, from 0 to 1. Even a proved win is thrown away now and then."""
    if not isinstance(result, SearchResult | Choice):
        raise PenteError("expected a SearchResult or a Choice, not {value}", value=quote(result))
    return FITTED.chance(result.score, result.win_in)


def is_poor(move: SearchResult | Choice, best: SearchResult | Choice) -> bool:
    """Whether a move leaves ten points less of a practical chance than the best, or is proved to lose and it is not."""
    return practical_chance(best) - practical_chance(move) >= MISTAKE or (loses(move) and not loses(best))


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


def wins(choice: SearchResult | Choice) -> bool:
    return (choice.win_in or 0) > 0


def loses(choice: SearchResult | Choice) -> bool:
    return (choice.win_in or 0) < 0


def wins_soon(choice: Choice) -> bool:
    return wins(choice) and choice.has_short_proof


def loses_soon(choice: Choice) -> bool:
    return loses(choice) and choice.has_short_proof
