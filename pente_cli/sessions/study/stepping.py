"""The commands that move through a game."""

from collections.abc import Callable

from pente_cli.i18n import _
from pente_cli.sessions.playback import BACK, FORWARD
from pente_cli.sessions.session import Command
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.wording.rounds import UNDO
from pente_core import Point


def commands(cursor: Cursor, way_on: Callable[[], Point | None]) -> list[Command]:
    """At the end of the line, `next` plays the move that `way_on` gives, if any."""

    def step_on() -> None:
        if cursor.node is cursor.line[-1] and (move := way_on()):
            cursor.go_to(cursor.node.add(move))
        else:
            cursor.go(cursor.number + 1)

    def go(text: str) -> str | None:
        last = len(cursor.line) - 1
        if text not in map(str, range(last + 1)):
            return _("Give a move's number from 0 to {last}.").format(last=last)
        cursor.go(int(text))
        return None

    def go_on_main_line(text: str) -> str | None:
        cursor.leave_side_line()
        return go(text) if text else None

    return [
        Command((*BACK, *UNDO), None, lambda: cursor.go(cursor.number - 1)),
        Command(FORWARD, None, step_on),
        Command(("start", "inicio"), None, lambda: cursor.go(0)),
        Command(("end", "fim"), None, lambda: cursor.go(len(cursor.line))),
        Command(("go", "ir"), None, go, takes_text=True),
        Command(("main", "principal"), None, go_on_main_line, takes_text=True),
        Command(("up", "acima"), None, lambda: cursor.switch(-1)),
        Command(("down", "abaixo"), None, lambda: cursor.switch(1)),
    ]
