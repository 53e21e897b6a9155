"""A progress line on standard error, with the time left."""

import shutil
import sys
import time
from typing import Self

from pente_cli.i18n import _

_TERMINAL_INTERVAL = 0.1
_LOG_INTERVAL = 30.0


def clock_text(seconds: float) -> str:
    """A duration as `4:05` or `1:02:03`."""
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


class ProgressLine:
    """Shows `12/200 games  1:05 left  NOTE` inside a `with` block. Its `update` is the library's `progress`.

    A terminal gets one line that is redrawn, and erased at the end. A pipe or a log file gets a line for
    the first work done and then one every half minute.
    """

    def __init__(self, unit: str = "") -> None:
        self._unit, self._is_terminal = unit, sys.stderr.isatty()
        self._started = self._next_due = time.monotonic()
        self._done_before: int | None = None
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        if kind is KeyboardInterrupt and self._width:
            self._width += len("^C")  # The terminal has echoed it after the line.
        self._erase()

    def update(self, done: int, total: int, note: str = "") -> None:
        """The first report comes before any work. It tells of an earlier run, which says nothing about the pace."""
        parts, now = [f"{done}/{total} {self._unit}"], time.monotonic()
        if self._done_before is None:
            self._done_before, self._started = done, now
            if self._is_terminal and total:
                self._draw(parts[0])
            return
        if self._done_before < done < total:
            pace = (now - self._started) / (done - self._done_before)
            parts.append(_("{time} left").format(time=clock_text(pace * (total - done))))
        self.tell("  ".join([*parts, note]).rstrip())

    def tell(self, text: str) -> None:
        """Show this in place of the count, for work that has no total."""
        now = time.monotonic()
        if now < self._next_due:
            return
        self._next_due = now + (_TERMINAL_INTERVAL if self._is_terminal else _LOG_INTERVAL)
        if self._is_terminal:
            self._draw(text)
        else:
            self.say(text)

    def make_room(self) -> None:
        """Take the line away before a result is printed, and have the next update draw it again."""
        self._erase()
        if self._is_terminal:
            self._next_due = 0

    def say(self, message: str) -> None:
        """Write a line that stays."""
        self._erase()
        print(message, file=sys.stderr, flush=True)

    def _draw(self, text: str) -> None:
        # A line that wrapped could not be redrawn.
        text = text[: shutil.get_terminal_size().columns - 1]
        print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def _erase(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0
