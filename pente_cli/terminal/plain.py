"""The line-by-line screen, for pipes, screen readers and simple terminals. Everything that it writes scrolls."""

import contextlib
import importlib
import io
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

import click

from pente_cli.diagram import render_board
from pente_cli.i18n import _, displayable
from pente_cli.render import STONES, Look, Mark, Text, Tone, paint, paint_side, width_of, wrap_text
from pente_cli.reports.graph import graph_lines
from pente_cli.sessions.driver import LONGEST_LINE, Driver, View, explained
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Turn
from pente_cli.wording.rules import counted

# The last column stays empty, because some terminals wrap a full line.
_WIDTH, _HEIGHT = 79, 24
_GAP, _KEY_WIDTH, _GRAPH_HEIGHT = 3, 31, 2
_COLOURS = {Tone.GOOD: "green", Tone.BAD: "red", Tone.RECORD: "magenta"}
_NOTICEABLE_SECONDS = 0.2


def run_plain(driver: Driver, look: Look) -> None:
    console = Console(look)
    try:
        console.play(driver)
    except KeyboardInterrupt:
        console.say(driver.farewell())
        raise
    console.say(driver.farewell())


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

    def play(self, driver: Driver) -> None:
        shown = answer = None
        while not driver.has_quit:
            view = driver.view()
            if view.turn is Turn.WORK:
                with self.waiting(view):
                    driver.proceed()
                continue
            if not (answer is not None and view == shown and self._answer(answer)):
                self._show(view, answer)
            if view.turn is Turn.OVER:
                return
            # A pipe has no need to look at a finished board before it goes.
            is_question = view.turn in (Turn.PLAYER, Turn.CHOICE, Turn.LIST, Turn.MENU)
            line = self._ask(view.prompt) if is_question or self._look.is_terminal else ""
            if line is None:
                return
            shown, answer = view, driver.take(line)

    def _show(self, view: View, message: str | None) -> None:
        """Write the board with its status and news, or a page."""
        screen, is_terminal = view.screen.with_news(message or ""), self._look.is_terminal
        if view.page:
            lines = [] if screen.menu or callable(view.page.lines) else [*_status(screen, self._look), ""]
            way_back = [view.way_back()] if is_terminal else []
            lines += _wrap(map(Text, [*view.page.fitted(_WIDTH, _HEIGHT - 2), *way_back]))
        else:
            key = _key(screen, [button.label for button in view.buttons]) if is_terminal else []
            lines = lay_out(screen.with_news(*explained(view.choices)), self._look, key)
        if is_terminal and self._lines_used:
            self._write([""])
        self._lines_used = 0
        self._write(lines)

    def _answer(self, message: str) -> bool:
        """Answer in one line, unless that would push the counters out of view. Return whether it did."""
        lines = _wrap([Text(message)])
        if has_room := not self._look.is_terminal or self._lines_used + len(lines) < shutil.get_terminal_size().lines:
            self._write(lines)
        return has_room

    def say(self, paragraphs: Iterable[str]) -> None:
        self._write(last_words(paragraphs))

    def _ask(self, question: str) -> str | None:
        """Read a line, or None at the end of the input."""
        prompt, line = displayable(f"{question} > "), None
        try:
            line = input(prompt) if self._look.is_terminal else _read_line(prompt)
        except EOFError:
            return None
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


def lay_out(screen: Screen, look: Look, key: Sequence[str] = ()) -> list[str]:
    """The lines above the prompt, to fit 80×24. Text moves beside a board that leaves no room for it below."""
    if screen.menu:
        lead = _wrap(screen.lead())
        return [paint(screen.title, bold=True), *lead, "", *_menu(screen), "", *_wrap(screen.paragraphs())]
    if screen.rows:
        rows = (_painted(row.text, row.tone) for row in screen.rows)
        return [paint(screen.title, bold=True), *rows, *_wrap(screen.paragraphs())]
    pane = _pane(screen)
    key = pane or key
    news = [*screen.lead(), *screen.with_news(" ".join(label for label, _line in screen.links)).paragraphs()]
    top, board, below = _status(screen, look), render_board(screen.board, screen.all_marks()), _wrap(news)
    # A pipe has no height, and a script should find a result, and each of the engine's lines, whole.
    is_whole = (screen.links or screen.headline.words) and not look.is_terminal
    if len(top) + len(board) + len(below) + 2 < _HEIGHT or is_whole:
        return [*top, "", *_beside(board, ["", *key]), "", *below]
    room = _WIDTH - _width(board[-1]) - _GAP
    text, key = [*_wrap(map(Text, top), room), "", *_wrap(news, room)], ["", *_wrap(map(Text, key), room)]
    return _beside(board, [*text, *key] if pane or len(text) + len(key) <= len(board) else text)


