"""How often people win from a position, which is far nearer to even than the engine's own chance."""

import math
from typing import NamedTuple

from pente_core.engine import SearchResult
from pente_core.errors import PenteError, quote
from pente_core.study.verdicts import Choice, MoveReview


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
FITTED = Curve(ceiling=0.85, score_scale=950, proof_scale=4.4)


def practical_chance(result: SearchResult | Choice) -> float:
    """How often people go on to win with this move, from 0 to 1. Even a proved win is thrown away now and then."""
    if not isinstance(result, SearchResult | Choice):
        raise PenteError("expected a SearchResult or a Choice, not {value}", value=quote(result))
    return FITTED.chance(result.score, result.win_in)


def practical_cost(review: MoveReview) -> float:
    """How much of the practical chance the move gave away."""
    return practical_chance(review.best) - practical_chance(review.played)
