"""Reads a diagram: a line of column letters, and then a numbered line for each row, in any `DiagramStyle`.

Spaces do not count, so a diagram survives a forum that squeezes them.
"""

import re

from pente_core.errors import PenteError, quote
from pente_core.records.captions import captions_in, has_counters
from pente_core.records.draft import Draft, Stones
from pente_core.rules import Player
from pente_core.rules.diagram import DiagramStyle
from pente_core.rules.point import COLUMNS

_STONES = {symbol: player for style in DiagramStyle for player, symbol in style.stones.items()}
# The digits rank the best moves.
_EMPTY = {*"123"}.union(
    *(
        (*"".join(each.crossings), each.star, each.captured, each.danger, each.chance, each.forbidden)
        for each in DiagramStyle
    )
)
# Unicode's block elements, which may be drawn round a stone to make it larger.
_BLOCKS = "".join(map(chr, range(0x2580, 0x25A0)))
_PADDING = {*" \t\xa0()[]{}<>", *_BLOCKS, *(style.across for style in DiagramStyle)}
_LAST_MOVE_BRACKET = "("

_HEADER = re.compile(r"[\s>]*(A\s+B\s+C\s+D\s+E(?:\s+[F-T])*)(?!\w)")
_ROW = re.compile(r"[\s>]*([0-9]{1,2})(?![0-9/])(.*)")
_BETWEEN_ROWS = re.compile(rf"[\s>]*[{DiagramStyle.UNICODE.up}{_BLOCKS}]")
# A larger board may leave out empty rows at its top and bottom, if each row has its number on both sides.
_FEWEST_ROWS = 13


def header_size(line: str) -> int | None:
    """The size of the board, if this line holds a diagram's column letters."""
    header = _HEADER.match(line)
    return len(header[1].split()) if header else None


class Diagram:
    """Takes the lines that follow the column letters, and then sets the draft's first position."""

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
        row = _ROW.fullmatch(line)
        if row is None:
            return self._take_other(line)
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
        turn, captured, self._draft.game = captions_in("\n".join(self._text))
        if self._last_mover:
            turn = self._last_mover.other
        taken_by_black, taken_by_white = captured or (0, 0)
        has_black_moved_more = len(black) + taken_by_white > len(white) + taken_by_black
        self._draft.start = Stones(black, white, captured, turn, Player.WHITE if has_black_moved_more else Player.BLACK)

    def _take_other(self, line: str) -> bool:
        """Take a line that is no row, and return whether it belongs to the diagram."""
        self._text.append(line)
        if _BETWEEN_ROWS.match(line):
            self._has_grid = True
            return True
        # After row 1, a blank line ends a plain diagram, but one with a grid may still repeat its letters.
        is_gap = not line.strip() and (1 not in self._rows or self._has_grid)
        if is_gap or (not self._rows and has_counters(line)):
            return True
        self.has_all_rows = True
        return bool(self._rows and header_size(line))  # The letters again, below the rows.

    def _read_row(self, number: int, text: str) -> None:
        if number in self._rows or not 1 <= number <= self._size:
            raise PenteError("it is there twice, or lies off the board")
        owners: list[Player | None] = []
        self._rows[number] = owners
        rest = ""
        for place, symbol in enumerate(text):
            if len(owners) == self._size and symbol not in _PADDING:
                rest = text[place:]
                break
            if symbol.upper() in _STONES:
                owners.append(_STONES[symbol.upper()])
                if text[place - 1 : place] == _LAST_MOVE_BRACKET:
                    self._last_mover = owners[-1]
            elif symbol in _EMPTY:
                owners.append(None)
            elif symbol.isdigit():
                break
            elif symbol not in _PADDING:
                raise PenteError("{text} is not a stone or an empty point", text=quote(symbol))
        has_number = re.match(rf"{number}(?![0-9])", rest) is not None
        # In a row that lacks a point, a row number of 1 to 3 on the right reads as a rank and seems to fill it.
        is_short = len(owners) < self._size or (
            not has_number and bool(self._rows.keys() - {number}) and self._is_numbered_twice
        )
        self._is_numbered_twice &= has_number
        if is_short or (rest and not has_number):
            raise PenteError("it does not have {size} points", size=self._size)
