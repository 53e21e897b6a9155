"""PGN's tags as the properties of SGF's first node.

The standard properties are the truth. Our own, `PGN`, holds the tags that they cannot give back, as `name=value`.
Where another editor has changed a standard property, the tag that belongs to it is ignored.
"""

import contextlib
import datetime
import re

from pente_core.errors import PenteError
from pente_core.records import tag_names
from pente_core.records.escapes import escaped
from pente_core.records.record import UNKNOWN, result_named
from pente_core.records.sgf_syntax import Properties, text_of, value_of

OURS = "PGN"
# The first value of our property. Version 1 has none, holds every tag, and comes with no `DT`.
_VERSION = "2"

_SITE_GAMES = {str(game.sgf_number): game.name for game in tag_names.SITE_GAMES} | {
    str(game.sgf_number + 1): f"Speed {game.name}" for game in tag_names.SITE_GAMES
}
# GoGui writes the number of Go, which says nothing about the rules.
_GAMES = {"": "", "1": "", "4": "Gomoku"} | _SITE_GAMES
_TAGS = {
    "PB": tag_names.FIRST_NAME,
    "BR": tag_names.FIRST_RATING,
    "PW": tag_names.SECOND_NAME,
    "WR": tag_names.SECOND_RATING,
    "EV": "Event",
    "RO": "Round",
    "PC": "Site",
    "DT": "Date",
}
_OTHER_COLOUR = {"PB": "PW", "PW": "PB", "BR": "WR", "WR": "BR"}
_RESULTS = {"B": "1-0", "W": "0-1", "0": "1/2-1/2", "DRAW": "1/2-1/2", "JIGO": "1/2-1/2"}
_RESULT_VALUES = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", UNKNOWN: "?"}
_RATED = {"rated": "Y", "unrated": "N"}
# They say which program saved the file and how, or mean something only in Go.
_BOOKKEEPING = {"GM", "AP", "ST", "KM", "HA"}


def simple_text(node: Properties, name: str) -> str:
    """A property's first value on one line, or an empty string."""
    return " ".join(text_of(node[name][0]).split()) if name in node else ""


def game_of(root: Properties) -> str:
    """The name of the game, or an empty string if no standard property gives it."""
    number, rules = simple_text(root, "GM"), simple_text(root, "RU")
    return _GAMES.get(number, f"GM[{number}]") or (rules if re.search("pente|keryo|gomoku", rules.lower()) else "")


def with_usual_colours(root: Properties) -> Properties:
    """On pente.org B moves first too, but the first player's name and win stand under W. Its `GM` says so."""
    if simple_text(root, "GM") not in _SITE_GAMES:
        return root
    usual = {_OTHER_COLOUR.get(name, name): values for name, values in root.items() if name != "GM"}
    if (result := simple_text(root, "RE")) and result_of(root) in ("1-0", "0-1"):
        usual["RE"] = [value_of(("W" if result_of(root) == "1-0" else "B") + (result[1:] or "+"))]
    return usual


def result_of(root: Properties) -> str:
    return _RESULTS.get(simple_text(root, "RE").upper().partition("+")[0], UNKNOWN)


def tags_of(root: Properties, game: str) -> dict[str, str]:
    """`game` is the one that the standard properties name. `Position` is not checked against the stones here."""
    values = root.get(OURS, [])
    pairs = (re.sub("[\r\n]", " ", text_of(value)).partition("=") for value in values)
    tags = {tag_names.usual_name(name.replace("&61", "=")): value for name, equals, value in pairs if equals}
    tags = {name: value for name, value in tags.items() if re.fullmatch(tag_names.NAME, name)}
    for name, tag in _TAGS.items():
        value = simple_text(root, name)
        is_unsaid = name == "DT" and not value and values[:1] != [_VERSION]
        if tag in tags and not is_unsaid and _standard_text(name, tags[tag]) != value:
            del tags[tag]
    if result_named(tags.get(tag_names.RESULT, "")) != result_of(root):
        tags.pop(tag_names.RESULT, None)
    if tags.get(tag_names.SIZE) != (simple_text(root, "SZ") or str(tag_names.SITE_SIZE)).partition(":")[0]:
        tags.pop(tag_names.SIZE, None)
    for tag in (tag_names.GAME, tag_names.GAME_TYPE):
        if game and not _is_same_game(tags.get(tag, game), game):
            del tags[tag]
    if game.startswith("Speed "):
        tags.setdefault(tag_names.GAME, game)
    standard = _standard_tags(root)
    if tag_names.RATED in standard:
        tags.pop(tag_names.RATED, None)
    return standard | tags


def root_of(tags: dict[str, str], kept: Properties) -> Properties:
    """The properties for these tags. Those that the game was read with keep their spelling while they still hold."""
    root = {name: values for name, values in kept.items() if name not in _TAGS}
    for name, tag in _TAGS.items():
        if name in kept and simple_text(kept, name) == tags.get(tag, ""):
            root[name] = kept[name]
        elif text := _standard_text(name, tags.get(tag, "")):
            root[name] = [value_of(text)]
    if "RE" not in kept or result_of(kept) != result_named(tags[tag_names.RESULT]):
        root["RE"] = [_RESULT_VALUES[result_named(tags[tag_names.RESULT])]]
    game, rated = tags[tag_names.GAME], tags.get(tag_names.RATED)
    if not _is_same_game(game_of(root) or game, game) or _standard_tags(root).get(tag_names.RATED, rated) != rated:
        del root["RU"]
    if (rules := tag_names.game_named(game)) and rules != tag_names.SITE_GAMES[0]:
        root.setdefault("RU", [rules.name])
    elif rated == "Y":
        root.setdefault("RU", ["Rated"])
    standard = _standard_tags(root)
    ours = [f"{name.replace('=', '&61')}={value}" for name, value in tags.items() if standard.get(name) != value]
    # GoGui saves a property that it does not know without its backslashes, so this one does without them.
    return root | {OURS: [_VERSION, *(escaped(text, r"[\\\]]") for text in ours)]}


def beyond_tags(root: Properties) -> set[str]:
    """The names of the properties that say something which no tag does."""
    names = root.keys() - _TAGS.keys() - _BOOKKEEPING
    if not simple_text(root, "RE").partition("+")[2]:
        names.discard("RE")
    if game_of(root) or tag_names.RATED in _standard_tags(root):
        names.discard("RU")
    return names


def _standard_tags(root: Properties) -> dict[str, str]:
    tags = {tag: simple_text(root, name) for name, tag in _TAGS.items()}
    tags[tag_names.RATED] = _RATED.get(simple_text(root, "RU").lower(), "")
    return {tag: value for tag, value in tags.items() if value}


def _standard_text(name: str, value: str) -> str:
    """A tag's value as its standard property says it."""
    text = " ".join(value.split())
    if name != "DT":
        return text
    for layout in ("%m/%d/%Y", "%Y.%m.%d"):
        with contextlib.suppress(ValueError):
            return datetime.datetime.strptime(text, layout).date().isoformat()
    return text if re.search("[0-9]", text) else ""


def _is_same_game(first: str, second: str) -> bool:
    with contextlib.suppress(PenteError):
        return tag_names.game_named(first) == tag_names.game_named(second)
    return False
