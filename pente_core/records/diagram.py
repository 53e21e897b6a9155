"""The diagrams that this program prints, in any of its screens, also where a forum has squeezed their spaces."""

import re

from pente_core.errors import PenteError, quote
from pente_core.records.draft import Draft, Stones
from pente_core.rules import Player
from pente_core.rules.point import COLUMNS

_HEADER = re.compile(r"[\s>]*(A\s+B\s+C\s+D\s+E(?:\s+[F-T])*)(?!\w)")
_ROW = re.compile(r"[\s>]*([0-9]{1,2})(?![0-9/])(.*)")
_GRID_ONLY = re.compile(r"[\s>]*[│▂▃▅▆█]")
_STONES = {"X": Player.BLACK, "●": Player.BLACK, "O": Player.WHITE, "◉": Player.WHITE}
_EMPTY = ".*+!-@×◆·┌┬┐├┼┤└┴┘╋123"
_DECORATION = " \t\xa0()[]{}<>─█"
_PAIRS = re.compile(
    r"(?:\b(?P<named>X|Black|Preto|black \(X\))|\b(?:You|Você|Voce)) (\d\d?)(/1?5)?\b"
    r"\W{1,9}(?:O|White|Branco|white \(O\)|AI|IA) (\d\d?)\b"
)
_PROMPT = re.compile(r"(?:Your move|Sua vez) \((\w+)\)|\b(\w+) to move|\bVez de (\w+)")
_WHITE = ("o", "white", "branco")
# The analysis leaves out the far rows of a board larger than this.
_FEWEST_ROWS = 13


def header_size(line: str) -> int | None:
    """The size of the board, if this line holds a diagram's column letters."""
    header = _HEADER.match(line)
    return len(header[1].split()) if header else None


def is_counters(line: str) -> bool:
    """Whether this is the line of captured pairs that stands above a board."""
    return _PAIRS.fullmatch(re.sub("/1?5$", "", line)) is not None


class Diagram:
    """Takes the lines after a header, until one is no row. The text round it may give the pairs and the turn."""

    def __init__(self, draft: Draft, header: str, line_number: int, text_above: list[str]) -> None:
        self._draft, self._size, self._line_number = draft, header_size(header) or 0, line_number
        self._rows: dict[int, list[Player | None]] = {}
        self._last_mover: Player | None = None
        self._text = [*text_above, header]
        self._is_numbered_twice = True
        self.has_all_rows = self._has_grid = False
        draft.size = self._size
        if "".join(header.split()).lstrip(">")[: self._size] != COLUMNS[: self._size]:
            draft.note(line_number, PenteError("the letters of a diagram run from A and skip I"))

    def take_row(self, line: str, line_number: int) -> bool:
        """Return whether the line belongs to the diagram."""
        row = None if self.has_all_rows else _ROW.fullmatch(line)
        if row is None:
            is_last = bool(header_size(line)) and bool(self._rows) and not self.has_all_rows
            is_grid = _GRID_ONLY.match(line) is not None
            # A board with a grid has its letters below it too, a blank line away.
            self._has_grid |= is_grid
            is_gap = not self.has_all_rows and not line.strip() and (1 not in self._rows or self._has_grid)
            is_beside_the_top = not self._rows and _PAIRS.search(line) is not None
            self.has_all_rows = not (is_gap or is_grid or is_beside_the_top)
            self._text.append(line)
            return is_last or not self.has_all_rows
        self._text.append(line)
        try:
            self._read_row(int(row[1]), row[2])
        except PenteError as problem:
            self._draft.note(line_number, PenteError("row {row}: {reason}", row=int(row[1]), reason=problem))
        return True

    def take_text(self, line: str) -> None:
        self._text.append(line)

    def finish(self) -> None:
        missing = [row for row in range(self._size, 0, -1) if row not in self._rows]
        is_cropped = self._is_numbered_twice and len(self._rows) >= _FEWEST_ROWS and self._size > _FEWEST_ROWS
        if gaps := [row for row in missing if not is_cropped or min(self._rows) < row < max(self._rows)]:
            self._draft.note(self._line_number, PenteError("the diagram has no row {row}", row=gaps[0]))
        black, white = (
            [
                f"{COLUMNS[x]}{row}"
                for row, owners in self._rows.items()
                for x, owner in enumerate(owners)
                if owner is side
            ]
            for side in Player
        )
        text = "\n".join(self._text)
        prompt, pairs = _PROMPT.search(text), _PAIRS.search(text)
        turn = self._last_mover.other if self._last_mover else None
        if prompt and not turn:
            turn = Player.WHITE if "".join(prompt.groups("")).lower() in _WHITE else Player.BLACK
        # Only Keryo counts to fifteen, and it counts stones.
        self._draft.game, stones = ("Keryo", 1) if pairs and pairs[3] == "/15" else ("Pente" * bool(pairs), 2)
        captured = (stones * int(pairs[2]), stones * int(pairs[4])) if pairs else None
        if captured and pairs and not pairs["named"] and prompt and (prompt[1] or "").lower() in _WHITE:
            captured = captured[::-1]
        taken_by_black, taken_by_white = captured or (0, 0)
        has_black_moved_more = len(black) + taken_by_white > len(white) + taken_by_black
        self._draft.start = Stones(black, white, captured, turn, Player.WHITE if has_black_moved_more else Player.BLACK)

    def _read_row(self, number: int, text: str) -> None:
        if number in self._rows or not 1 <= number <= self._size:
            raise PenteError("it is there twice, or lies off the board")
        owners: list[Player | None] = []
        self._rows[number] = owners
        rest = ""
        for place, symbol in enumerate(text):
            if len(owners) == self._size and symbol not in _DECORATION:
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
            elif symbol not in _DECORATION:
                raise PenteError("{text} is not a stone or an empty point", text=quote(symbol))
        has_number = re.match(rf"{number}(?![0-9])", rest) is not None
        # A row that is one point short would take its own number on the right for one of the engine's.
        is_short = len(owners) < self._size or (
            not has_number and bool(self._rows.keys() - {number}) and self._is_numbered_twice
        )
        self._is_numbered_twice &= has_number
        if is_short or (rest and not has_number):
            raise PenteError("it does not have {size} points", size=self._size)
