"""Boards as people paste them: diagrams, and the boards and links of pente.org's forum. Nothing is ever fetched."""

import html
import re
import urllib.parse

from pente_core.errors import PenteError, quote
from pente_core.records import tag_names
from pente_core.records.builder import Draft, Stones
from pente_core.rules import Player
from pente_core.rules.diagram import DiagramStyle
from pente_core.rules.point import COLUMNS

FORUM_BOARD = re.compile(
    r"""\[(?P<name>board|game(?=\]\s*\w+=))\] (?P<fields>.*?) (?:(?P<end>\[/(?P=name)\])|$)
    | /(?:board|viewGameEmbed\.jsp)\? (?P<query>[^\s\[\]<>"')]*)""",
    re.IGNORECASE | re.VERBOSE,
)
_FORUM_FIELDS = {"g", "m", "wm", "bm", "wc", "bc", "gid", "wn", "bn"}
# The site calls the first player white.
_FORUM_NAMES = {"wn": tag_names.FIRST_NAME, "bn": tag_names.SECOND_NAME}

_STONES = {symbol: player for style in DiagramStyle for player, symbol in style.stones.items()}
# The digits rank the best moves, and a review has marks of its own.
_EMPTY = "123?$★" + "".join(
    "".join((*style.crossings, style.star, style.captured, style.danger, style.chance, style.forbidden))
    for style in DiagramStyle
)
# Unicode's block elements, which may be drawn round a stone to make it larger.
_BLOCKS = "".join(map(chr, range(0x2580, 0x25A0)))
# What the numbered row of a large board has for each side's stone and for an empty point.
_LARGE_SYMBOLS = {"▝▂▂▘": "X", "▙▂▂▟": "O", "▕": "."}
_PADDING = {*" \t\xa0()[]{}<>", *_BLOCKS, *(style.across for style in DiagramStyle)}
COLUMN_LETTERS = re.compile(r"[\s>]*(A\s+B\s+C\s+D\s+E(?:\s+[F-T])*)(?!\w)")
_ROW = re.compile(r"[\s>]*([0-9]{1,2})(?![0-9/])(.*)")
_BETWEEN_ROWS = re.compile(rf"[\s>]*[{DiagramStyle.UNICODE.up}{_BLOCKS}]")
# A larger board may leave out empty rows at its top and bottom, if each row has its number on both sides.
_FEWEST_ROWS = 13

_BLACK = r"(?:X|(?i:black|pret[oa]s?)(?:\ \(X\))?)"
_WHITE = r"(?:O|(?i:white|branc[oa]s?)(?:\ \(O\))?)"
_SIDE = rf"(?:{_BLACK}|{_WHITE})"
# Two counts of captures, black's first, or else the reader's own before the opponent's.
COUNTERS = re.compile(
    rf"""\b(?:(?P<black>{_BLACK})|You|Voc[êe]) \ (?P<first>\d\d?) (?P<goal>/1?5)? \b\W{{1,9}}
    (?:{_WHITE}|AI|IA) \ (?P<second>\d\d?) \b(?:/1?5)?""",
    re.VERBOSE,
)
# A side in brackets is the reader's own.
_TURN = re.compile(rf"\b(?i:your move|vez) \((?P<own>{_SIDE})\)|\b({_SIDE}) to move|\b(?i:vez) d\w+ ({_SIDE})(?!\w)")


def read_forum_board(found: re.Match[str], draft: Draft) -> None:
    """Fill the draft from a match of `FORUM_BOARD`, or raise."""
    draft.size, draft.is_typed = tag_names.SITE_SIZE, False
    text = found["fields"] if found["name"] else urllib.parse.unquote_plus(html.unescape(found["query"])).rstrip(".")
    before, *parts = re.split(r"(\w+)=", text.replace("&", " "))
    fields = {name.lower(): value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}
    if found["name"] and not found["end"]:
        raise PenteError("[{name}] has no [/{name}]", name=found["name"].lower())
    if before.strip() or len(fields) != len(parts) // 2:
        raise PenteError("{text} is not a board of the forum", text=quote(text))
    draft.game = fields.get("g", "")
    draft.tags = {tag: fields[name] for name, tag in _FORUM_NAMES.items() if fields.get(name)}
    for name, value in fields.items():
        if name not in _FORUM_FIELDS and re.search(r"[A-Za-z]\d", value):
            raise PenteError("the field {name} is not known, and may hold moves", name=quote(name))
    if fields.keys().isdisjoint({"m", "wm", "bm"}):
        raise PenteError("this board or link holds no moves: download the game from pente.org")
    if re.search(r"(?:^|,)\s*,", fields.get("m", "")):
        raise PenteError("a cell is empty where a move should be")
    draft.line.moves, first, second = (fields.get(name, "").replace(",", " ").split() for name in ("m", "wm", "bm"))
    # The site counts the stones that each side has lost.
    counts = [fields.get(name) or "0" for name in ("bc", "wc")]
    if not all(re.fullmatch("[0-9]{1,2}", count) for count in counts):
        raise PenteError("captured must be two numbers of stones, not {value}", value=quote(counts))
    if first or second or counts != ["0", "0"]:
        draft.start = Stones(first, second, (int(counts[0]), int(counts[1])), None)


