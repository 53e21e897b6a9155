"""How strong each level is, on the scale of the person's rating. docs/levels.md says how it is measured."""

import functools

from pente_core.rules import Player, Rules

# From even openings: the steps of `benchmarks/ladder.py`, added up. Level 1's puts the scale near pente.org's.
STRENGTHS = (1200, 1362, 1520, 1691, 1836, 2018, 2202, 2377, 2692, 2874, 3001, 3124)
_BEGINNER, _EXPERT = STRENGTHS[0], STRENGTHS[8]

# What moving first is worth among beginners and among experts, from `benchmarks/ratings.py`.
_LEADS = {"free": (-40, 236), "tournament": (5, 65), "g": (6, 126)}
MEASURED_SIZES = 13, 19
_ITERATIONS = 5


def skill(strength: float) -> float:
    """Where a strength lies between a beginner's, at 0, and an expert's, at 1. Beyond them the lead stays the same."""
    return min(max((strength - _BEGINNER) / (_EXPERT - _BEGINNER), 0.0), 1.0)


@functools.cache
def opposition(colour: Player, rules: Rules) -> tuple[int, ...] | None:
    """For each level, the rating of a person who scores half against it with this colour. None if it is unknown."""
    if rules.variant != "pente" or rules.size not in MEASURED_SIZES or rules.opening not in _LEADS:
        return None
    return tuple(_even_rating(strength, colour, *_LEADS[rules.opening]) for strength in STRENGTHS)


def _even_rating(strength: int, colour: Player, beginners_lead: int, experts_lead: int) -> int:
    # The lead depends on both players' strengths, so the answer is found by iteration.
    rating = float(strength)
    for _ in range(_ITERATIONS):
        lead = beginners_lead + (experts_lead - beginners_lead) * skill((rating + strength) / 2)
        rating = strength - lead if colour is Player.BLACK else strength + lead
    return round(rating)
