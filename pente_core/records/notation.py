"""Other ways to name a point: counted from the centre, or with a column I."""

import re
from collections.abc import Callable

from pente_core.errors import PenteError, quote
from pente_core.rules import Point

CENTRE = "0"

Notation = Callable[[str, int], Point | str]
"""Turns a word into a move on a board of some size."""

_OFFSET = re.compile(r"(?:([LR])([0-9]{1,2}))?(?:([UD])([0-9]{1,2}))?")
_NAME = re.compile(r"([A-Z])([0-9]{1,2})|([0-9]{1,2})([A-Z])")


def from_centre(word: str, size: int) -> Point:
    if size % 2 == 0:
        raise PenteError("a board of size {size} has no centre to count from", size=size)
    offset = _OFFSET.fullmatch("" if word == CENTRE else word.upper())
    if offset is None:
        raise PenteError("{text} is not counted from the centre, as 0, R3 and L2U1 are", text=quote(word))
    right = -int(offset[2]) if offset[1] == "L" else int(offset[2] or 0)
    up = -int(offset[4]) if offset[3] == "D" else int(offset[4] or 0)
    return _on_board(Point(size // 2 + right, size // 2 + up), word, size)


def with_column_i(word: str, size: int) -> Point | str:
    """A word that names no point is left for the board to refuse."""
    point = point_with_column_i(word)
    return word if point is None else _on_board(point, word, size)


def point_with_column_i(word: str) -> Point | None:
    name = _NAME.fullmatch(word.upper())
    return Point(ord(name[1] or name[4]) - ord("A"), int(name[2] or name[3]) - 1) if name else None


def is_in_column_i(word: str) -> bool:
    return "I" in word.upper() and _NAME.fullmatch(word.upper()) is not None


def _on_board(point: Point, word: str, size: int) -> Point:
    if not (0 <= point.column < size and 0 <= point.row < size):
        raise PenteError("{text} is off the {size}×{size} board", text=quote(word), size=size)
    return point
