"""The screens and commands of practice."""

import functools
import threading
from collections.abc import Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.render import Mark
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.coach import hint_marks, hint_text
from pente_cli.wording.rules import opening_text, rule_names
from pente_cli.wording.text import Look, Text, Tone
from pente_cli.wording.threats import threat_lines, threat_marks
from pente_core import IllegalMoveError, Player, Point
from pente_core.game import Practice
from pente_core.study import hint, threats

_CHOICES = {
    "black": ((N_("black"), "preto", "pretas", "x"), N_("take the first player's stones")),
    "white": ((N_("white"), "branco", "brancas", "o"), N_("take the second player's stones")),
    "more": ((N_("more"), "mais"), N_("place two more stones, and let the AI choose")),
}


class PracticeSession(Session):
    """A game with help. `greeting` is shown until the first move. One that `can_close` returns to another session."""

    def __init__(self, game: Practice, look: Look, greeting: str = "", *, can_close: bool = False) -> None:
        self._game, self._look, self._can_close = game, look, can_close
        self._has_moved = self._is_closed = False
        self._show(
            [greeting or words.goal(game.board, look), "" if game.board.moves else opening_text(game.board.rules)]
        )

    @property
    def _you(self) -> Player | None:
        """The side that is called "you". Two people are called by their stones, as are sides not yet chosen."""
        game = self._game
        return game.colour if game.opponent and not (game.stones_to_place or game.choices) else None

    def turn(self) -> Turn:
        if self._is_closed:
            return Turn.OVER
        return Turn.WORK if self._game.awaits_reply else Turn.PLAYER

    def screen(self) -> Screen:
        board, opponent = self._game.board.copy(), self._game.opponent
        title = _("Practice   Level {level}").format(level=opponent.level) if opponent else _("Practice   Two players")
        title = "   ".join([title, *rule_names(board.rules)])
        last_turn = words.last_turn(board, self._you, self._look) if self._has_moved else ""
        news = [last_turn, words.verdict(board, self._you, self._look) if board.outcome else "", *self._notes]
        return Screen(title, board, self._you, news, self._marks, self._legend)

    def prompt(self) -> str:
        board = self._game.board
        if board.outcome:
            return _("Type undo, new or quit")
        if left := self._game.stones_to_place:
            text = ngettext("Place {count} more stone, now {stone}", "Place {count} more stones, now {stone}", left)
            return text.format(count=left, stone=self._look.name(board.turn))
        if self._game.choices:
            return self._choice_text()
        if self._you:
            return words.move_prompt(self._you, self._look)
        return _("{stone} to move").format(stone=self._look.name(board.turn))

    def commands(self) -> Sequence[Command]:
        aids = [
            Command(words.HINT, N_("suggest a move, and say why"), self._hint),
            Command(
                (N_("show"), "mostrar"), N_("play out the hinted win") if self._winning_line else None, self._play_out
            ),
            Command(words.THREATS, N_("mark the captures, threes and fours of both sides"), self._threats),
        ]
        if self._game.board.outcome:
            aids = [aid._replace(summary=None) for aid in aids]
        commands = [
            *(Command(*_CHOICES[name], functools.partial(self._choose, name)) for name in self._game.choices),
            *aids,
            Command(words.UNDO, N_("take back your last turn"), self._undo),
            Command(words.NEW, N_("start again"), self._restart),
            Command(words.RESIGN, None, lambda: _("Practice has nothing to lose. Type undo, new or quit.")),
        ]
        if self._can_close:
            commands.append(Command((N_("close"), "fechar", "done"), N_("go back to where you were"), self._close))
        return commands

    def buttons(self) -> Sequence[Command]:
        return [command for command in self.commands() if command.summary]

    def play(self, move: Point) -> None:
        if self._game.choices:
            raise IllegalMoveError(_("choose your colour first: type black or white"))
        self._game.board.push(move)
        self._has_moved = True
        self._show([])
        self.on_change()

    def proceed(self, cancel: threading.Event) -> Session | None:
        game, count = self._game, len(self._game.board.moves)
        self._has_moved = game.reply(cancel=cancel) is not None
        if game.choices:
            placed = words.listing(game.board.moves[count:])
            text = _("The AI places {points}. {stone} moves next.")
            self._show([*self._notes, text.format(points=placed, stone=self._look.name(game.board.turn))])
        elif not self._has_moved:
            text = _("The AI takes {theirs}, so you play {yours}.")
            self._show([text.format(theirs=self._look.name(game.colour.other), yours=self._look.name(game.colour))])
        self.on_change()
        return None

    def on_change(self) -> None:
        """A move or a choice has been made or taken back."""

    def on_help(self) -> None:
        """The player has been given a hint, or shown the threats."""

    def on_restart(self) -> None:
        """The game is back at its start."""

    def guide(self) -> Sequence[str]:
        practice = _("This game never changes your streak or your stats, and it is not saved.")
        return [*words.rules(self._look, self._game.board.rules), "", practice]

    def farewell(self) -> Sequence[str]:
        return [_("Practice is over. Your streak is as it was.")]

    def _show(
        self, notes: list[str], marks: dict[Point, Mark] | None = None, legend: dict[Mark, str] | None = None
    ) -> None:
        self._notes, self._marks, self._legend = notes, marks or {}, legend or {}
        self._winning_line: tuple[Point, ...] = ()

    def _choice_text(self) -> str:
        names = [_(_CHOICES[name][0][0]) for name in self._game.choices]
        return _("Choose {choices}").format(choices=words.listing(names, _("or")))

    def _choose(self, choice: str) -> None:
        self._game.choose(choice)
        self._has_moved = False
        self._show(
            [] if choice == "more" else [_("You have {stone}.").format(stone=self._look.name(self._game.colour))]
        )
        self.on_change()

    def _hint(self) -> str | None:
        if self._game.board.outcome:
            return _("The game is over. Type undo, new or quit.")
        if self._game.stones_to_place or self._game.choices:
            return _("Hints start once the colours are chosen. A good opening leaves neither colour ahead.")
        advice = hint(self._game.board)
        can_show = self._look.is_terminal and (advice.choice.win_in or 0) > 1
        marks = hint_marks(advice)
        enemy = _("The AI") if self._you else _("Your opponent")
        notes = [hint_text(advice, self._game.board.rules, enemy)]
        if can_show:
            notes.append(_("Type show to see it played out."))
        self._show(notes, marks, {Mark.CHANCE: _("the hint"), Mark.FOCUS: _("the stones named")})
        self._winning_line = advice.choice.line if can_show else ()
        self.on_help()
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
        self.on_help()

    def _name(self, player: Player) -> str:
        if self._you is None:
            return self._look.label(player)
        return _("You") if player is self._you else _("AI")

    def _undo(self) -> str | None:
        moves = self._game.board.moves
        if not self._game.undo():
            return _("There is no move of yours to take back.")
        self._has_moved, gone = False, moves[len(self._game.board.moves) :]
        self._show([_("Took back {moves}.").format(moves=words.listing(gone))] if gone else [])
        self.on_change()
        return None

    def _restart(self) -> None:
        self._game.restart()
        self._has_moved = False
        self._show([_("Back at the start.")])
        self.on_restart()
        self.on_change()

    def _close(self) -> None:
        self._is_closed = True
