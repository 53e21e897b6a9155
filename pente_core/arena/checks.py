"""Checks for the numbers that matches take, and for the lines that both ends of GTP read."""

import codecs

from pente_core.engine.question import Limits
from pente_core.errors import PenteError, quote, whole_number

LONGEST_SECONDS = 86_400
LONGEST_LINE = 65_536

_MOST_NODES, _DEEPEST = 10**15, 1000
_CONTROLS = dict.fromkeys((*range(32), 127)) | {ord("\t"): " "}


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


def move_limits(seconds: float | None, nodes: int | None, depth: int | None) -> Limits:
    """The limits of each move in a game, which must come to an end."""
    return Limits(
        seconds=None if seconds is None else number_between("seconds", seconds, 0, LONGEST_SECONDS),
        nodes=None if nodes is None else whole_number("nodes", nodes, 1, _MOST_NODES),
        depth=None if depth is None else whole_number("depth", depth, 1, _DEEPEST),
    )


def clean_line(line: bytes) -> str:
    """A line without its ending or control characters, and with spaces for tabs."""
    # Windows editors and PowerShell start a script with a byte order mark.
    return line.removeprefix(codecs.BOM_UTF8).decode("ascii", "replace").translate(_CONTROLS)
