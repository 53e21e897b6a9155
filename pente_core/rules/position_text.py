"""A position as one line of text, such as `pente/1 5 standard 5/5/2XO1/5/5 0-0 black`."""

import re
from typing import NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.rules.options import Player, Rules

VERSION = 1
_LONGEST_TEXT = 1000
# Four pairs, and then a move that captures in all eight directions.
MOST_PAIRS = 12

_VERSION = re.compile(r"pente/([0-9]{1,4})(?: |$)")
_FIELDS = re.compile(r"pente/\d+ (\d\d?) (standard|tournament) ([XO\d/]+) (\d\d?)-(\d\d?) (black|white)", re.ASCII)


class Setup(NamedTuple):
    """The parts of a position. `rows` run from the bottom, with a letter of `XO.` for each point."""

    rules: Rules
    rows: list[str]
    pairs: tuple[int, int]
    turn: Player


def write_position(setup: Setup) -> str:
    stones = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(reversed(setup.rows)))
    rule = "tournament" if setup.rules.tournament else "standard"
    black, white = setup.pairs
    return f"pente/{VERSION} {setup.rules.size} {rule} {stones} {black}-{white} {setup.turn.value}"


def read_position(text: object) -> Setup:
    line = " ".join(text.split()) if isinstance(text, str) and len(text) <= _LONGEST_TEXT else ""
    version = _VERSION.match(line)
    if version and int(version[1]) != VERSION:
        raise PenteError(
            "this position is in format {found}, and this version of pente-core reads format {known}",
            found=version[1],
            known=VERSION,
        )
    fields = _FIELDS.fullmatch(line)
    if not version or not fields:
        raise PenteError(
            "{text} is not a position: expected pente/1, size, rule, rows, pairs and turn", text=quote(text)
        )
    rules = Rules(size=int(fields[1]), tournament=fields[2] == "tournament")
    rows = re.sub(r"[1-9]\d?", lambda gap: "." * int(gap[0]), fields[3]).split("/")
    if len(rows) != rules.size or any(len(row) != rules.size or "0" in row for row in rows):
        raise PenteError("this position needs {size} rows of {size} points", size=rules.size)
    pairs = int(fields[4]), int(fields[5])
    if max(pairs) > MOST_PAIRS:
        raise PenteError("no game reaches {pairs} captured pairs", pairs=max(pairs))
    return Setup(rules, rows[::-1], pairs, Player(fields[6]))
