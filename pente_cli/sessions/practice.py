"""The screens and commands of practice."""

import threading
from collections.abc import Sequence

from pente_cli.i18n import N_, _
from pente_cli.render import Mark, marked
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.coach import hint_text
from pente_cli.wording.remarks import stone_marks
from pente_cli.wording.text import Look, Text, Tone
from pente_cli.wording.threats import threat_lines, threat_marks
from pente_core import Player, Point
from pente_core.game import Practice
from pente_core.study import hint, threats


class PracticeSession(Session):
    """`pente practice`. `greeting` is shown until the first move. One that `can_close` returns to another session."""

    def __init__(self, game: Practice, look: Look, greeting: str = "", *, can_close: bool = False) -> None:
        self._game, self._look, self._can_close = game, look, can_close
        # The side that is called "you". Two people are called by their stones.
        self._you = game.colour if game.opponent else None
        self._has_moved = self._is_closed = False
        self._show([greeting or words.goal(game.board, look)])

    def turn(self) -> Turn:
        if self._is_closed:
            return Turn.OVER
        return Turn.WORK if self._game.awaits_reply else Turn.PLAYER

    def screen(self) -> Screen:
        board, opponent = self._game.board.copy(), self._game.opponent
        title = _("Practice   Level {level}").format(level=opponent.level) if opponent else _("Practice   Two players")
        last_turn = words.last_turn(board, self._you, self._look) if self._has_moved else ""
        news = [last_turn, words.verdict(board, self._you, self._look) if board.outcome else "", *self._notes]
        return Screen(title, board, self._you, news, self._marks, self._legend)

    def prompt(self) -> str:
        board = self._game.board
        if board.outcome:
            return _("Type undo, new or quit")
        if self._you:
            return words.move_prompt(self._you, self._look)
        return _("{stone} to move").format(stone=self._look.name(board.turn))

    def commands(self) -> Sequence[Command]:
        show = Command((N_("show"), "mostrar"), N_("play out the hinted win"), self._play_out)
        close = Command((N_("close"), "fechar", "done"), N_("go back to where you were"), self._close)
        return [
            Command(words.HINT, N_("suggest a move, and say why"), self._hint),
            show if self._winning_line else show._replace(summary=None),
            Command(words.THREATS, N_("mark the loose pairs, threes and fours of both sides"), self._threats),
            Command(words.UNDO, N_("take back your last turn"), self._undo),
            Command(words.NEW, N_("start again"), self._restart),
            *[close] * self._can_close,
            Command(words.RESIGN, None, lambda: _("Practice has nothing to lose. Type undo, new or quit.")),
        ]

    def buttons(self) -> Sequence[Command]:
        return [command for command in self.commands() if command.summary]

    def play(self, move: Point) -> None:
        self._game.board.push(move)
        self._has_moved = True
        self._show([])

    def proceed(self, cancel: threading.Event) -> None:
        self._game.reply(cancel=cancel)
        self._has_moved = True

    def guide(self) -> Sequence[str]:
        practice = _("Practice never changes your streak or your stats, and it is not saved.")
        return [*words.rules(self._look), "", practice]

    def farewell(self) -> Sequence[str]:
        return [_("Practice is over. Your streak is as it was.")]

    def _show(
        self, notes: list[str], marks: dict[Point, Mark] | None = None, legend: dict[Mark, str] | None = None
    ) -> None:
        self._notes, self._marks = notes, marks or {}
        self._legend = {mark: text for mark, text in (legend or {}).items() if mark in self._marks.values()}
        self._winning_line: tuple[Point, ...] = ()

    def _hint(self) -> str | None:
        if self._game.board.outcome:
            return _("The game is over. Type undo, new or quit.")
        advice = hint(self._game.board)
        can_show = self._look.is_terminal and (advice.choice.win_in or 0) > 1
        marks = marked(advice.danger.stones if advice.danger else (), Mark.FOCUS)
        marks |= (stone_marks(advice.reason) if advice.reason else {}) | {advice.choice.move: Mark.CHANCE}
        enemy = _("The AI") if self._you else self._look.name(self._game.board.turn.other)
        notes = [hint_text(advice, enemy), _("Type show to see it played out.") * can_show]
        self._show(notes, marks, {Mark.CHANCE: _("the hint"), Mark.FOCUS: _("the stones named")})
        self._winning_line = advice.choice.line if can_show else ()
        return None

    def _play_out(self) -> Session | str:
        if not self._winning_line:
            return _("There is nothing to show. It plays out a win of several moves, once a hint has found one.")
        start = self.screen()._replace(news=[Text(_("The forced win:"), Tone.GOOD)])
        return Playback(played_out(start, self._winning_line, self._look), _("Press Enter to go back"))

    def _threats(self) -> None:
        found, side = threats(self._game.board, closed_threes=True), self._game.board.turn
        legend = {
            Mark.FOCUS: _("stones in a threat"),
            Mark.CHANCE: _("a chance for {stone}").format(stone=self._look.name(side)),
            Mark.DANGER: _("a danger to {stone}").format(stone=self._look.name(side)),
        }
        self._show(threat_lines(found, side, self._name), threat_marks(found, side), legend)

    def _name(self, player: Player) -> str:
        if self._you is None:
            return self._look.name(player)
        return _("You") if player is self._you else _("AI")

    def _undo(self) -> str | None:
        moves = self._game.board.moves
        if not self._game.undo():
            return _("There is no move of yours to take back.")
        self._has_moved = False
        self._show([_("Took back {moves}.").format(moves=words.listing(moves[len(self._game.board.moves) :]))])
        return None

    def _restart(self) -> None:
        self._game.restart()
        self._has_moved = False
        self._show([_("Back at the start.")])

    def _close(self) -> None:
        self._is_closed = True
