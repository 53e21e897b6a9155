"""Puts a canvas and the prompt on prompt_toolkit's screen, with each character in the column that the canvas gave it.

A click is looked up by its column, so it is right only if the terminal draws everything where the canvas has it.
"""

import functools
import locale
import os
import re
from collections.abc import Callable
from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point as Place
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.layout import BufferControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from pente_cli.terminal.canvas import Canvas

_EAST_ASIAN_CODE_PAGES = ("cp932", "cp936", "cp949", "cp950")
_CURSOR_REPORT = re.compile(r"\x1b\[\d+;([23])R")


class CanvasWindow(Window):
    """`draw` fills a canvas and returns the prompt, which goes on its last row with what has been typed."""

    def __init__(self, line: Buffer, draw: Callable[[Canvas], str], on_mouse: MouseHandler) -> None:
        super().__init__(BufferControl(line))
        self._line, self._draw, self._on_mouse = line, draw, on_mouse
        self.canvas = Canvas(0, 0)
        # The old Windows console cannot be asked, but its code page tells.
        self._is_ambiguous_wide = locale.getencoding() in _EAST_ASIAN_CODE_PAGES and "WT_SESSION" not in os.environ
        self._has_asked = self._awaits_answer = False

    def ask_for_width(self, output: Output) -> None:
        """Once, write a character of ambiguous width and ask where the cursor went. The answer comes as a key."""
        if isinstance(output, Vt100_Output) and not self._has_asked:
            self._has_asked = self._awaits_answer = True
            output.write_raw("\r─\x1b[6n\r\x1b[K")

    def take_cursor_report(self, report: KeyPressEvent) -> None:
        if self._awaits_answer and (column := _CURSOR_REPORT.fullmatch(report.data)):
            self._awaits_answer, self._is_ambiguous_wide = False, column[1] == "3"
            if self._is_ambiguous_wide:
                repaint(report)

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self.canvas = Canvas(width, height, is_ambiguous_wide=self._is_ambiguous_wide)
        cursor = self._write_prompt(self._draw(canvas))
        for y, cells in enumerate(canvas.cells):
            screen.data_buffer[y].update(enumerate(map(_char, cells, [*cells[1:], None])))
            if self._awaits_answer:
                screen.zero_width_escapes[y].update(_column_escapes(cells))
        screen.height, screen.show_cursor = height, True
        screen.set_cursor_position(self, Place(cursor, height - 1))
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)
        self._line.load_history_if_not_yet_loaded()

    def _write_prompt(self, prompt: str) -> int:
        """Return the cursor's column. A long line scrolls, so that the cursor stays in view."""
        canvas, line, y = self.canvas, self._line, self.canvas.height - 1
        x = canvas.write(0, y, f"{prompt} > ", "bold")
        before = line.text[: line.cursor_position][-canvas.width :]
        while before and x + len(canvas.letters(before)) >= canvas.width:
            before = before[1:]
        x = canvas.write(x, y, before)
        canvas.write(x, y, line.text[line.cursor_position :])
        return min(x, max(canvas.width - 1, 0))


def repaint(event: KeyPressEvent) -> None:
    """Draw all of the next frame, and not only what has changed."""
    event.app.renderer.erase(leave_alternate_screen=False)


@functools.lru_cache(maxsize=4096)
def _char(cell: tuple[str, str], following: tuple[str, str] | None) -> Char:
    char = Char(cell[1], cell[0])
    char.width = 2 if following and not following[1] else 1
    return char


def _column_escapes(cells: list[tuple[str, str]]) -> dict[int, str]:
    """While the width of symbols is unknown, each one and what follows it is sent with its column."""
    symbols = [x for x, (_style, letter) in enumerate(cells) if not letter.isascii() and not letter.isalpha()]
    return {column: f"\x1b[{column + 1}G" for x in symbols for column in (x, x + 1)}
