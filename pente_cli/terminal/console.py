"""The keyboard and the display, at a terminal or through pipes."""

import contextlib
import importlib
import io
import shutil
import sys
import threading
from collections.abc import Iterator, Sequence

import click

from pente_cli.failures import warnings_given
from pente_cli.i18n import _, displayable
from pente_cli.render import wants_colour
from pente_cli.sessions.screen import Screen, lay_out, wrap

_LONGEST_LINE = 1000
_NOTICEABLE_SECONDS = 0.2
# The first line is erased on its own, or some terminals would copy every screen to their scrollback.
_GO_UP_AND_ERASE = "\r\x1b[{lines}A\x1b[K\n\x1b[J\x1b[A"


class Console:
    """A colour terminal gets each screen drawn over the last. Anything else gets plain text that scrolls."""

    def __init__(self) -> None:
        self.is_terminal = _is_terminal()
        self._redraws = self.is_terminal and wants_colour()
        # The lines from the top of the last screen down to the cursor.
        self._lines_used = 0
        self._shows_board = False
        self._warnings = warnings_given()
        if isinstance(sys.stdin, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace", newline=None)
        if self.is_terminal:
            # Loading it gives `input` line editing and history. Windows has no such module, and needs none.
            with contextlib.suppress(ImportError):
                importlib.import_module("readline")

    def show(self, screen: Screen) -> None:
        """Draw the board, with its status and news."""
        self._draw(lay_out(screen if self.is_terminal else screen._replace(key=())))
        self._shows_board = True

    def show_page(self, screen: Screen, paragraphs: Sequence[str]) -> None:
        """Draw text in place of the board."""
        way_back = [_("Press Enter to see the board again.")] if self.is_terminal else []
        self._draw([*screen.status, "", *wrap([*paragraphs, *way_back])])
        self._shows_board = False

    def answer(self, screen: Screen, message: str) -> None:
        """Answer in one line, and draw the screen again if that line would push the counters out of view."""
        lines = wrap([message])
        rows = shutil.get_terminal_size().lines
        if self.is_terminal and (not self._shows_board or self._lines_used + len(lines) >= rows):
            self.show(screen._replace(news=[*screen.news, message]))
        else:
            self.say(message)

    def say(self, message: str) -> None:
        """Write a paragraph."""
        lines = wrap([message])
        self._write("".join(f"{line}\n" for line in lines))
        self._lines_used += _rows(lines)

    def ask(self, question: str) -> str | None:
        """Read a line, or None at the end of the input."""
        prompt, line = displayable(f"{question} > "), None
        try:
            line = self._edit_line(prompt) if self.is_terminal else self._read_line(prompt)
        finally:
            if line is None or not self.is_terminal:
                self._write("\n")
        self._lines_used += _rows([prompt + (line or "")])
        return line

    @contextlib.contextmanager
    def thinking(self, screen: Screen) -> Iterator[None]:
        """Show the player's move and a notice, if the block takes long enough for a person to wonder."""
        if not self.is_terminal:
            yield
            return
        waiting = screen._replace(news=[*screen.news, _("The AI is thinking...")])
        timer = threading.Timer(_NOTICEABLE_SECONDS, self._show_if_possible, [waiting])
        timer.daemon = True
        timer.start()
        try:
            with _no_echo():
                yield
        finally:
            timer.cancel()
            timer.join()

    def _show_if_possible(self, screen: Screen) -> None:
        # The main thread meets the same failure at its next write, and reports it.
        with contextlib.suppress(OSError):
            self.show(screen)

    def _draw(self, lines: Sequence[str]) -> None:
        start = "\n" if self._lines_used and self.is_terminal else ""
        # Only our own text is ever erased: what the terminal held before, and any warning, scrolls away.
        if self._redraws and self._lines_used and self._warnings == warnings_given():
            start = _GO_UP_AND_ERASE.format(lines=self._lines_used)
        self._write(start + "".join(f"{line}\n" for line in lines))
        self._lines_used, self._warnings = _rows(lines), warnings_given()

    def _write(self, text: str) -> None:
        click.echo(text, nl=False)

    def _edit_line(self, prompt: str) -> str | None:
        try:
            return input(prompt)[:_LONGEST_LINE]
        except EOFError:
            return None

    def _read_line(self, prompt: str) -> str | None:
        self._write(prompt)
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        return line.removeprefix("\ufeff") if line else None


def _is_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _rows(lines: Sequence[str]) -> int:
    """The rows that these lines fill on the terminal, which may be narrower than they are."""
    columns = shutil.get_terminal_size().columns
    return sum(1 + max(len(click.unstyle(line)) - 1, 0) // columns for line in lines)


@contextlib.contextmanager
def _no_echo() -> Iterator[None]:
    """Keys typed ahead wait for the next prompt, and do not move the cursor from where we left it."""
    with contextlib.ExitStack() as on_leaving:
        if sys.platform != "win32":
            import termios

            with contextlib.suppress(termios.error, io.UnsupportedOperation):
                settings = termios.tcgetattr(sys.stdin)
                quiet = [*settings[:3], settings[3] & ~termios.ECHO, *settings[4:]]
                termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
                on_leaving.enter_context(contextlib.suppress(termios.error))
                on_leaving.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, settings)
        yield
