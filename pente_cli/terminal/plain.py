"""The line-by-line screen, for pipes, screen readers and simple terminals. Everything that it writes scrolls."""

import contextlib
import importlib
import io
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence

import click

from pente_cli.i18n import displayable
from pente_cli.render import Look, Text
from pente_cli.sessions.driver import LONGEST_LINE, Driver, View
from pente_cli.sessions.session import Turn
from pente_cli.terminal.lines import key_to, last_words, lay_out, status, way_back, wrap

_NOTICEABLE_SECONDS = 0.2


def run_plain(driver: Driver, look: Look) -> None:
    console = Console(look)
    try:
        _play(driver, console, look)
    except KeyboardInterrupt:
        console.say(driver.farewell())
        raise
    console.say(driver.farewell())


def _play(driver: Driver, console: "Console", look: Look) -> None:
    shown = answer = None
    while not driver.has_quit:
        view = driver.view()
        if view.turn is Turn.WORK:
            with console.waiting(view):
                driver.proceed()
            continue
        if answer is not None and view == shown:
            console.answer(view, answer)
        else:
            console.show(view, answer)
        if view.turn is Turn.OVER:
            return
        # A pipe has no need to look at a finished board before it goes.
        is_question = view.turn in (Turn.PLAYER, Turn.CHOICE, Turn.LIST, Turn.MENU)
        line = console.ask(view.prompt) if is_question or look.is_terminal else ""
        if line is None:
            return
        shown, answer = view, driver.take(line)


class Console:
    def __init__(self, look: Look) -> None:
        self._look = look
        # The lines from the top of the last screen down to the cursor.
        self._lines_used = 0
        if isinstance(sys.stdin, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace", newline=None)
        if look.is_terminal:
            # Loading it gives `input` line editing and history. Windows has no such module, and needs none.
            with contextlib.suppress(ImportError):
                importlib.import_module("readline")

    def show(self, view: View, message: str | None = None) -> None:
        """Write the board with its status and news, or a page."""
        screen, is_terminal = view.screen.with_news(message or ""), self._look.is_terminal
        if view.page:
            lines = [] if screen.menu else [*status(screen, self._look), ""]
            lines += wrap(map(Text, [*view.page.fitted(79, 22), *[way_back(screen)] * is_terminal]))
        else:
            key = key_to(screen, [button.label for button in view.buttons]) if is_terminal else []
            lines = lay_out(screen.with_news(*view.choices), self._look, key)
        if is_terminal and self._lines_used:
            self._write([""])
        self._lines_used = 0
        self._write(lines)

    def answer(self, view: View, message: str) -> None:
        """Answer in one line, or with the whole screen if that line would push the counters out of view."""
        lines = wrap([Text(message)])
        if self._look.is_terminal and self._lines_used + len(lines) >= shutil.get_terminal_size().lines:
            self.show(view, message)
        else:
            self._write(lines)

    def say(self, paragraphs: Iterable[str]) -> None:
        self._write(last_words(paragraphs))

    def ask(self, question: str) -> str | None:
        """Read a line, or None at the end of the input."""
        prompt, line = displayable(f"{question} > "), None
        try:
            line = _edit_line(prompt) if self._look.is_terminal else _read_line(prompt)
        finally:
            if line is None or not self._look.is_terminal:
                click.echo()
        self._lines_used += _rows([prompt + (line or "")])
        return line

    @contextlib.contextmanager
    def waiting(self, view: View) -> Iterator[None]:
        """Say what goes on, if the block takes long enough for a person to wonder."""
        if not self._look.is_terminal:
            yield
            return
        timer = threading.Timer(_NOTICEABLE_SECONDS, self._say_if_possible, [view.work_notice])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def _say_if_possible(self, notice: str) -> None:
        # The main thread meets the same failure at its next write, and reports it.
        with contextlib.suppress(OSError):
            self.say([notice])

    def _write(self, lines: Sequence[str]) -> None:
        click.echo("".join(f"{line}\n" for line in lines), nl=False)
        self._lines_used += _rows(lines)


def _edit_line(prompt: str) -> str | None:
    try:
        return input(prompt)
    except EOFError:
        return None


def _read_line(prompt: str) -> str | None:
    click.echo(prompt, nl=False)
    # One character more than the driver takes tells it that the line was cut.
    most = LONGEST_LINE + 1
    line = rest = sys.stdin.readline(most) if sys.stdin else ""
    while len(rest) == most and not rest.endswith("\n"):
        rest = sys.stdin.readline(most)
    return line.removeprefix("\ufeff").removesuffix("\n") if line else None


def _rows(lines: Sequence[str]) -> int:
    """The rows that these lines fill on the terminal, which may be narrower than they are."""
    columns = shutil.get_terminal_size().columns
    return sum(1 + max(len(click.unstyle(line)) - 1, 0) // columns for line in lines)
