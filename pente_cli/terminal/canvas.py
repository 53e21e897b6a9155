"""A grid of styled characters, which remembers what each part stands for."""

import itertools
import re
import unicodedata
from typing import NamedTuple

from pente_cli.i18n import plain_letters
from pente_cli.render import width_of, wrap_text
from pente_cli.sessions.driver import Button
from pente_core import Point

Target = Point | Button


class Piece(NamedTuple):
    """Some text in a style, as prompt_toolkit names them, and what clicking it chooses."""

    style: str
    text: str
    target: Target | None = None


Line = list[Piece]


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height


class Canvas:
    """Whatever falls outside it is left out. A wide character is followed by a cell with no text.

    Unicode leaves the width of some characters open, such as `●`, `é` and `Ж`, and East Asian terminals often draw
    them in two cells. `is_ambiguous_wide` says that this one does.
    """

    def __init__(self, width: int, height: int, *, is_ambiguous_wide: bool = False) -> None:
        self.width, self.height, self.is_ambiguous_wide = width, height, is_ambiguous_wide
        self.cells: list[list[tuple[str, str]]] = [[("", " ")] * width for _ in range(height)]
        self._targets: list[tuple[Area, Target]] = []

    def write(self, x: int, y: int, text: str, style: str = "") -> int:
        """Return the column after the text."""
        letters = self.letters(text)
        if 0 <= y < self.height and 0 <= x < self.width:
            shown = letters[: self.width - x]
            if letters[len(shown) : len(shown) + 1] == [""]:
                shown[-1] = " "  # Only half of a wide character would fit.
            self.cells[y][x : x + len(shown)] = [(style, letter) for letter in shown]
        return x + len(letters)

    def letters(self, text: str) -> list[str]:
        """What each cell holds when the text is written."""
        if text.isascii() and text.isprintable():
            return list(text)
        letters: list[str] = []
        for letter in text:
            if not letter.isprintable():
                letters.append(" " if letter.isspace() else "?")
            elif self.is_ambiguous_wide and unicodedata.east_asian_width(letter) == "A" and width_of(letter):
                # Lines were broken for narrow letters, so a letter loses its accent rather than grow.
                plain = plain_letters(letter)
                letters += [plain] if len(plain) == 1 and plain.isascii() else [letter, ""]
            elif width_of(letter):
                letters += [letter, ""][: width_of(letter)]
            elif letters:
                letters[-1 if letters[-1] else -2] += letter
        return letters

    def write_line(self, x: int, y: int, line: Line) -> None:
        for style, text, target in line:
            start, x = x, self.write(x, y, text, style)
            if target:
                self.claim(Area(start, y, x - start, 1), target)

    def fill(self, area: Area, lines: list[Line]) -> None:
        for y, line in zip(range(area.top, area.bottom), lines, strict=False):
            self.write_line(area.left, y, line)

    @property
    def has_targets(self) -> bool:
        return bool(self._targets)

    def claim(self, area: Area, target: Target) -> None:
        self._targets.append((area, target))

    def target_at(self, x: int, y: int) -> Target | None:
        hits = (
            target
            for area, target in self._targets
            if area.left <= x < area.left + area.width and area.top <= y < area.bottom
        )
        return next(hits, None)

    def line(self, y: int) -> list[tuple[str, str]]:
        """A row as runs of one style."""
        runs = itertools.groupby(self.cells[y], key=lambda cell: cell[0])
        return [(style, "".join(letter for _, letter in cells)) for style, cells in runs]


def wrapped(text: str, width: int, style: str = "") -> list[Line]:
    """Lines of at most this width. A command with its meaning, two spaces on, goes on below that meaning."""
    command = re.match(r" *\w+  +", text)
    indent = " " * min(command.end() if command else 0, width // 2)
    return [[Piece(style, line)] for line in wrap_text(text, width, indent) or [""]]
