"""A screen as lines of text that fit 80×24."""

import os
from collections.abc import Iterable, Sequence

import click

from pente_cli.i18n import _
from pente_cli.render import STONES, Mark, beside, paint, paint_side, recent_marks, render_board
from pente_cli.sessions.screen import Screen
from pente_cli.wording import rounds as words
from pente_cli.wording.text import Look, Text, Tone

# The last column stays empty, because some terminals wrap a full line.
WIDTH = 79
HEIGHT = 24

_KEY_WIDTH = 31
_COLOURS = {Tone.GOOD: "green", Tone.BAD: "red", Tone.RECORD: "magenta"}


def status(screen: Screen, look: Look) -> list[str]:
    """The title and the capture counters."""
    counters = words.counters(screen.board, screen.you, look)
    return [paint(screen.title, bold=True), "   ".join(paint_side(text, side) for side, text in counters.items())]


def lay_out(screen: Screen, look: Look, key: Sequence[str] = ()) -> list[str]:
    """The lines above the prompt. Text moves beside a board that leaves no room for it below."""
    if screen.rows:
        return [paint(screen.title, bold=True), *(label for label, _line in screen.rows), *wrap(screen.paragraphs())]
    key = screen.pane or key
    screen = screen.with_news(" ".join(label for label, _line in screen.links))
    board = render_board(screen.board, recent_marks(screen.board) | dict(screen.marks))
    top, news = status(screen, look), wrap(screen.paragraphs())
    # A pipe has no height, and a script that studies a game should find each of the engine's lines whole.
    if len(top) + len(board) + len(news) + 2 < HEIGHT or (screen.links and not look.is_terminal):
        return [*top, "", *beside(board, ["", *key]), "", *news]
    room = WIDTH - len(click.unstyle(beside(board, ["."])[0])) + 1
    text = [*wrap(map(Text, top), room), "", *wrap(screen.paragraphs(), room)]
    key = ["", *wrap(map(Text, key), room)]
    return beside(board, [*text, *key] if screen.pane or len(text) + len(key) <= len(board) else text)


def key_to(screen: Screen, commands: Sequence[str]) -> list[str]:
    """What the symbols on the board mean, and what can be typed."""
    you = screen.you
    owners = {you: _("your stones"), you.other: _("the AI's stones")} if you else {}
    legend = words.usual_legend(recent_marks(screen.board).values()) | dict(screen.legend)
    lines = [f" {paint_side(STONES[side], side)}  {owner}" for side, owner in owners.items()]
    lines += [f"{_sample(mark)} {meaning}" for mark, meaning in legend.items()]
    if screen.ladder:
        lines += ["", words.record_to_beat(screen.ladder.wins, screen.ladder.record)]
    return [*lines, "", *wrap([Text(_("Commands: {words}").format(words=", ".join(commands)))], _KEY_WIDTH)]


def wrap(paragraphs: Iterable[Text], width: int = WIDTH) -> list[str]:
    """Painted lines of at most this width."""
    lines: list[str] = []
    for text, tone in paragraphs:
        for part in text.split("\n"):
            plain = click.unstyle(part)
            pieces = [part] if len(plain) <= width else click.wrap_text(plain, width).splitlines()
            lines += [paint(piece, _COLOURS.get(tone), bold=tone is not Tone.PLAIN) for piece in pieces]
    return lines


def last_words(paragraphs: Iterable[str]) -> list[str]:
    """A path is never broken, so that it can be copied."""
    return [line for text in paragraphs for line in ([text] if os.sep in text else wrap([Text(text)]))]


def _sample(mark: Mark) -> str:
    opening, closing = mark.brackets[0], mark.brackets[1]
    return paint(opening + mark.empty.replace(".", " ") + closing, mark.colour, bold=bool(mark.colour))
