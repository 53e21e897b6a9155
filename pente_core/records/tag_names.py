"""The tags that have a meaning, their other spellings, and what they say of a game's rules and result."""

import functools
import re
from typing import NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.records.text import UNSAFE_IN_TAGS, escaped
from pente_core.rules import Board
from pente_core.rules.options import OPENINGS
from pente_core.rules.replay import start_of

GAME, GAME_TYPE, VARIANT, RULES, RATED, RESULT = "Game", "GameType", "Variant", "Rules", "Rated", "Result"
FIRST_NAME, SECOND_NAME = "Player 1 Name", "Player 2 Name"
FIRST_RATING, SECOND_RATING = "Player 1 Rating", "Player 2 Rating"
SIZE, OPENING_RULE, POSITION = "Size", "OpeningRule", "Position"
# What a reader had to assume about a position.
ASSUMED_TURN, ASSUMED_PAIRS = "AssumedTurn", "AssumedPairs"
# The site's tags in its order, and then ours.
ORDER = (
    *(GAME, "Site", "Event", "Round", "Section", "Date", "Time", "TimeControl", RATED, FIRST_NAME, SECOND_NAME),
    *(FIRST_RATING, SECOND_RATING, "Player 1 Type", "Player 2 Type", RESULT),
    *(SIZE, OPENING_RULE, POSITION),
)
# The pattern of a tag's name. PGN escapes nothing, so it cannot hold what ends a name.
NAME = r'[^"“”\[\]\r\n]{1,100}'
_GAME_PREFIX = r"\w+-|(?:keryo|pro|boat|poof|swap2|dk|[dgo])\ ?"
# The pattern of a game's name, whether or not we have its rules.
ANY_GAME = rf"(?i:(?:speed\ )?(?:{_GAME_PREFIX})?(?:pente|keryo|gomoku|renju|connect6|go))"
SITE_SIZE = 19
UNKNOWN = "*"
RESULTS = ("1-0", "0-1", "1/2-1/2", UNKNOWN)

# The site calls the first player White.
_SPELLINGS = {name.lower(): name for name in (*ORDER, GAME_TYPE, VARIANT, RULES)} | {
    f"{colour}{alias}": f"Player {number} {field}"
    for number, colour in enumerate(("white", "black"), 1)
    for alias, field in (("", "Name"), ("rating", "Rating"), ("type", "Type"))
}
_PLAIN_SIGNS = str.maketrans({"–": "-", "½": "1/2", " ": None})


class SiteGame(NamedTuple):
    """A game of pente.org."""

    name: str
    variant: str
    opening: str
    sgf_number: int


SITE_GAMES = (
    PENTE := SiteGame("Pente", "pente", "free", 101),
    KERYO := SiteGame("Keryo-Pente", "keryo", "free", 103),
    SiteGame("D-Pente", "pente", "d", 107),
    SiteGame("G-Pente", "pente", "g", 109),
    SiteGame("DK-Pente", "keryo", "d", 117),
    SiteGame("Swap2-Pente", "pente", "swap2", 127),
    SiteGame("Swap2-Keryo", "keryo", "swap2", 129),
)
_GAMES_BY_LETTERS = {game.name.lower().replace("-", ""): game for game in SITE_GAMES}
_GAMES_BY_LETTERS |= {"propente": PENTE, "standard": PENTE, "keryo": KERYO}


@functools.lru_cache(maxsize=256)
def usual_name(name: str) -> str:
    """A tag's name as the site spells it."""
    name = " ".join(name.split())
    return _SPELLINGS.get(name.lower(), name)


def result_named(text: str) -> str:
    """The result that a tag or the end of a move list gives, in its usual spelling."""
    if text not in RESULTS:
        text = text.translate(_PLAIN_SIGNS).replace("0-0", "1/2-1/2")
    return text if text in RESULTS else UNKNOWN


@functools.lru_cache(maxsize=64)
def game_named(name: str) -> SiteGame | None:
    """The game with this name, or None if the name is blank. Any other game is refused."""
    letters = re.sub(r"[\s?-]", "", name.lower()).removeprefix("speed")
    if letters and letters not in _GAMES_BY_LETTERS:
        raise PenteError(
            "{game} has other rules: only Pente and Keryo, with their openings, are supported", game=quote(name)
        )
    return _GAMES_BY_LETTERS.get(letters)


def game_in(tags: dict[str, str], otherwise: str) -> SiteGame | None:
    """The game that the tags name, or else the one named `otherwise`."""
    name = tags.get(GAME) or tags.get(GAME_TYPE) or otherwise or tags.get(GAME, tags.get(VARIANT, ""))
    if VARIANT not in tags and RULES not in tags:
        return game_named(name)
    named = {game_named(name), *(game_named(tags[tag]) for tag in other_game_tags(tags))} - {None}
    if len(named - {PENTE}) > 1:
        raise PenteError("the tags name different games")
    return next(iter(named - {PENTE} or named), None)


def other_game_tags(tags: dict[str, str]) -> list[str]:
    """Those of other programs that name a game here. They may also hold a note, such as the name of a line."""
    return [tag for tag in (VARIANT, RULES) if tag in tags and re.fullmatch(ANY_GAME, tags[tag].strip())]


def is_rated(tags: dict[str, str]) -> bool:
    return tags.get(RATED) in ("Y", "y")


def usual_opening(game: SiteGame, tags: dict[str, str]) -> str:
    """The opening rule that needs no tag of its own. The site plays its rated games under the tournament rule."""
    return "tournament" if game.opening == "free" and is_rated(tags) else game.opening


def written_tags(own_tags: dict[str, str], board: Board, result: str) -> dict[str, str]:
    """A record's own tags, with those that describe its board and result put right."""
    tags = {}
    for name, value in own_tags.items():
        if not (isinstance(name, str) and name.strip() and re.fullmatch(NAME, escaped(name, UNSAFE_IN_TAGS))):
            raise PenteError("{name} cannot be the name of a tag", name=quote(name))
        if not isinstance(value, str) or "\n" in value or "\r" in value:
            raise PenteError(
                "the tag {name} must be one line of text, not {value}", name=quote(name), value=quote(value)
            )
        tags[usual_name(name)] = value
    start, rules = start_of(board), board.rules
    games = [game for game in SITE_GAMES if game.variant == rules.variant]
    game = next((game for game in games if game.opening == rules.opening), games[0])
    # Another spelling of the same game stays, such as its Speed form.
    if (game_named(tags.setdefault(GAME, game.name) or tags.get(GAME_TYPE, "")) or PENTE) != game:
        tags[GAME] = game.name
    tags |= {tag: game.name for tag in other_game_tags(tags) if game_named(tags[tag]) not in (game, PENTE)}
    if RESULT not in tags or result_named(tags[RESULT]) != result:
        tags[RESULT] = result
    if rules.size != SITE_SIZE or SIZE in tags:
        tags[SIZE] = str(rules.size)
    if rules.opening != usual_opening(game, tags) or tags.get(OPENING_RULE) in OPENINGS:
        tags[OPENING_RULE] = str(rules.opening)
    if POSITION in tags or start != Board((), rules):
        tags[POSITION] = start.position()
    return tags
