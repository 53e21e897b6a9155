"""Points and their names."""

import re
from typing import NamedTuple

from pente_core.errors import PenteError, quote

COLUMNS = "ABCDEFGHJKLMNOPQRST"

_NAME = re.compile(r"([A-Z]) ?,? ?([0-9]{1,3})|([0-9]{1,3}) ?,? ?([A-Z])", re.ASCII | re.IGNORECASE)
_LONGEST_NAME = 100


class Point(NamedTuple):
    """A point of the board, counted from 0 at the bottom left. `str(Point(6, 6))` is `"G7"`."""

    column: int
    row: int

    @classmethod
    def parse(cls, name: str) -> "Point":
        """Read a name such as `G7`, `g 7`, `7g` or `g,7`. Columns skip the letter I."""
        return parse_point(name, len(COLUMNS))

    def __str__(self) -> str:
        column, row = self
        if isinstance(column, int) and isinstance(row, int) and 0 <= column < len(COLUMNS) and row >= 0:
            return f"{COLUMNS[column]}{row + 1}"
        return repr(self)


def centre_of(size: int) -> Point:
    return Point(size // 2, size // 2)


def parse_point(name: object, size: int) -> Point:
    """Read a point's name, and check that it lies on a board of this size."""
    is_text = isinstance(name, str) and len(name) <= _LONGEST_NAME
    match = _NAME.fullmatch(" ".join(str(name).split())) if is_text else None
    if match is None:
        raise PenteError(
            "{text} is not a point: give a column letter and a row number, such as {example}",
            text=quote(name),
            example=centre_of(size),
        )
    letter, number = (match[1] or match[4]).upper(), int(match[2] or match[3])
    if letter == "I":
        raise PenteError("there is no column I: the letter is skipped, so J comes after H")
    if letter not in COLUMNS[:size] or not 1 <= number <= size:
        raise off_the_board(f"{letter}{number}", size)
    return Point(COLUMNS.index(letter), number - 1)


def off_the_board(name: str, size: int) -> PenteError:
    """The error for a point beyond the edge."""
    return PenteError(
        "{point} is off the board: columns run from A to {column} and rows from 1 to {size}",
        point=name,
        column=COLUMNS[size - 1],
        size=size,
    )