def last_words(paragraphs: Iterable[str]) -> list[str]:
    """A path is never broken, so that it can be copied."""
    return [line for text in paragraphs for line in ([text] if os.sep in text else _wrap([Text(text)]))]


def _beside(board: Sequence[str], text: Sequence[str]) -> list[str]:
    column, pairs = _width(board[-1]) + _GAP, zip_longest(board, text, fillvalue="")
    return [(left + " " * (column - _width(left)) + right).rstrip() for left, right in pairs]


def _status(screen: Screen, look: Look) -> list[str]:
    counters = [paint_side(text, side) for side, text in screen.counters(look).items()]
    return [paint(screen.title, bold=True), "   ".join([*counters, counted(screen.board.rules)])]


def _key(screen: Screen, commands: Sequence[str]) -> list[str]:
    """What the symbols on the board mean, and what can be typed."""
    you = screen.you
    owners = {you: _("your stones"), you.other: _("the AI's stones")} if you else {}
    lines = [f" {paint_side(STONES[side], side)}  {owner}" for side, owner in owners.items()]
    lines += [f"{_sample(mark)} {meaning}" for mark, meaning in screen.shown_legend().items()]
    if screen.ladder:
        lines += ["", screen.ladder.caption()]
    return [*lines, "", *wrap_text(_("Commands: {words}").format(words=", ".join(commands)), _KEY_WIDTH)]


def _sample(mark: Mark) -> str:
    return paint(mark.empty.replace(".", " ").join(mark.brackets), mark.colour, bold=bool(mark.colour))


def _menu(screen: Screen) -> list[str]:
    lines, width = [], max(width_of(item.label) for item in screen.menu)
    for number, item in enumerate(screen.menu, 1):
        head = f"{'>' if item == screen.default_item() else ' '}{number:2}  {item.label:{width}}  "
        value = f"< {item.value} >  " if item.value else ""
        lines += wrap_text(head + value + item.detail, _WIDTH, " " * len(head))
    return lines


def _pane(screen: Screen) -> list[str]:
    """The graph and the pane, or the one that the screen prefers if both would be taller than the board."""
    rows = [_painted(row.text, row.tone) for row in screen.pane]
    graph = graph_lines(screen.graph, _KEY_WIDTH, _GRAPH_HEIGHT) if screen.graph else []
    if rows and graph and len(rows) + len(graph) > screen.board.rules.size:
        return graph if screen.prefers_graph else rows
    return [*graph, *rows]


def _wrap(paragraphs: Iterable[Text], width: int = _WIDTH) -> list[str]:
    """Painted lines of at most this width."""
    return [
        _painted(line, tone)
        for text, tone in paragraphs
        for part in text.split("\n")
        for line in ([part] if _width(part) <= width else wrap_text(click.unstyle(part), width))
    ]


def _width(line: str) -> int:
    return width_of(click.unstyle(line))


def _painted(text: str, tone: Tone) -> str:
    return paint(text, _COLOURS.get(tone), bold=tone is not Tone.PLAIN)


def _read_line(prompt: str) -> str | None:
    click.echo(prompt, nl=False)
    # One character more than the driver takes makes it refuse the line.
    most = LONGEST_LINE + 1
    line = rest = sys.stdin.readline(most) if sys.stdin else ""
    while len(rest) == most and not rest.endswith("\n"):
        rest = sys.stdin.readline(most)
    return line.removeprefix("\ufeff").removesuffix("\n") if line else None


def _rows(lines: Sequence[str]) -> int:
    """The rows that these lines fill on the terminal, which may be narrower than they are."""
    columns = shutil.get_terminal_size().columns
    return sum(1 + max(_width(line) - 1, 0) // columns for line in lines)
