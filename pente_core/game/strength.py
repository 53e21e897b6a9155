"""How strong each level is, on the scale of the person's rating."""

import functools

from pente_core.rules import Player, Rules

# From even openings.
STRENGTHS = (1200, 1351, 1528, 1651, 1856, 2047, 2198, 2313, 2571, 2791, 2922, 3061)
# What playing black from the empty board is worth, by the rules.
_FIRST_MOVE = {Rules(): 150, Rules(opening="tournament"): 50}


@functools.cache
def opposition(colour: Player, rules: Rules) -> tuple[int, ...] | None:
    """For each level, the rating of a person who scores half against it with this colour. None if it is unknown."""
    if rules not in _FIRST_MOVE:
        return None
    lead = _FIRST_MOVE[rules] if colour is Player.BLACK else -_FIRST_MOVE[rules]
    return tuple(strength - lead for strength in STRENGTHS)
