"""The screens and commands of practice: a kept game, a try from the study board, or another try at a lost game."""

import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from pente_cli.home import open_save, unfinished_game
from pente_cli.i18n import N_, _, ngettext, sentence
from pente_cli.render import Look, Mark, Text, Tone
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Playback, Session, Turn, played_out
from pente_cli.sessions.streak import confirmed, rating_figure
from pente_cli.sessions.study.game import SAVE, Saver
from pente_cli.wording import rounds as words
from pente_cli.wording.coach import coach, marks_of, threat_lines, threat_marks
from pente_cli.wording.rules import opening_text, rule_names
from pente_core import Board, Opponent, PenteError, Player, Point
from pente_core.game import Practice, Rating, SavedPractice
from pente_core.study import Moment, hint, judge_retry, threats, turning_point

_CHOICES = {
    "black": ((N_("black"), "preto", "pretas", "x"), N_("take the first player's stones")),
    "white": ((N_("white"), "branco", "brancas", "o"), N_("take the second player's stones")),
    "more": ((N_("more"), "mais"), N_("place two more stones, and let the AI choose")),
}
_RETRY_TONES = {"best": Tone.GOOD, "good": Tone.GOOD, "better": Tone.STRONG, "same": Tone.BAD, "bad": Tone.BAD}


def retry_session(board: Board, moment: Moment | None, opponent: Opponent | None, look: Look) -> Session:
    """Practice from `board`, which stood before `moment`. With no moment there is nothing to judge."""
    played = moment and _("Here you played {move}.").format(move=moment.played.move)
    greeting = played or _("This is how that game stood near its end.")
    return PracticeSession(Practice(board, opponent, board.turn), look, greeting, retried=moment)


