"""A question that is answered yes or no."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording.text import Text, Tone


class Question(Session):
    """Runs `on_yes` only if the player says so. Enter means no."""

    def __init__(self, screen: Screen, question: str, on_yes: Callable[[], object]) -> None:
        self._screen, self._on_yes = screen._replace(news=[Text(question, Tone.STRONG)]), on_yes
        self._is_answered = False

    def turn(self) -> Turn:
        return Turn.OVER if self._is_answered else Turn.CHOICE

    def screen(self) -> Screen:
        return self._screen

    def prompt(self) -> str:
        return _("Yes or no")

    def buttons(self) -> Sequence[Command]:
        return [Command((N_("no"), "nao", "n"), None, self._no), Command((N_("yes"), "sim", "y", "s"), None, self._yes)]

    def _no(self) -> None:
        self._is_answered = True

    def _yes(self) -> None:
        self._is_answered = True
        self._on_yes()
