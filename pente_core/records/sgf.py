"""What SGF's properties mean, and a game as SGF with the properties that it was read with.

The standard properties are the truth. Our own, `PGN`, holds the tags that they cannot give back, as `name=value`.
Where another editor has changed a standard property, the tag that belongs to it is ignored.
"""

import contextlib
import datetime
import re

from pente_core.errors import PenteError
from pente_core.records import tag_names
from pente_core.records.record import Record, root_to_read
from pente_core.records.tag_names import GAME, RATED, RESULT, SITE_GAMES, UNKNOWN, game_named, result_named
from pente_core.records.text import CONTROLS, UNSAFE, escaped, pieces_of, unescaped
from pente_core.records.tree import (
    DEEPEST_NESTING,
    Node,
    Properties,
    Tree,
    each_node,
    nesting_error,
    remarks_of,
    sgf_nodes_of,
)
from pente_core.rules import Player, Point

COLOURS = {Player.BLACK: "B", Player.WHITE: "W"}
MARKS = {"!": ("TE", "1"), "!!": ("TE", "2"), "?": ("BM", "1"), "??": ("BM", "2"), "!?": ("IT", ""), "?!": ("DO", "")}
# Among the SGF nodes that are kept for a move, this name marks the one that held the move itself.
THE_MOVE = ""
OURS = "PGN"
# The first value of our property. Version 1 has none, holds every tag, and comes with no `DT`.
_VERSION = "2"

# On the site a game's Speed form has the next number, and its turn-based form that number plus 50.
_SITE_GAMES = {
    str(game.sgf_number + step): form + game.name
    for game in SITE_GAMES
    for step, form in ((0, ""), (1, "Speed "), (50, ""))
}
# GoGui writes the number of Go, which says nothing about the rules.
_GAMES = {"": "", "1": "", "4": "Gomoku"} | _SITE_GAMES
_TAGS = {"PB": tag_names.FIRST_NAME, "BR": tag_names.FIRST_RATING, "PW": tag_names.SECOND_NAME}
_TAGS |= {"WR": tag_names.SECOND_RATING, "EV": "Event", "RO": "Round", "PC": "Site", "DT": "Date"}
_OTHER_COLOUR = {"PB": "PW", "PW": "PB", "BR": "WR", "WR": "BR"}
_RESULTS = {"B": "1-0", "W": "0-1", "0": "1/2-1/2", "DRAW": "1/2-1/2", "JIGO": "1/2-1/2"}
_RESULT_VALUES = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", UNKNOWN: "?"}
# They say which program saved the file and how, or mean something only in Go.
_BOOKKEEPING = {"GM", "AP", "ST", "KM", "HA"}


def text_of(value: str) -> str:
    """What a value says. A backslash at the end of a line joins it to the next."""
    return unescaped(re.sub(r"\\\n|\\(.)", r"\1", value) if "\\" in value else value)


def simple_text(node: Properties, name: str) -> str:
    """A property's first value on one line, or an empty string."""
    return " ".join(text_of(node[name][0]).split()) if name in node else ""


def with_backslashes(text: str) -> str:
    # A bracket at the start of a line could be taken for the start of another game.
    return re.sub(r"[\\\]]|^[(\[](?=\s*;|Game)", r"\\\g<0>", text, flags=re.MULTILINE)


def spelled(node: Properties) -> str:
    return "".join(f"{name}[{']['.join(values)}]" for name, values in node.items() if name != THE_MOVE)


def without(node: Properties, *names: str) -> Properties:
    return {name: values for name, values in node.items() if name not in names}


def _value_of(text: str) -> str:
    return "\\\n".join(map(with_backslashes, pieces_of(escaped(text, UNSAFE))))


def game_of(root: Properties) -> str:
    """The name of the game, or an empty string if no standard property gives it."""
    number, rules = simple_text(root, "GM"), simple_text(root, "RU")
    return _GAMES.get(number, f"GM[{number}]") or (rules if re.search("pente|keryo|gomoku", rules.lower()) else "")


def result_of(root: Properties) -> str:
    return _RESULTS.get(simple_text(root, "RE").upper().partition("+")[0], UNKNOWN)


def with_usual_colours(root: Properties) -> Properties:
    """On pente.org B moves first too, but the first player's name and win stand under W. Its `GM` says so."""
    if simple_text(root, "GM") not in _SITE_GAMES:
        return root
    usual = {_OTHER_COLOUR.get(name, name): values for name, values in without(root, "GM").items()}
    if winner := {"1-0": "W", "0-1": "B"}.get(result_of(root)):
        usual["RE"] = [_value_of(winner + (simple_text(root, "RE")[1:] or "+"))]
    return usual


def tags_of(root: Properties, game: str, size: int) -> dict[str, str]:
    """`game` and `size` are those that the standard properties name. `Position` is not checked against them here."""
    values, standard = root.get(OURS, []), _standard_tags(root)
    pairs = (re.sub("[\r\n]", " ", text_of(value)).partition("=") for value in values)
    tags = {tag_names.usual_name(name.replace("&61", "=")): value for name, equals, value in pairs if equals}
    is_stale = {tag: _standard_text(name, tags.get(tag, "")) != simple_text(root, name) for name, tag in _TAGS.items()}
    is_stale["Date"] &= "Date" in standard or values[:1] == [_VERSION]
    is_stale[RESULT] = result_named(tags.get(RESULT, "")) != result_of(root)
    is_stale[tag_names.SIZE] = tags.get(tag_names.SIZE) != str(size)
    is_stale[RATED] = RATED in standard
    for tag in (GAME, tag_names.GAME_TYPE, *tag_names.other_game_tags(tags)):
        is_stale[tag] = bool(game) and not _is_same_game(tags.get(tag, game), game)
    tags = {tag: value for tag, value in tags.items() if re.fullmatch(tag_names.NAME, tag) and not is_stale.get(tag)}
    return standard | ({GAME: game} if game.startswith("Speed ") else {}) | tags


