"""Reads a Unix terminal, and cuts a huge paste before prompt_toolkit goes through it a character at a time."""

import re
import select
import sys
from collections.abc import Callable

from prompt_toolkit.input.vt100 import Vt100Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from pente_cli.sessions.driver import LONGEST_LINE

_CTRL_C = "\x03"
# No person types this much between two reads, so more of it is probably on its way.
_LONG_READ, _PAUSE_SECONDS = 500, 0.05
_READ_SIZE, _MOST_READS = 4096, 2000
# Some terminals do not mark a paste, so it is known as a long run of text with no other key in it.
_TEXT = re.compile(r"[^\x00-\x08\x0e-\x1f\x7f]+")
_LONGEST_TEXT = 2 * LONGEST_LINE


class Keyboard(Vt100Input):
    def __init__(self, on_cut: Callable[[], object]) -> None:
        super().__init__(sys.stdin)
        self._on_cut = on_cut

    def read_keys(self) -> list[KeyPress]:
        burst = self._read_burst()
        self.vt100_parser.feed(_TEXT.sub(self._shortened, burst.removesuffix(_CTRL_C)))
        keys, self._buffer = self._buffer, []
        if burst.endswith(_CTRL_C):
            # The parser would take it for text, if the mark that ends a paste was lost.
            keys.append(KeyPress(Keys.ControlC, _CTRL_C))
        return keys

    def _read_burst(self) -> str:
        parts = [self.stdin_reader.read(_READ_SIZE)]
        while len(parts[-1]) > _LONG_READ and len(parts) < _MOST_READS:
            select.select([self.fileno()], [], [], _PAUSE_SECONDS)
            parts.append(self.stdin_reader.read(_READ_SIZE))
        return "".join(parts)

    def _shortened(self, match: re.Match[str]) -> str:
        text = match[0]
        if len(text) <= _LONGEST_TEXT:
            return text
        self._on_cut()
        return text[:_LONGEST_TEXT] + text[-1]  # The last character may be Enter.
