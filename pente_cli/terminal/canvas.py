"""A grid of styled characters, which remembers what each part stands for."""

import itertools
import re
import textwrap
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from pente_cli.sessions.driver import Button
from pente_core import Point

Target = Point | Button
Piece = tuple[str, str]
"""A style, as prompt_toolkit names them, and some text."""


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height


class Canvas:
    """Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells: list[list[Piece]] = [[("", " ")] * width for _ in range(height)]
        self._targets: list[tuple[Area, Target]] = []

    def write(self, x: int, y: int, text: str, style: str = "") -> int:
        """Return the column after the text."""
        if 0 <= y < self.height and x >= 0:
            # A cell holds one column, so a wide or a combining character in a user's text is shown as a question mark.
            shown = text[: max(self.width - x, 0)]
            shown = (
                shown if shown.isascii() else "".join(letter if get_cwidth(letter) == 1 else "?" for letter in shown)
            )
            self._cells[y][x : x + len(shown)] = [(style, letter) for letter in shown]
        return x + len(text)

    def write_line(self, x: int, y: int, pieces: list[Piece]) -> None:
        for style, text in pieces:
            x = self.write(x, y, text, style)

    def cell(self, x: int, y: int) -> Piece:
        return self._cells[y][x]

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

    def line(self, y: int) -> list[Piece]:
        runs = itertools.groupby(self._cells[y], key=lambda cell: cell[0])
        return [(style, "".join(letter for _, letter in cells)) for style, cells in runs]


def wrapped(text: str, width: int, style: str = "") -> list[list[Piece]]:
    """Lines of at most this width. A command with its meaning, two spaces on, goes on below that meaning."""
    command = re.match(r" *\w+  +", text)
    indent = " " * (command.end() if command else 0)
    lines = textwrap.wrap(text, max(width, 4), subsequent_indent=indent[: width // 2], break_on_hyphens=False)
    return [[(style, line)] for line in lines or [""]]