class Diagram:
    """A line of column letters, and then a numbered line for each row, in any `DiagramStyle`.

    Spaces do not count, so a diagram survives a forum that squeezes them. `text` is all that stands round it.
    """

    def __init__(self, draft: Draft, header: re.Match[str], line_number: int, text_above: list[str]) -> None:
        letters = "".join(header[1].split())
        self._draft, self._size, self._line_number = draft, len(letters), line_number
        self._rows: dict[int, list[Player | None]] = {}
        self._last_mover: Player | None = None
        self._is_numbered_twice, self._has_ended, self._has_grid = True, False, False
        self.text = [*text_above, header.string]
        draft.size = self._size
        if not COLUMNS.startswith(letters):
            draft.note(line_number, PenteError("the letters of a diagram run from A and skip I"))

    def take(self, line: str, line_number: int) -> bool:
        """Return whether the line belongs to the diagram."""
        if self._has_ended:
            return False
        self.text.append(line)
        if row := _ROW.fullmatch(line):
            try:
                self._read_row(int(row[1]), row[2])
            except PenteError as problem:
                self._draft.note(line_number, PenteError("row {row}: {reason}", row=int(row[1]), reason=problem))
            return True
        if _BETWEEN_ROWS.match(line):
            self._has_grid = True
            return True
        # After row 1, a blank line ends a plain diagram, but one with a grid may still repeat its letters.
        is_gap = not line.strip() and (1 not in self._rows or self._has_grid)
        self._has_ended = not (is_gap or (not self._rows and COUNTERS.search(line)))
        return not self._has_ended or bool(self._rows and COLUMN_LETTERS.match(line))

    def finish(self) -> None:
        """Set the draft's first position."""
        rows = self._rows
        is_cropped = self._is_numbered_twice and len(rows) >= _FEWEST_ROWS and self._size > _FEWEST_ROWS
        if missing := set(range(min(rows), max(rows)) if is_cropped else range(1, self._size + 1)) - rows.keys():
            self._draft.note(self._line_number, PenteError("the diagram has no row {row}", row=max(missing)))
        owners = {f"{COLUMNS[column]}{row}": owner for row in rows for column, owner in enumerate(rows[row])}
        black, white = ([name for name, owner in owners.items() if owner is side] for side in Player)
        turn, captured = self._captions()
        taken_by_black, taken_by_white = captured or (0, 0)
        likely_turn = Player.WHITE if len(black) + taken_by_white > len(white) + taken_by_black else Player.BLACK
        turn = self._last_mover.other if self._last_mover else turn
        self._draft.start = Stones(black, white, captured, turn, likely_turn)

    def _captions(self) -> tuple[Player | None, tuple[int, int] | None]:
        """The side to move and the stones that each side took, where the text says."""
        text, turn = "\n".join(self.text), None
        if said := _TURN.search(text):
            turn = Player.WHITE if re.fullmatch(_WHITE, "".join(said.groups(""))) else Player.BLACK
        if not (counters := COUNTERS.search(text)):
            return turn, None
        # Keryo counts fifteen stones, and Pente five pairs.
        self._draft.game, stones = ("Keryo", 1) if counters["goal"] == "/15" else ("Pente", 2)
        first, second = stones * int(counters["first"]), stones * int(counters["second"])
        is_white_first = not counters["black"] and said and said["own"] and turn is Player.WHITE
        return turn, (second, first) if is_white_first else (first, second)

    def _read_row(self, number: int, text: str) -> None:
        if number in self._rows or not 1 <= number <= self._size:
            raise PenteError("it is there twice, or lies off the board")
        owners, rest = self._rows.setdefault(number, []), ""
        text = re.sub("|".join(_LARGE_SYMBOLS), lambda found: _LARGE_SYMBOLS[found[0]], text)
        for place, symbol in enumerate(text):
            if len(owners) == self._size and symbol not in _PADDING:
                rest = text[place:]
                break
            if symbol.upper() in _STONES:
                owners.append(_STONES[symbol.upper()])
                if text[place - 1 : place] == "(":
                    self._last_mover = owners[-1]
            elif symbol in _EMPTY:
                owners.append(None)
            elif symbol.isdigit():
                break
            elif symbol not in _PADDING:
                raise PenteError("{text} is not a stone or an empty point", text=quote(symbol))
        has_number = re.match(rf"{number}(?![0-9])", rest) is not None
        # In a row that lacks a point, a row number of 1 to 3 on the right reads as a rank and seems to fill it.
        needs_number = rest or (len(self._rows) > 1 and self._is_numbered_twice)
        self._is_numbered_twice &= has_number
        if len(owners) < self._size or (needs_number and not has_number):
            raise PenteError("it does not have {size} points", size=self._size)
