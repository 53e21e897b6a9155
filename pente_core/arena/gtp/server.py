"""The engine's end of the Go Text Protocol: lines in, replies out."""

from collections.abc import Iterator
from typing import IO

from pente_core.arena.checks import move_limits
from pente_core.arena.gtp.commands import GtpError, Session
from pente_core.arena.gtp.text import LONGEST_LINE, clean, is_cut_short
from pente_core.arena.gtp.watching import is_interrupt_next
from pente_core.arena.seats import Chooser
from pente_core.engine import Engine
from pente_core.rules import Board, Rules


def serve_gtp(
    commands: IO[bytes],
    replies: IO[bytes],
    *,
    player: Engine | Chooser | None = None,
    rules: Rules | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    graphics: IO[str] | None = None,
) -> None:
    """Answer GTP commands until `quit` or the end of the input.

    `player` is an `Engine` (by default a new one), which searches within the limits and the clock,
    or anything with `choose(board)`, such as an `Opponent`. `graphics` gets the drawings that GoGui reads
    from standard error during a search.
    """
    limits = move_limits(seconds, nodes, depth)
    session = Session(
        Engine() if player is None else player,
        Board(rules=rules),
        limits,
        lambda: is_interrupt_next(commands),
        graphics,
    )
    for words, is_whole in _command_lines(commands):
        identifier = words.pop(0) if words and words[0].isdigit() else ""
        try:
            if not is_whole:
                raise GtpError("line too long")
            reply = f"={identifier} {session.run(words)}"
        except GtpError as error:
            reply = f"?{identifier} {error}"
        replies.write(f"{reply}\n\n".encode())
        replies.flush()
        if session.has_quit:
            return


def _command_lines(stream: IO[bytes]) -> Iterator[tuple[list[str], bool]]:
    """The words of each command, and whether they all fitted within the limit."""
    while line := stream.readline(LONGEST_LINE):
        text, comment_sign, _ = clean(line).partition("#")
        words = text.lower().split()
        if is_cut_short(line) and not comment_sign:
            yield words[:-1], False
        elif words:
            yield words, True
        while is_cut_short(line):
            line = stream.readline(LONGEST_LINE)
