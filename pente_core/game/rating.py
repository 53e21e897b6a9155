"""A person's rating from games against the levels, and how strong those are. docs/engine.md has the measurements."""

import bisect
import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from pente_core.game.posterior import estimates
from pente_core.rules import Board, Player, Rules

# From even openings: the steps of `benchmarks/ladder.py`, added up. Level 1's puts the scale near pente.org's.
STRENGTHS = (1200, 1304, 1447, 1595, 1766, 1950, 2165, 2356, 2594, 2737, 2880, 3027)
_BEGINNER, _EXPERT = STRENGTHS[0], STRENGTHS[9]
# What moving first is worth among beginners and among experts, from `benchmarks/ratings.py`.
_LEADS = {"free": (22, 665), "tournament": (6, 302), "g": (40, 70)}
MEASURED_SIZES = 13, 19


@dataclass(frozen=True)
class Rating:
    """A strength after so many rated `games`.

    Where results follow the levels' ratings, the truth is within `deviation` of `value` two times in three.
    """

    value: float = 1250.0
    deviation: float = 350.0
    games: int = 0
    # The value and the deviation after each game. All the ratings of one history share it.
    _history: Sequence[tuple[float, float]] = field(default=(), compare=False, repr=False)

    @property
    def change(self) -> int:
        """How far the last rated game moved the rounded value. It is 0 for a first rating."""
        return round(self.value) - round(self._history[self.games - 2][0]) if self._history and self.games > 1 else 0

    def even_level(self, colour: Player = Player.BLACK, rules: Rules | None = None) -> int:
        """The level for an even game with that colour. It starts at 1, and a rated game moves it by one at most."""
        strengths = opposition(Player(colour), rules or Rules()) or STRENGTHS
        borders = [(lower + upper) / 2 for lower, upper in itertools.pairwise(strengths)]
        level = 1
        for value, _ in self._history[: self.games] or [(self.value, 0)] * self.games:
            level = min(max(1 + bisect.bisect(borders, value), level - 1), level + 1)
        return level


class RatingHistory:
    """The ratings that some games lead to. A game is the opponent's rating and the score. Give the oldest first."""

    def __init__(self, games: list[tuple[int, float]]) -> None:
        self._history, self.games = estimates(games), len(games)

    def after(self, games: int) -> Rating:
        return Rating(*self._history[games - 1], games, self._history) if games else Rating()

    def now(self) -> Rating:
        return self.after(self.games)


def skill(strength: float) -> float:
    """How much of an expert's lead a black of this strength has, beyond a beginner's.

    Black wins by force, so the lead grows faster and faster with black's own strength, whoever plays white.
    """
    return min(max((strength - _BEGINNER) / (_EXPERT - _BEGINNER), 0.0), 1.0) ** 3


@functools.cache
def opposition(colour: Player, rules: Rules) -> tuple[int, ...] | None:
    """For each level, the rating of a person who scores half against it with this colour. None if it is unknown."""
    if rules.variant != "pente" or rules.size not in MEASURED_SIZES or rules.opening not in _LEADS:
        return None
    return tuple(_even_rating(strength, colour, *_LEADS[rules.opening]) for strength in STRENGTHS)


def opposition_from(start: Board, colour: Player) -> tuple[int, ...] | None:
    """The same for a game that begins so. A set-up position is never rated."""
    return opposition(colour, start.rules) if start == Board(rules=start.rules) else None


def _even_rating(strength: int, colour: Player, beginners_lead: int, experts_lead: int) -> int:
    def as_black(rating: int) -> int:
        return round(rating + beginners_lead + (experts_lead - beginners_lead) * skill(rating))

    if colour is Player.WHITE:
        return as_black(strength)
    return bisect.bisect_left(range(2 * strength), strength, key=as_black)