class PracticeSession(Session):
    """A game with help. A `SavedPractice` is saved after each step, and can be looked back on at its end.

    `greeting` is shown until the first move. If it `is_auto`, each new game is at the even level. The coach judges
    each move that is played in place of the `retried` one. `on_step` gets the board after each change.
    """

    is_closable = True

    def __init__(
        self,
        game: Practice,
        look: Look,
        greeting: str = "",
        *,
        is_auto: bool = False,
        seed: int | None = None,
        retried: Moment | None = None,
        on_step: Callable[[Board], object] | None = None,
    ) -> None:
        self._game, self._look, self._retried, self._on_step = game, look, retried, on_step
        self._is_auto, self._seed = is_auto, seed
        self._kept = game if isinstance(game, SavedPractice) else None
        self._start, self._has_moved = game.board.moves, False
        # What the coach is busy with, as its notice and the work.
        self._job: tuple[str, Callable[[threading.Event], Session | None]] | None = None
        self._new_rating: Rating | None = None
        self._saver: Saver | None = None
        if self._kept and self._kept.is_saved:
            greeting = _("Welcome back. Your practice game goes on where you left it. Type new to start again.")
        elif self._kept and unfinished_game():
            greeting += "\n" + _("Your first move ends your unfinished game, which is then kept for review.")
        self._show(
            greeting.strip() or words.goal(game.board, look), "" if self._start else opening_text(game.board.rules)
        )

    @property
    def _you(self) -> Player | None:
        """The side that is called "you". Two people are called by their stones, as are sides not yet chosen."""
        game = self._game
        return game.colour if game.opponent and not (game.stones_to_place or game.choices) else None

    def turn(self) -> Turn:
        return Turn.WORK if self._job or self._game.awaits_reply else Turn.PLAYER

    def screen(self) -> Screen:
        game, board = self._game, self._game.board.copy()
        title = _("Practice   Level {level}").format(level=game.level) if game.level else _("Practice   Two players")
        news = [words.last_turn(board, self._you, self._look) if self._has_moved else "", *self._notes]
        title = "   ".join([title, *rule_names(board.rules)])
        screen = Screen(title, board, self._you, news, self._marks, self._legend)
        if self._retried and board.moves == self._start and not self._marks:
            marks, legend = {self._retried.played.move: Mark.PLAYED}, {Mark.PLAYED: _("your move in the game")}
            return screen._replace(marks=marks, legend=legend).with_news(_("Find a better move."))
        return self._ending(screen) if game.over else screen

    def prompt(self) -> str:
        game, stone = self._game, self._look.name(self._game.board.turn)
        if game.over and self._look.has_mouse:
            return _("What next")
        if game.over:
            return _("Type review, retry, save, undo, new or quit") if self._kept else _("Type undo, new or quit")
        if left := game.stones_to_place:
            text = ngettext("Place {count} more stone, now {stone}", "Place {count} more stones, now {stone}", left)
            return text.format(count=left, stone=stone)
        if names := [_(_CHOICES[name][0][0]) for name in game.choices]:
            return _("Choose {choices}").format(choices=words.listing(names, _("or")))
        return words.move_prompt(self._you, self._look) if self._you else _("{stone} to move").format(stone=stone)

    def commands(self) -> Sequence[Command]:
        during = [
            Command(words.HINT, N_("suggest a move, and say why"), self._hint),
            Command((N_("show"), "mostrar"), N_("play out the hinted win") if self._win else None, self._play_out),
            Command(words.THREATS, N_("mark the captures, threes and fours of both sides"), self._threats),
            Command(words.RESIGN, N_("give the game up") if self._kept else None, self._resign),
        ]
        after = [
            Command(words.REVIEW, N_("go through the game with the coach"), self._review),
            Command(words.RETRY, N_("try again where it went wrong"), self._retry),
        ]
        offered, refused = (after, during) if self._game.over else (during, after)
        refusal = (
            _("The game is over. Type undo, new or quit.")
            if self._game.over
            else _("That comes once the game is over.")
        )
        return [
            *(Command(*_CHOICES[name], functools.partial(self._choose, name)) for name in self._game.choices),
            *offered,
            *(Command(command.names, None, lambda: refusal) for command in refused),
            Command(SAVE, N_("write the game to a file: save FILE") if self._game.over else None, self._write, True),
            Command(words.UNDO, N_("take back your last turn"), self._undo),
            Command(words.NEW, N_("start again"), self._restart),
        ]

    def buttons(self) -> Sequence[Command]:
        return [command for command in self.commands() if command.summary]

    def keys(self) -> Mapping[str, str]:
        return {"enter": words.REVIEW[0]} if self._game.over else {}

    def play(self, move: Point) -> None:
        is_retry = self._game.board.moves == self._start
        self._game.play(move)
        self._has_moved = True
        self._show()
        self._save()
        if is_retry and self._retried:
            self._job = _("Looking at your move..."), functools.partial(self._judge, self._retried)

    def proceed(self, cancel: threading.Event) -> Session | None:
        if self._job:
            opened, self._job = self._job[1](cancel), None
            return opened
        game, name, count = self._game, self._look.name, len(self._game.board.moves)
        self._has_moved = game.reply(cancel=cancel) is not None
        if game.choices:
            text = _("The AI places {points}. {stone} moves next.")
            self._notes.append(text.format(points=words.listing(game.board.moves[count:]), stone=name(game.board.turn)))
        elif not self._has_moved:
            text = _("The AI takes {theirs}, so you play {yours}.")
            self._show(text.format(theirs=name(game.colour.other), yours=name(game.colour)))
        self._save()
        return None

    def work_notice(self) -> str:
        return self._job[0] if self._job else super().work_notice()

    def guide(self) -> Sequence[str]:
        text = _("This game never changes your streak or your stats, and it is not saved.")
        if self._on_step:
            text = _("These moves go onto the study board, and never change your stats.")
        elif self._kept and self._kept.can_be_rated:
            text = _("Practice is saved apart. It is rated unless you use hint, threats or undo.")
        elif self._kept:
            text = _("Practice is saved apart from the streak. This game is not rated.")
        return [*words.rules(self._look, self._game.board.rules), "", text]

    def farewell(self) -> Sequence[str]:
        if not (self._kept and self._kept.is_saved):
            return [_("Practice is over. Your streak is as it was.")]
        if self._game.over:
            return [_("'pente analyze --practice' reviews this game.")]
        return [_("Your game is saved. '{command}' resumes it.").format(command="pente practice")]

    def _show(self, *notes: Text | str) -> None:
        self._notes, self._marks, self._legend = list(notes), dict[Point, Mark](), dict[Mark, str]()
        self._win: tuple[Point, ...] = ()

    def _ending(self, screen: Screen) -> Screen:
        game, kept, rating = self._game, self._kept, self._new_rating
        if game.result != "resigned":
            verdict = words.verdict(game.board, self._you, self._look)
        elif self._you:
            verdict = Text(_("You resigned the game."), Tone.BAD)
        else:
            verdict = Text(_("{stone} resigned the game.").format(stone=self._look.name(game.colour)), Tone.STRONG)
        if kept and kept.is_helped and kept.opponent and not kept.is_conceded:
            screen = screen.with_news(_("A game with hint, threats or undo is not rated."))
        return screen._replace(headline=verdict, figures=[rating_figure(rating, rating.change)] if rating else ())

    def _save(self, *, is_helped: bool = False) -> None:
        """Keep the game as it stands, and say what that did to the rating."""
        self._saver = None
        if self._on_step:
            self._on_step(self._game.board)
        if not self._kept:
            return
        if is_helped:
            self._kept.is_helped = True
        try:
            self._new_rating = rating = self._kept.save()
        except PenteError as error:
            if sentence(error) not in self._notes:
                self._notes.append(sentence(error))
            return
        if rating and not self._game.over:
            text = _("A game that was already lost counts as a loss. Your rating is now {value:.0f}.")
            self._notes.append(Text(text.format(value=rating.value), Tone.BAD))

    def _judge(self, retried: Moment, cancel: threading.Event) -> None:
        verdict, tried = judge_retry(retried, self._game.board, cancel=cancel)
        text, tone = coach(retried.player).retry(verdict, tried, retried), _RETRY_TONES[verdict]
        self._show(Text(text, tone), "" if tone is Tone.GOOD else _("Type undo to try again."))

    def _choose(self, choice: str) -> None:
        self._game.choose(choice)
        self._has_moved = False
        self._show("" if choice == "more" else _("You have {stone}.").format(stone=self._look.name(self._game.colour)))
        self._save()

    def _hint(self) -> str | None:
        board = self._game.board
        if self._game.stones_to_place or self._game.choices:
            return _("Hints start once the colours are chosen. A good opening leaves neither colour ahead.")
        advice = hint(board)
        self._show(_("Hint: {advice}").format(advice=coach(board.turn).explain(advice)))
        self._marks, self._legend = marks_of(advice), {Mark.CHANCE: _("the hint"), Mark.FOCUS: _("the stones named")}
        if self._look.is_terminal and (advice.choice.win_in or 0) > 1:
            self._notes.append(_("Type show to see it played out."))
            self._win = advice.choice.line
        self._save(is_helped=True)
        return None

    def _play_out(self) -> Session | str:
        if not self._win:
            return _("There is nothing to show. It plays out a win of several moves, once a hint has found one.")
        start = self.screen()._replace(news=[Text(_("The forced win:"), Tone.GOOD)])
        return Playback(played_out(start, self._win, self._look), _("Press Enter to go back"))

    def _threats(self) -> None:
        found, side, you = threats(self._game.board, closed_threes=True), self._game.board.turn, self._you
        names = {you: _("You"), you.other: _("AI")} if you else {each: self._look.label(each) for each in Player}
        self._show(*threat_lines(found, side, names.__getitem__))
        self._marks = threat_marks(found, side)
        self._legend = {
            Mark.FOCUS: _("stones in a threat"),
            Mark.CHANCE: _("a chance for {stone}").format(stone=self._look.name(side)),
            Mark.DANGER: _("a danger to {stone}").format(stone=self._look.name(side)),
        }
        self._save(is_helped=True)

    def _resign(self) -> Session | None:
        def resign() -> None:
            self._game.resign()
            self._has_moved = False
            self._show()
            self._save()

        return confirmed(self, self._look, _("Resign this game?"), resign)

    def _undo(self) -> str | None:
        moves, was_over = self._game.board.moves, self._game.over
        if not self._game.undo():
            return _("There is no move of yours to take back.")
        self._has_moved, gone = False, moves[len(self._game.board.moves) :]
        self._show(_("Took back {moves}.").format(moves=words.listing(gone)) if gone else "")
        if was_over and self._kept:
            self._notes.append(_("That game stays as it ended. Your next move starts another from here."))
        self._save()
        return None

    def _restart(self) -> None:
        game, is_left = self._game, self._kept and self._kept.is_saved and not self._game.over
        game.restart()
        self._has_moved = False
        self._show(_("Back at the start."))
        self._save()
        if is_left:
            self._notes.append(_("The game that you left is kept for review."))
        if self._is_auto:
            game.opponent = Opponent(open_save().rating().even_level(game.colour, game.board.rules), self._seed)

    def _review(self) -> Session:
        from pente_cli.sessions.review import Review  # Not before, so practice starts without it.

        return Review(self._game.record(), self._look, level=self._game.level, colour=self._game.colour)

    def _retry(self) -> None:
        def find(cancel: threading.Event) -> Session:
            # Between two people, it is the loser who tries again.
            player = game.colour.other if game.result == "won" and not game.opponent else game.colour
            board, moment = turning_point(game.record(), player, cancel=cancel)
            return retry_session(board, moment, game.opponent, self._look)

        game = self._game
        self._job = _("Looking for where it went wrong..."), find

    def _write(self, text: str) -> Session | str:
        self._saver = self._saver or Saver(self._game.record(), Path("practice.pgn"))
        return self._saver.save(text, self.screen())
