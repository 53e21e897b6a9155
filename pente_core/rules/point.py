"""Points and their names."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, Self, SupportsIndex, TypeAlias

from pente_core.errors import PenteError, quote, whole_number

COLUMNS = "ABCDEFGHJKLMNOPQRST"
SYMMETRIES = range(8)

_NAME = re.compile(r"([A-Z]) ?,? ?([0-9]{1,3})|([0-9]{1,3}) ?,? ?([A-Z])", re.ASCII | re.IGNORECASE)
_LONGEST_NAME = 100


class _Coordinates(NamedTuple):
    column: int
    row: int


class Point(_Coordinates):
    """A point of the board, counted from 0 at the bottom left. `str(Point(6, 6))` is `"G7"`."""

    __slots__ = ()

    def __new__(cls, column: SupportsIndex, row: SupportsIndex) -> Self:
        try:
            return tuple.__new__(cls, (operator.index(column), operator.index(row)))
        except TypeError:
            raise PenteError("a point needs two whole numbers, not {value}", value=quote((column, row))) from None

    @classmethod
    def parse(cls, name: str, size: int = len(COLUMNS)) -> "Point":
        """Read a name such as `G7`, `g 7`, `7g` or `g,7`, on a board of this size. Columns skip the letter I."""
        return parse_point(name, whole_number("size", size, 1, len(COLUMNS)))

    def transform(self, symmetry: int, size: int) -> "Point":
        """Where this point goes when a board of this size is turned or mirrored, as by `Board.transform`."""
        symmetry, size = whole_number("symmetry", symmetry, 0, 7), whole_number("size", size, 1, len(COLUMNS))
        if not (0 <= self.column < size and 0 <= self.row < size):
            raise off_the_board(str(self), size)
        column = size - 1 - self.column if symmetry & 1 else self.column
        row = size - 1 - self.row if symmetry & 2 else self.row
        return Point(row, column) if symmetry & 4 else Point(column, row)

    def __str__(self) -> str:
        column, row = self
        if isinstance(column, int) and isinstance(row, int) and 0 <= column < len(COLUMNS) and row >= 0:
            return f"{COLUMNS[column]}{row + 1}"
        return repr(self)

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class _Array(Protocol):
    """A NumPy array, described here so that the game starts without NumPy."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __iter__(self) -> Iterator[SupportsIndex]: ...


Move: TypeAlias = str | Sequence[SupportsIndex] | _Array
"""A `Point`, its name, or a column and a row, which may be NumPy's integers."""


def inverse_symmetry(symmetry: int) -> int:
    """The symmetry that undoes this one. Only the two quarter turns are not their own."""
    return {5: 6, 6: 5}.get(symmetry, symmetry)


def parse_point(name: object, size: int) -> Point:
    """Read a point's name, and check that it lies on a board of this size."""
    is_text = isinstance(name, str) and len(name) <= _LONGEST_NAME
    match = _NAME.fullmatch(" ".join(str(name).split())) if is_text else None
    if match is None:
        raise PenteError(
            "{text} is not a point: give a column letter and a row number, such as {example}",
            text=quote(name),
            example=Point(size // 2, size // 2),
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
