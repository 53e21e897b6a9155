"""A screen as lines of text that fit 80×24."""

import os
from collections.abc import Iterable, Sequence

import click

from pente_cli.i18n import _
from pente_cli.render import (
    STONES,
    Look,
    Mark,
    Text,
    Tone,
    beside,
    paint,
    paint_side,
    render_board,
    width_of,
    wrap_text,
)
from pente_cli.reports.graph import graph_lines
from pente_cli.sessions.screen import Row, Screen
from pente_cli.wording import rounds as words
from pente_cli.wording.rules import counted

# The last column stays empty, because some terminals wrap a full line.
WIDTH = 79
HEIGHT = 24

_KEY_WIDTH = 31
_GRAPH_HEIGHT = 2
_COLOURS = {Tone.GOOD: "green", Tone.BAD: "red", Tone.RECORD: "magenta"}


def status(screen: Screen, look: Look) -> list[str]:
    """The title and the capture counters."""
    counters = [paint_side(text, side) for side, text in screen.counters(look).items()]
    return [paint(screen.title, bold=True), "   ".join([*counters, counted(screen.board.rules)])]


def lay_out(screen: Screen, look: Look, key: Sequence[str] = ()) -> list[str]:
    """The lines above the prompt. Text moves beside a board that leaves no room for it below."""
    if screen.rows or screen.menu:
        rows = _menu(screen) if screen.menu else map(_painted, screen.list_rows())
        return [paint(screen.title, bold=True), *rows, *wrap(screen.paragraphs())]
    pane = _pane(screen)
    key = pane or key
    screen = screen.with_news(" ".join(label for label, _line in screen.links))
    board = render_board(screen.board, screen.all_marks())
    top, news = status(screen, look), wrap(screen.paragraphs())
    # A pipe has no height, and a script that studies a game should find each of the engine's lines whole.
    if len(top) + len(board) + len(news) + 2 < HEIGHT or (screen.links and not look.is_terminal):
        return [*top, "", *beside(board, ["", *key]), "", *news]
    room = WIDTH - len(click.unstyle(beside(board, ["."])[0])) + 1
    text = [*wrap(map(Text, top), room), "", *wrap(screen.paragraphs(), room)]
    key = ["", *wrap(map(Text, key), room)]
    return beside(board, [*text, *key] if pane or len(text) + len(key) <= len(board) else text)


def key_to(screen: Screen, commands: Sequence[str]) -> list[str]:
    """What the symbols on the board mean, and what can be typed."""
    you = screen.you
    owners = {you: _("your stones"), you.other: _("the AI's stones")} if you else {}
    lines = [f" {paint_side(STONES[side], side)}  {owner}" for side, owner in owners.items()]
    lines += [f"{_sample(mark)} {meaning}" for mark, meaning in screen.shown_legend().items()]
    if screen.ladder:
        lines += ["", words.record_to_beat(screen.ladder.wins, screen.ladder.record)]
    return [*lines, "", *wrap([Text(_("Commands: {words}").format(words=", ".join(commands)))], _KEY_WIDTH)]


def way_back(screen: Screen) -> str:
    """The last line of a page."""
    return _("Press Enter to go back.") if screen.menu else _("Press Enter to see the board again.")


def wrap(paragraphs: Iterable[Text], width: int = WIDTH) -> list[str]:
    """Painted lines of at most this width."""
    lines: list[str] = []
    for text, tone in paragraphs:
        for part in text.split("\n"):
            plain = click.unstyle(part)
            pieces = [part] if width_of(plain) <= width else wrap_text(plain, width)
            lines += [paint(piece, _COLOURS.get(tone), bold=tone is not Tone.PLAIN) for piece in pieces]
    return lines


def last_words(paragraphs: Iterable[str]) -> list[str]:
    """A path is never broken, so that it can be copied."""
    return [line for text in paragraphs for line in ([text] if os.sep in text else wrap([Text(text)]))]


def _menu(screen: Screen) -> list[str]:
    width = max(width_of(item.label) for item in screen.menu)
    lines = []
    for number, item in enumerate(screen.menu, 1):
        head = f"{'>' if item == screen.default_item() else ' '}{number:2}  {item.label:{width}}  "
        lines += wrap_text(head + (f"< {item.value} >" if item.value else item.detail), WIDTH, " " * len(head))
    return ["", *lines, ""]


def _pane(screen: Screen) -> list[str]:
    """The graph and the pane, or the one that the screen prefers if both would be taller than the board."""
    rows = [_painted(row) for row in screen.pane_rows()]
    graph = graph_lines(screen.graph, _KEY_WIDTH, _GRAPH_HEIGHT) if screen.graph else []
    if rows and graph and len(rows) + len(graph) > screen.board.rules.size:
        return graph if screen.prefers_graph else rows
    return [*graph, *rows]


def _painted(row: Row) -> str:
    return paint(row.text, _COLOURS.get(row.tone), bold=row.tone is not Tone.PLAIN)


def _sample(mark: Mark) -> str:
    opening, closing = mark.brackets[0], mark.brackets[1]
    return paint(opening + mark.empty.replace(".", " ") + closing, mark.colour, bold=bool(mark.colour))
