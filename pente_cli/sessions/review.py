"""Review: the study board, led from one moment of a finished game to the next."""

import threading
from collections.abc import Sequence

from pente_cli.i18n import N_, _
from pente_cli.render import Look, Mark, Text, Tone
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Turn
from pente_cli.sessions.study.game import OpenGame
from pente_cli.sessions.study.panes import title_of
from pente_cli.sessions.study.session import Outcome, StudyBoard
from pente_cli.wording.coach import marks_of
from pente_cli.wording.rules import Sides
from pente_core import Player, Point
from pente_core.records import Record
from pente_core.study import Moment

_BUTTONS = ("continue", "back", "next", "show", "engine")


class Review(StudyBoard):
    """Every command of the study board works, but its lines and its buttons wait until the engine is asked for.

    `level` is the AI's, and `colour` the player's side against it.
    """

    is_closable = True

    def __init__(self, record: Record, look: Look, *, level: int | None = None, colour: Player = Player.BLACK) -> None:
        super().__init__(OpenGame(Sides(record, level, colour)), look)
        self._is_engine_on = self._is_finished = False
        # The place in `_moments` of the one that was last led to.
        self._place = -1
        self._game.go(len(self._game.line))
        self._start(self.next_moment)

    def turn(self) -> Turn:
        return Turn.OVER if self._is_finished else super().turn()

    def screen(self) -> Screen:
        screen, game, moments = super().screen(), self._game, self._moments()
        if not (moment := self._moment()):
            return screen if self._is_engine_on else screen._replace(title=title_of(game, _("Review")))
        title = _("Review   Moment {number} of {total}").format(number=moments.index(moment) + 1, total=len(moments))
        # Of the rest only the player's own notes stay, since a remark on the move before would be a second reason.
        notes = (text for text in screen.paragraphs() if text.tone is Tone.STRONG or self._pane == "threats")
        tone = Tone.GOOD if game.sides.person is moment.player.other else Tone.BAD
        return screen._replace(
            title=title,
            headline=Text(_("The turning point") if moment.deciding else "", tone),
            news=[Text(f"{game.sides.heading(moment)} {self._remark(moment).words}", Tone.STRONG), *notes],
            links=(),
            marks=screen.marks or marks_of(moment),
            legend={
                Mark.PLAYED: _("the move played"),
                Mark.BETTER: _("the better move"),
                Mark.DANGER: _("the danger"),
                Mark.FOCUS: _("the stones named"),
            },
        )

    def prompt(self) -> str:
        if self._is_engine_on:
            return super().prompt()
        return _("Press Enter to finish") if self._is_at_the_last() else _("Press Enter for the next moment")

    def keys(self) -> dict[str, str]:
        return super().keys() | ({} if self._is_engine_on else {"enter": "continue"})

    def commands(self) -> Sequence[Command]:
        return [Command((N_("continue"), "continuar"), None, self._lead_on), *super().commands()]

    def buttons(self) -> Sequence[Command]:
        return (
            super().buttons() if self._is_engine_on else [each for each in self.commands() if each.names[0] in _BUTTONS]
        )

    def play(self, move: Point) -> None:
        """A click on either marked point plays its line out."""
        moment = self._moment()
        if moment and (marked := [choice for choice in (moment.played, moment.best) if choice.move == move]):
            self._start(lambda _cancel: self._play_out(moment, *marked))
        else:
            super().play(move)

    def guide(self) -> Sequence[str]:
        intro, *commands = super().guide()
        leading = _("Enter leads to the next moment. Type engine to see the best moves and all the tools.")
        return [intro if self._is_engine_on else leading, *commands]

    def _moments(self) -> list[Moment]:
        """The turning point, and then the others in the order of play. Mere notes count only if there is no more."""
        moments = self._game.analysis.moments if self._game.analysis else ()
        shown = [each for each in moments if each.deciding or not each.is_note] or moments
        return sorted(shown, key=lambda moment: not moment.deciding)

    def _moment(self) -> Moment | None:
        """The one whose move comes next on the board."""
        moments = self._moments() if self._game.is_on_main_line and not self._is_engine_on else ()
        return next((each for each in moments if each.number == self._game.ply + 1), None)

    def _current_place(self) -> int:
        return self._moments().index(moment) if (moment := self._moment()) else self._place

    def _is_at_the_last(self) -> bool:
        return self._game.analysis is not None and self._current_place() + 1 >= len(self._moments())

    def _lead_on(self) -> None:
        self._is_finished = self._is_at_the_last()
        self._start(self.next_moment)

    def next_moment(self, cancel: threading.Event) -> str | None:
        self._game.analyse(cancel)
        if self._is_engine_on or not (moments := self._moments()):
            return super().next_moment(cancel)
        self._place = (self._current_place() + 1) % len(moments)
        self._game.go_on_main_line(moments[self._place].number - 1)
        return None

    def show(self) -> Outcome:
        moment = self._moment()
        return self._play_out(moment, moment.played, moment.best) if moment else super().show()
