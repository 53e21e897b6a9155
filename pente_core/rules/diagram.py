"""The symbols of a diagram, which is a board drawn as text. Front ends draw with them, and `records` reads them."""

import enum

from pente_core.rules.options import Player


class DiagramStyle(enum.Enum):
    """A set of symbols for a diagram, each one character wide.

    `stones` has each player's. An empty point is one of `crossings`, which has the top, middle and bottom rows, each as
    left, middle and right. It may also be a `star`, or be marked as `captured`, `danger`, `chance` or `forbidden`.
    `across` and `up` are the lines between points.
    """

    PLAIN = "XO", ("...", "...", "..."), "  .", "*!+-"
    ASCII = "XO", ("...", "...", "..."), "  +", "*!@-"
    UNICODE = "●◉", ("┌┬┐", "├┼┤", "└┴┘"), "─│╋", "×!◆·"

    def __init__(self, stones: str, crossings: tuple[str, str, str], grid: str, marks: str) -> None:
        self.stones = dict(zip(Player, stones, strict=True))
        self.crossings = crossings
        self.across, self.up, self.star = tuple(grid)
        self.captured, self.danger, self.chance, self.forbidden = tuple(marks)
