"""The tags that have a meaning, and their other spellings."""

import re

from pente_core.errors import PenteError, quote

GAME, RESULT = "Game", "Result"
FIRST_NAME, SECOND_NAME = "Player 1 Name", "Player 2 Name"
SIZE, OPENING_RULE, POSITION = "Size", "OpeningRule", "Position"
GAME_TYPE = "GameType"
# What a reader had to assume about a position.
ASSUMED_TURN, ASSUMED_PAIRS = "AssumedTurn", "AssumedPairs"
TOURNAMENT = "tournament"
SITE_SIZE = 19

# The site's tags in its order, and then ours.
ORDER = (
    *(GAME, "Site", "Event", "Round", "Section", "Date", "Time", "TimeControl", "Rated", FIRST_NAME, SECOND_NAME),
    *("Player 1 Rating", "Player 2 Rating", "Player 1 Type", "Player 2 Type", RESULT),
    *(SIZE, OPENING_RULE, POSITION),
)

# The site calls the first player White.
_SPELLINGS = {name.lower(): name for name in (*ORDER, GAME_TYPE)} | {
    f"{colour}{alias}": f"Player {number} {field}"
    for number, colour in enumerate(("white", "black"), 1)
    for alias, field in (("", "Name"), ("rating", "Rating"), ("type", "Type"))
}
_OUR_GAME = re.compile(r"\s*(?:(?:speed[\s-]*)?(?:pro[\s-]*)?pente|\?|-|)\s*", re.IGNORECASE)


def usual_name(name: str) -> str:
    """A tag's name as the site spells it."""
    name = " ".join(name.split())
    return _SPELLINGS.get(name.lower(), name)


def check_game(name: str) -> None:
    """Refuse a `Game` tag that names other rules."""
    if name != "Pente" and not _OUR_GAME.fullmatch(name):
        raise PenteError("{game} has other rules: only Pente and Speed Pente are supported", game=quote(name))
