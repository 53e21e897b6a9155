"""SGF, as GoGui and as pente.org's database spell it."""

import re
from collections.abc import Iterator

from pente_core.errors import PenteError, quote
from pente_core.records import tag_names
from pente_core.records.draft import Draft, Line, Stones
from pente_core.records.escapes import escaped, unescaped
from pente_core.records.limits import DEEPEST_NESTING
from pente_core.records.record import UNKNOWN, Record
from pente_core.records.sgf_syntax import Properties, SgfText
from pente_core.records.tree import Node, remarks_of
from pente_core.rules import Board, Player, Point
from pente_core.rules.point import COLUMNS

# Our own property, which holds every PGN tag as `name=value`.
_OUR_TAGS = "PGN"
_SITE_GAMES = {
    str(game.sgf_number + is_speed): "Speed " * is_speed + game.name
    for game in tag_names.SITE_GAMES
    for is_speed in (0, 1)
}
# GoGui writes the number of Go, which says nothing about the rules.
_GAMES = {"": "", "1": "", "4": "Gomoku"} | _SITE_GAMES
_TAGS = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "Date"}
_PLAYER_TAGS = {"P{}": "Player {} Name", "{}R": "Player {} Rating"}
_MARKS = {"!": "TE[1]", "!!": "TE[2]", "?": "BM[1]", "??": "BM[2]", "!?": "IT[]", "?!": "DO[]"}
_COLOURS = {Player.BLACK: "B", Player.WHITE: "W"}
_RESULTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", UNKNOWN: "?"}
_MOST_BRACKETS = 1000


def read_sgf(text: SgfText, draft: Draft) -> None:
    """Fill the draft. A fault in the game is noted and its text is read to the end, but a fault of syntax raises."""
    reader = _Reader(draft)
    for event in text.events():
        if event == "(":
            reader.open()
        elif event == ")":
            reader.close()
        elif isinstance(event, dict) and not draft.problem:
            try:
                reader.take(event)
            except PenteError as problem:
                draft.problem = problem


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._size, self._is_root = draft, tag_names.SITE_SIZE, True
        draft.size = self._size
        self._line, self._before, self._has_passed = draft.line, 0, False
        self._first_turn: Player | None = None
        # For each open bracket: its line, the moves before that line, and where its own children branch off.
        self._brackets: list[tuple[Line, int, int | None]] = [(self._line, 0, None)]

    def open(self) -> None:
        if len(self._brackets) > _MOST_BRACKETS:
            raise PenteError("brackets are nested deeper than the limit of {limit}", limit=_MOST_BRACKETS)
        line, before, fork = self._brackets[-1]
        if fork is None:
            # The first child goes on in the same line.
            self._brackets[-1] = line, before, len(line.moves)
        else:
            self._line, self._before, self._has_passed = line.branch(fork), before + fork, False
        self._brackets.append((self._line, self._before, None))

    def close(self) -> None:
        self._brackets.pop()

    def take(self, node: Properties) -> None:
        if self._is_root:
            self._is_root = False
            self._take_root(node)
        if node.keys() & {"AB", "AW", "AE"}:
            self._take_stones(node)
        if "PL" in node and isinstance(start := self._draft.start, Stones) and not self._draft.line.moves:
            self._draft.start = start._replace(
                turn=Player.WHITE if node["PL"][0].upper() in ("W", "2") else Player.BLACK
            )
        moves = [(player, value) for player, letter in _COLOURS.items() for value in node.get(letter, ())]
        if len(moves) > 1:
            raise PenteError("one node of the SGF holds several moves")
        for player, value in moves:
            self._take_move(player, value.strip())
        for mark, spelling in _MARKS.items():
            if self._line.moves and spelling[:2] in node and (node[spelling[:2]] == ["2"]) == ("2" in spelling):
                self._line.marks[len(self._line.moves)] = mark
        for comment in node.get("C", ()):
            self._line.add_comment(unescaped(comment))
            self._line.text.append(comment)

    def _take_root(self, node: Properties) -> None:
        first = {name: " ".join(values[0].split()) for name, values in node.items()}
        game, tags = first.get("GM", "1"), self._draft.tags
        self._draft.game = _GAMES.get(game, f"GM[{game}]")
        if not self._draft.game and re.search("pente|keryo|gomoku", first.get("RU", ""), re.IGNORECASE):
            self._draft.game = first["RU"]
        tag_names.game_named(self._draft.game)
        size = first.get("SZ", str(self._size)).partition(":")
        if not re.fullmatch("[0-9]{1,2}", size[0]) or size[2] not in ("", size[0]):
            raise PenteError("the Size tag must be a number such as 13, not {value}", value=quote(first["SZ"]))
        self._size = self._draft.size = int(size[0])
        # On the site B moves first too, but the first player's name and win stand under W.
        letters = "WB" if game in _SITE_GAMES else "BW"
        names = {
            key.format(letter): tag.format(number)
            for number, letter in enumerate(letters, 1)
            for key, tag in _PLAYER_TAGS.items()
        }
        ours = (unescaped(value).partition("=") for value in node.get(_OUR_TAGS, ()))
        tags.update({name.replace("&61", "="): value for name, _, value in ours})
        if not tags:
            tags.update({tag: first[name] for name, tag in (_TAGS | names).items() if first.get(name)})
        results = {letters[0]: "1-0", letters[1]: "0-1", "0": "1/2-1/2", "DRAW": "1/2-1/2", "JIGO": "1/2-1/2"}
        self._draft.result = results.get(first.get("RE", "").upper().partition("+")[0], UNKNOWN)

    def _take_stones(self, node: Properties) -> None:
        if self._draft.line.moves or self._line.depth or self._draft.start or "AE" in node:
            raise PenteError("stones may be set up only once, before the first move")
        black, white = ([name for value in node.get(key, ()) for name in self._area(value)] for key in ("AB", "AW"))
        self._draft.start = Stones(black, white, None, None)

    def _take_move(self, player: Player, value: str) -> None:
        if value in ("", "tt") or value.lower() in ("pass", "resign"):
            # Programs for Go end a game this way.
            self._has_passed = True
            return
        count = self._before + len(self._line.moves)
        if self._first_turn is None:
            self._first_turn = self._turn_at_start(player)
        if self._has_passed or (player is self._first_turn) != (count % 2 == 0):
            raise PenteError("move {number} is out of turn, and Pente has no passes", number=count + 1)
        self._line.moves.append(self._name(value))
        self._line.text.append(self._line.moves[-1])

    def _turn_at_start(self, first_mover: Player) -> Player:
        if text := self._draft.tags.get(tag_names.POSITION):
            return Board.from_position(text).turn
        if not isinstance(start := self._draft.start, Stones):
            return Player.BLACK
        self._draft.start = start._replace(turn=start.turn or first_mover)
        return start.turn or first_mover

    def _name(self, value: str) -> str:
        if not re.fullmatch("[a-z]{2}", value):
            return value
        column, row = (ord(letter) - ord("a") for letter in value)
        if max(column, row) >= min(self._size, len(COLUMNS)):
            raise PenteError("{text} is off the {size}×{size} board", text=quote(value), size=self._size)
        return f"{COLUMNS[column]}{self._size - row}"

    def _area(self, value: str) -> Iterator[str]:
        """A point, or a rectangle between two."""
        corners = [Point.parse(self._name(corner.strip())) for corner in value.split(":")[:2] if corner]
        columns, rows = ([corner[axis] for corner in corners] or [0] for axis in (0, 1))
        for column in range(min(columns), max(columns) + bool(corners)):
            yield from (str(Point(column, row)) for row in range(min(rows), max(rows) + 1))


