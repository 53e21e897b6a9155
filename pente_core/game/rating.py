"""A person's rating by the Glicko system, from games against the levels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pente_core.game.strength import STRENGTHS, opposition
from pente_core.rules import Player, Rules

SCORES = {"won": 1.0, "drawn": 0.5, "lost": 0.0, "resigned": 0.0}
_POINTS_PER_LOGIT = 400 / math.log(10)
# How far a person's strength may drift between two games. Without it, the rating would stop following them.
_DRIFT = 20
# How far a level's measured strength may be from its strength against this person.
_LEVEL_DEVIATION = 50
_LEVEL_WEIGHT = 1 / math.sqrt(1 + 3 * (_LEVEL_DEVIATION / _POINTS_PER_LOGIT / math.pi) ** 2)


class Encounter(NamedTuple):
    """A game against a level from the empty board, with no hint or undo. `colour` and `result` are the person's."""

    level: int
    colour: Player
    rules: Rules
    result: str


@dataclass(frozen=True)
class Rating:
    """A strength after so many rated `games`. The truth is within `deviation` of `value` two times in three."""

    value: float = 1500.0
    deviation: float = 800.0
    games: int = 0

    def even_level(self, colour: Player = Player.BLACK, rules: Rules | None = None) -> int:
        """The level that gives this person the most even game with that colour. Before a rated game it is 1."""
        if not self.games:
            return 1
        strengths = opposition(Player(colour), rules or Rules()) or STRENGTHS
        return 1 + min(range(len(strengths)), key=lambda index: abs(strengths[index] - self.value))


def rating_after(rating: Rating, game: Encounter) -> Rating:
    """The rating after one more game. It is the same rating if the levels have not been measured under those rules."""
    strengths = opposition(game.colour, game.rules)
    if strengths is None:
        return rating
    slope = _LEVEL_WEIGHT / _POINTS_PER_LOGIT
    expected = 1 / (1 + math.exp(slope * (strengths[game.level - 1] - rating.value)))
    variance = 1 / (1 / (rating.deviation**2 + _DRIFT**2) + slope**2 * expected * (1 - expected))
    value = rating.value + variance * slope * (SCORES[game.result] - expected)
    return Rating(value, math.sqrt(variance), rating.games + 1)


def rating_history(games: Iterable[Encounter]) -> list[Rating]:
    """The rating after each of these games that counts. Give the oldest first."""
    history = [Rating()]
    for game in games:
        if (rating := rating_after(history[-1], game)) is not history[-1]:
            history.append(rating)
    return history[1:]
