"""The eight ways to turn and mirror a square board."""

from pente_core.point import Point

SYMMETRIES = range(8)


def turn_point(point: Point, symmetry: int, size: int) -> Point:
    """Where a point goes under one of the symmetries. Symmetry 0 changes nothing."""
    column, row = point
    if symmetry & 1:
        column = size - 1 - column
    if symmetry & 2:
        row = size - 1 - row
    return Point(row, column) if symmetry & 4 else Point(column, row)
