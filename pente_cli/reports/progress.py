"""Rich's console for reports, and a progress bar on standard error."""

import sys
import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from pente_cli.i18n import _
from pente_cli.streams import is_terminal

_LOG_INTERVAL = 30.0


def console(*, stderr: bool = False) -> Console:
    """A console that prints strings as they are, since they may hold a user's text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def clock_text(seconds: float) -> str:
    """A duration as `4:05` or `1:02:03`."""
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


class ProgressLine:
    """Shows `12/200 games  1:05 left  NOTE` inside a `with` block. Its `update` is the library's `progress`.

    A terminal gets a bar, which is erased at the end. A log gets a line every half minute.
    """

    def __init__(self, unit: str = "") -> None:
        self._bar = Progress(
            BarColumn(16),
            TextColumn("{task.description}", markup=False),
            console=console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._unit, self._task, self._next_log = unit, self._bar.add_task("", total=None), 0.0
        self._first: tuple[float, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_details: object) -> None:
        self.make_room()

    def update(self, done: int, total: int, note: str = "") -> None:
        """The first report comes before any work. It tells of an earlier run, which says nothing about the pace."""
        self._bar.update(self._task, completed=done, total=total)
        is_shown = self._first or (total and is_terminal(sys.stderr))
        started, before = self._first = self._first or (time.monotonic(), done)
        parts = [f"{done}/{total} {self._unit}"]
        if before < done < total:
            seconds = (time.monotonic() - started) * (total - done) / (done - before)
            parts.append(_("{time} left").format(time=clock_text(seconds)))
        if is_shown:
            self.tell("  ".join([*parts, note]).rstrip())

    def tell(self, text: str) -> None:
        """Show this in place of the count, for work that has no total."""
        self._bar.update(self._task, description=text)
        if is_terminal(sys.stderr):
            self._bar.start()
        elif time.monotonic() >= self._next_log:
            self._next_log = time.monotonic() + _LOG_INTERVAL
            self.say(text)

    def make_room(self) -> None:
        """Take the bar away before a result is printed. The next update draws it again."""
        self._bar.live.stop()

    def say(self, message: str) -> None:
        """Write a line that stays."""
        self.make_room()
        print(message, file=sys.stderr, flush=True)