def _root_of(tags: dict[str, str], kept: Properties) -> Properties:
    """The properties for these tags. Those that the game was read with keep their spelling while they still hold."""
    root = without(kept, *_TAGS)
    for name, tag in _TAGS.items():
        if name in kept and simple_text(kept, name) == tags.get(tag, ""):
            root[name] = kept[name]
        elif text := _standard_text(name, tags.get(tag, "")):
            root[name] = [_value_of(text)]
    game, rated, result = tags[GAME], tags.get(RATED), result_named(tags[RESULT])
    if "RE" not in kept or result_of(kept) != result:
        root["RE"] = [_RESULT_VALUES[result]]
    if not _is_same_game(game_of(root) or game, game) or _standard_tags(root).get(RATED, rated) != rated:
        del root["RU"]
    if (rules := game_named(game)) and rules != tag_names.PENTE:
        root.setdefault("RU", [rules.name])
    elif rated == "Y":
        root.setdefault("RU", ["Rated"])
    standard = _standard_tags(root)
    ours = [f"{name.replace('=', '&61')}={value}" for name, value in tags.items() if standard.get(name) != value]
    # GoGui saves a property that it does not know without its backslashes, so this one does without them.
    return root | {OURS: [_VERSION, *(escaped(text, UNSAFE + r"|[\\\]]") for text in ours)]}


def _standard_tags(root: Properties) -> dict[str, str]:
    tags = {tag: simple_text(root, name) for name, tag in _TAGS.items()}
    tags[RATED] = {"rated": "Y", "unrated": "N"}.get(simple_text(root, "RU").lower(), "")
    return {tag: value for tag, value in tags.items() if value}


def _standard_text(name: str, value: str) -> str:
    """A tag's value as its standard property says it."""
    text = " ".join(value.split())
    if name != "DT" or not text:
        return text
    for layout in ("%m/%d/%Y", "%Y.%m.%d"):
        with contextlib.suppress(ValueError):
            return datetime.datetime.strptime(text, layout).date().isoformat()
    return text if re.search("[0-9]", text) else ""


def _is_same_game(first: str, second: str) -> bool:
    with contextlib.suppress(PenteError):
        return game_named(first) == game_named(second)
    return False


def only_in_sgf(record: Record) -> list[str]:
    """The names of the properties that a game was read with and that say something which no other format holds."""
    if not (top := root_to_read(record)) or not sgf_nodes_of(top):
        return []
    root, *others = (each for _, node in each_node(top) for each in sgf_nodes_of(node))
    names = root.keys() - _TAGS.keys() - _BOOKKEEPING
    if not simple_text(root, "RE").partition("+")[2]:
        names.discard("RE")
    if game_of(root) or RATED in _standard_tags(root):
        names.discard("RU")
    return sorted(names.union(*others) - {THE_MOVE})


def sgf_of(record: Record) -> str:
    tags, size = tag_names.written_tags(record.tags, record.board, record.result), record.board.rules.size
    top = root_to_read(record) or Tree(record.board).root
    start, last = top.board(), [top, *top.mainline()][-1]
    kept, *later = sgf_nodes_of(top) or [{}]
    root = _root_of(tags, kept)
    if tag_names.POSITION in tags:
        for player, letter in COLOURS.items():
            if points := [_letters(point, size) for point in start if start[point] is player]:
                root[f"A{letter}"] = points
        root["PL"] = [COLOURS[start.turn]]
    lines = [f"(;FF[4]CA[UTF-8]SZ[{size}]", *(spelled(dict([each])) for each in (root | _remarks(top)).items())]
    lines += [f";{spelled(node)}" for node in later]

    waiting: list[str | tuple[Node, Player, int]] = [")", (top, start.turn.other, 0)]
    while waiting:
        if isinstance(part := waiting.pop(), str):
            lines.append(part)
            continue
        node, mover, depth = part
        if depth > DEEPEST_NESTING:
            raise nesting_error()
        if node.move:
            move = {COLOURS[mover]: [_letters(node.move, size)]}
            nodes = sgf_nodes_of(node) or [{THE_MOVE: []}]
            own = next(each for each in nodes if THE_MOVE in each)
            texts = (spelled(move | each | _remarks(node) if each is own else each) for each in nodes)
            lines += [f";{text}" for text in texts if text]
        children = node.children
        if len(children) == 1 and node is not last:
            waiting.append((children[0], mover.other, depth))
            continue
        for child in reversed(children):
            waiting += [")", (child, mover.other, depth + (child is not children[0] or node is last)), "("]
        if children and node is last:
            lines.append("(;)")  # An empty first child ends the main line, so that the others stay side lines.
    return escaped("\n".join([*lines, ""]), CONTROLS)


def _remarks(node: Node) -> Properties:
    comment, mark = remarks_of(node)
    remarks = {MARKS[mark][0]: [MARKS[mark][1]]} if mark and node.move else {}
    return remarks | ({"C": [_value_of(comment)]} if comment else {})


def _letters(point: Point, size: int) -> str:
    return chr(ord("a") + point.column) + chr(ord("a") + size - 1 - point.row)
