"""A position as one line of text, such as `pente/1 5 standard 5/5/2XO1/5/5 0-0 black`."""

import re
from typing import NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.rules.options import VARIANTS, Player, Rules, counted_captures, is_of_first_release

# Version 2 names the variant and any opening. What version 1 can say is still written as that.
VERSION = 2
_LONGEST_TEXT = 1000

_VERSION = re.compile(r"pente/([0-9]{1,4})(?: |$)")
_RULES = {1: r"()(standard|tournament)", 2: r"([a-z]+) ([a-z\d]+)"}
_FIELDS = r"pente/\d+ (\d\d?) {} ([XO\d/]+) (\d\d?)-(\d\d?) (black|white)"


class Setup(NamedTuple):
    """The parts of a position. `rows` run from the bottom, with a letter of `XO.` for each point."""

    rules: Rules
    rows: list[str]
    captured: tuple[int, int]
    turn: Player


def write_position(setup: Setup) -> str:
    stones = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(reversed(setup.rows)))
    rules = setup.rules
    black, white = (counted_captures(rules, stones) for stones in setup.captured)
    if is_of_first_release(rules):
        head = f"pente/1 {rules.size} {'tournament' if rules.tournament else 'standard'}"
    else:
        head = f"pente/2 {rules.size} {rules.variant} {rules.opening}"
    return f"{head} {stones} {black}-{white} {setup.turn.value}"


def read_position(text: object) -> Setup:
    line = " ".join(text.split()) if isinstance(text, str) and len(text) <= _LONGEST_TEXT else ""
    version = _VERSION.match(line)
    if version and int(version[1]) not in _RULES:
        raise PenteError(
            "this position is in format {found}, and this version of pente-core reads format {known}",
            found=version[1],
            known=VERSION,
        )
    fields = version and re.fullmatch(_FIELDS.format(_RULES[int(version[1])]), line, re.ASCII)
    if not fields:
        raise PenteError(
            "{text} is not a position: expected pente/1, size, rule, rows, pairs and turn", text=quote(text)
        )
    size, variant, opening, stones, black, white, turn = fields.groups()
    rules = Rules(size=int(size), variant=variant or "pente", opening="free" if opening == "standard" else opening)
    rows = re.sub(r"[1-9]\d?", lambda gap: "." * int(gap[0]), stones).split("/")
    if len(rows) != rules.size or any(len(row) != rules.size or "0" in row for row in rows):
        raise PenteError("this position needs {size} rows of {size} points", size=rules.size)
    captures = VARIANTS[rules.variant]
    captured = int(black) * captures.stones_per_count, int(white) * captures.stones_per_count
    if max(captured) > captures.most_stones:
        raise PenteError("no game reaches {count} captured stones", count=max(captured))
    return Setup(rules, rows[::-1], captured, Player(turn))
