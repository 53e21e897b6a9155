"""One screen of a game, laid out to fit 80×24."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import click

from pente_cli.render import Mark, beside, render_board
from pente_core import Board, Point

# The last column stays empty, because some terminals wrap a full line.
WIDTH = 79
HEIGHT = 24


class Screen(NamedTuple):
    """`status` holds the score and the capture counters. `news` holds paragraphs, which get wrapped.

    `marks` defaults to the last move, recent captures and the winning line. `key` explains the symbols.
    """

    status: Sequence[str]
    board: Board
    news: Sequence[str] = ()
    marks: Mapping[Point, Mark] | None = None
    key: Sequence[str] = ()


def lay_out(screen: Screen) -> list[str]:
    """The lines above the prompt. Text moves beside a board that leaves no room for it below."""
    board, news = render_board(screen.board, screen.marks), wrap(screen.news)
    if len(screen.status) + len(board) + len(news) + 2 < HEIGHT:
        return [*screen.status, "", *beside(board, ["", *screen.key]), "", *news]
    room = WIDTH - len(click.unstyle(beside(board, ["."])[0])) + 1
    text = [*wrap(screen.status, room), "", *wrap(screen.news, room)]
    key = ["", *wrap(screen.key, room)]
    return beside(board, [*text, *key] if len(text) + len(key) <= len(board) else text)


def wrap(paragraphs: Iterable[str], width: int = WIDTH) -> list[str]:
    """Lines of at most this width. A paragraph that has to be broken loses its colour."""
    lines: list[str] = []
    for paragraph in paragraphs:
        plain = click.unstyle(paragraph)
        lines += [paragraph] if len(plain) <= width else click.wrap_text(plain, width).splitlines()
    return lines
