"""What the text round a diagram may say: whose turn it is, and what each side has captured."""

import re
from typing import NamedTuple

from pente_core.rules import Player

_BLACK = r"(?:X|(?i:black|pret[oa]s?)(?:\ \(X\))?)"
_WHITE = r"(?:O|(?i:white|branc[oa]s?)(?:\ \(O\))?)"
_SIDE = rf"(?:{_BLACK}|{_WHITE})"
# Two counts, black's first, or else the reader's own before the opponent's.
_COUNTERS = re.compile(
    rf"""\b(?:(?P<black>{_BLACK})|You|Voc[êe]) \ (?P<first>\d\d?) (?P<goal>/1?5)? \b\W{{1,9}}
    (?:{_WHITE}|AI|IA) \ (?P<second>\d\d?) \b(?:/1?5)?""",
    re.VERBOSE,
)
# A side in brackets is the reader's own.
_TURN = re.compile(
    rf"\b(?i:your move|vez) \((?P<own>{_SIDE})\)|\b({_SIDE}) to move|\b(?i:vez) d\w+ ({_SIDE})(?!\w)",
)


class Captions(NamedTuple):
    """`captured` counts the stones that black and white took. What the text does not say is None or empty."""

    turn: Player | None
    captured: tuple[int, int] | None
    game: str


def has_counters(line: str) -> bool:
    return _COUNTERS.search(line) is not None


def is_counters(line: str) -> bool:
    return _COUNTERS.fullmatch(line) is not None


def captions_in(text: str) -> Captions:
    said, counters = _TURN.search(text), _COUNTERS.search(text)
    turn = None
    if said:
        turn = Player.WHITE if re.fullmatch(_WHITE, "".join(said.groups("")), re.VERBOSE) else Player.BLACK
    if not counters:
        return Captions(turn, None, "")
    # Keryo counts fifteen stones, and Pente five pairs.
    game, stones = ("Keryo", 1) if counters["goal"] == "/15" else ("Pente", 2)
    first, second = stones * int(counters["first"]), stones * int(counters["second"])
    is_white_first = not counters["black"] and said is not None and said["own"] and turn is Player.WHITE
    return Captions(turn, (second, first) if is_white_first else (first, second), game)
