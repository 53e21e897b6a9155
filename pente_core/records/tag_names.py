"""The tags that have a meaning, and their other spellings."""

import functools
import re
from typing import NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.rules import Rules

GAME, RATED, RESULT = "Game", "Rated", "Result"
FIRST_NAME, SECOND_NAME = "Player 1 Name", "Player 2 Name"
FIRST_RATING, SECOND_RATING = "Player 1 Rating", "Player 2 Rating"
SIZE, OPENING_RULE, POSITION = "Size", "OpeningRule", "Position"
GAME_TYPE = "GameType"
# What a reader had to assume about a position.
ASSUMED_TURN, ASSUMED_PAIRS = "AssumedTurn", "AssumedPairs"
SITE_SIZE = 19
# The pattern of a name. PGN escapes nothing, so it cannot hold what ends a name.
NAME = r'[^"“”\[\]\r\n]{1,100}'

# The site's tags in its order, and then ours.
ORDER = (
    *(GAME, "Site", "Event", "Round", "Section", "Date", "Time", "TimeControl", RATED, FIRST_NAME, SECOND_NAME),
    *(FIRST_RATING, SECOND_RATING, "Player 1 Type", "Player 2 Type", RESULT),
    *(SIZE, OPENING_RULE, POSITION),
)

# The site calls the first player White.
_SPELLINGS = {name.lower(): name for name in (*ORDER, GAME_TYPE)} | {
    f"{colour}{alias}": f"Player {number} {field}"
    for number, colour in enumerate(("white", "black"), 1)
    for alias, field in (("", "Name"), ("rating", "Rating"), ("type", "Type"))
}


class SiteGame(NamedTuple):
    """A game of pente.org. Its `Speed` form has the next number in SGF."""

    name: str
    variant: str
    opening: str
    sgf_number: int


SITE_GAMES = (
    SiteGame("Pente", "pente", "free", 101),
    SiteGame("Keryo-Pente", "keryo", "free", 103),
    SiteGame("D-Pente", "pente", "d", 107),
    SiteGame("G-Pente", "pente", "g", 109),
    SiteGame("DK-Pente", "keryo", "d", 117),
    SiteGame("Swap2-Pente", "pente", "swap2", 127),
    SiteGame("Swap2-Keryo", "keryo", "swap2", 129),
)
_GAMES_BY_LETTERS = {game.name.lower().replace("-", ""): game for game in SITE_GAMES} | {
    "propente": SITE_GAMES[0],
    "keryo": SITE_GAMES[1],
}


@functools.lru_cache(maxsize=256)
def usual_name(name: str) -> str:
    """A tag's name as the site spells it."""
    name = " ".join(name.split())
    return _SPELLINGS.get(name.lower(), name)


@functools.lru_cache(maxsize=64)
def game_named(name: str) -> SiteGame | None:
    """The game of a `Game` tag, or None if the tag is blank. Any other game is refused."""
    letters = re.sub(r"[\s?-]", "", name.lower()).removeprefix("speed")
    if letters and letters not in _GAMES_BY_LETTERS:
        raise PenteError(
            "{game} has other rules: only Pente and Keryo, with their openings, are supported", game=quote(name)
        )
    return _GAMES_BY_LETTERS.get(letters)


def game_for(rules: Rules) -> SiteGame:
    """The site's game with these rules, or else with their variant and no opening rule."""
    games = [game for game in SITE_GAMES if game.variant == rules.variant]
    return next((game for game in games if game.opening == rules.opening), games[0])
