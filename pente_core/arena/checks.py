"""Checks for the fractional numbers that matches take."""

from pente_core.errors import PenteError, quote

LONGEST_SECONDS = 86_400


def number_between(name: str, value: object, lowest: float, highest: float) -> float:
    """Return the value as a float, or raise unless it lies strictly between the two limits."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not lowest < value < highest:
        raise PenteError(
            "{name} must be a number above {lowest} and below {highest}, not {value}",
            name=name,
            lowest=lowest,
            highest=highest,
            value=quote(value),
        )
    return float(value)