def sgf_of(record: Record, tags: dict[str, str]) -> str:
    """A game with all its tags, which are checked already."""
    root, size = record.root, record.board.rules.size
    start = root.board()
    named = {key.format(letter): tag.format(n) for n, letter in enumerate("BW", 1) for key, tag in _PLAYER_TAGS.items()}
    head = [f"FF[4]CA[UTF-8]SZ[{size}]RE[{_RESULTS[record.result]}]"]
    # SGF has its own way to write a date, so that is left to our own property.
    head += [name + _value(tags[tag]) for name, tag in (named | _TAGS).items() if tag in tags and name != "DT"]
    # GoGui saves a property that it does not know without its backslashes, so this one does without them.
    ours = (escaped(f"{name.replace('=', '&61')}={value}", r"[\\\]]") for name, value in tags.items())
    head += [_OUR_TAGS + "\n".join(f"[{text}]" for text in ours)]
    if tag_names.POSITION in tags:
        for player, letter in _COLOURS.items():
            points = "".join(f"[{_letters(point, size)}]" for point in start if start[point] is player)
            head += [f"A{letter}{points}"] * bool(points)
        head.append(f"PL[{_COLOURS[start.turn]}]")

    parts = ["(;" + "\n".join(head) + _remarks(root)]
    waiting: list[tuple[Node, Player, int] | str] = [")", *_children(root, start.turn, 0)]
    while waiting:
        if isinstance(item := waiting.pop(), str):
            parts.append(item)
        else:
            node, player, depth = item
            parts.append(f";{_COLOURS[player]}[{_letters(node.move or Point(0, 0), size)}]{_remarks(node)}")
            waiting += _children(node, player.other, depth)
    return "\n".join(parts) + "\n"


def _children(node: Node, mover: Player, depth: int) -> list[tuple[Node, Player, int] | str]:
    """In the order for a stack. `depth` counts the variations that the node lies in."""
    children = node.children
    if depth > DEEPEST_NESTING:
        raise PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
    if len(children) == 1:
        return [(children[0], mover, depth)]
    return [
        item for child in reversed(children) for item in (")", (child, mover, depth + (child is not children[0])), "(")
    ]


def _remarks(node: Node) -> str:
    comment, mark = remarks_of(node)
    return (_MARKS[mark] if mark and node.move else "") + (f"C{_value(comment)}" if comment else "")


def _value(text: str) -> str:
    return "[" + re.sub(r"[\\\]]", r"\\\g<0>", escaped(text)) + "]"


def _letters(point: Point, size: int) -> str:
    return chr(ord("a") + point.column) + chr(ord("a") + size - 1 - point.row)
