"""The streak game's screens and commands. The coach is loaded only after a loss, so the game starts without it."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pente_cli.home import open_save
from pente_cli.i18n import N_, _, ngettext, sentence
from pente_cli.render import Look, Mark, Text, Tone
from pente_cli.sessions.screen import Figure, Ladder, Screen
from pente_cli.sessions.session import Command, Question, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.rules import opening_text, rule_names
from pente_core import Board, Player, Point
from pente_core.game import Rating, SavedStreak, StaleError

if TYPE_CHECKING:
    from pente_core.study import Moment

_YOU = Player.BLACK


def rating_figure(rating: Rating, change: int) -> Figure:
    value = f"{rating.value:.0f}" if rating.games else "-"
    return Figure(_("Rating"), value, f"{change:+}" if change else "", Tone.GOOD if change > 0 else Tone.BAD)


def run_figures(run: SavedStreak, rating: Rating, change: int) -> list[Figure]:
    return [Figure(_("Streak"), str(run.wins)), Figure(_("Best"), str(run.best)), rating_figure(rating, change)]


def confirmed(session: Session, look: Look, question: str, action: Callable[[], None]) -> Session | None:
    """Ask a person first. A script on a pipe cannot answer."""
    if look.is_terminal:
        return Question(session.screen(), question, action)
    action()
    return None


class StreakSession(Session):
    """`pente play`. A player who `is_new` is offered the lessons, until their first move."""

    def __init__(self, run: SavedStreak, look: Look, *, is_new: bool = False) -> None:
        self._run, self._look, self._offers_lessons = run, look, is_new
        # The level of a won or drawn round, while its final board is still in view.
        self._finished_level: int | None = None
        self._figures: list[Figure] = []
        self._turning_point: tuple[Board, Moment | None] | None = None
        self._earlier_runs: list[str] = []
        self._notice = _("Welcome back. Your run goes on where you left it.") if run.is_resumed else ""
        if is_new:
            self._notice = _("New to Pente? Type learn, or run 'pente learn'. It takes two minutes.")

    def turn(self) -> Turn:
        if self._run.over:
            if self._turning_point is None:
                return Turn.WORK
            return Turn.CHOICE if self._look.is_terminal else Turn.OVER
        if self._finished_level:
            return Turn.PAUSE
        return Turn.PLAYER if self._run.board.turn is _YOU else Turn.WORK

    def screen(self) -> Screen:
        if self._run.over or self._finished_level:
            return self._ending()
        run, board = self._run, self._run.board
        title = _("Streak {wins}   Best {best}   Level {level}").format(wins=run.wins, best=run.best, level=run.level)
        title = "   ".join([title, *rule_names(board.rules)])
        if board.moves:
            news = [words.last_turn(board, _YOU, self._look)]
        else:
            again = _("A new round, against level {level}.").format(level=run.level)
            news = [again if run.wins else words.goal(board, self._look), opening_text(board.rules)]
        return Screen(
            title, board, _YOU, [self._notice, *news], ladder=Ladder(run.wins, run.best_before, run.TOP_LEVEL)
        )

    def prompt(self) -> str:
        if self._run.over:
            return _("What next")
        return _("Press Enter for the next round") if self._finished_level else words.move_prompt(_YOU, self._look)

    def commands(self) -> Sequence[Command]:
        no_help = _("The streak has no hints. Try them in 'pente practice'.")
        return [
            Command(words.RESIGN, N_("give up the round, which ends the run"), self._resign),
            Command(words.LEARN, N_("play through the rules") if self._offers_lessons else None, self._learn),
            Command(words.UNDO, None, lambda: _("The streak has no undo. Try it in 'pente practice'.")),
            Command((*words.HINT, *words.THREATS), None, lambda: no_help),
        ]

    def buttons(self) -> Sequence[Command]:
        if not self._run.over:
            return () if self._finished_level else [command for command in self.commands() if command.summary]
        if self._turning_point is None:
            return ()  # What is offered depends on where the run was lost.
        new = Command(words.NEW, N_("start a new run"), self._new_run)
        retry = Command(words.RETRY, N_("try that move again"), self._retry)
        review = Command(words.REVIEW, N_("see where it was lost"), self._review)
        if not self._moment:
            return [new, review] if self._run.board.moves else [new]
        lesson = Command(words.LEARN, N_("take the lesson on this"), self._learn)
        return [retry, review, new, lesson] if self._moment.lesson else [retry, review, new]

    def play(self, move: Point) -> None:
        self._step(lambda: self._run.play(move))

    def proceed(self, cancel: threading.Event) -> None:
        if self._run.over:
            from pente_core.records import Record
            from pente_core.study import turning_point

            self._turning_point = turning_point(Record(self._run.board, result="0-1"), cancel=cancel)
        elif self._finished_level:
            self._finished_level = None
        else:
            notice = self._notice
            self._step(lambda: self._run.reply(cancel=cancel))
            self._notice = self._notice or notice

    def work_notice(self) -> str:
        return _("Looking for where it was lost...") if self._run.over else super().work_notice()

    def guide(self) -> Sequence[str]:
        streak = _(
            "You are {stone} and move first. Each round that you win adds one to your streak and brings a fresh board "
            "and a sharper AI. One loss ends the run, and a full board is played again. There is no undo and no "
            "hint. Every move is saved, so you can quit and come back."
        )
        return [*words.rules(self._look, self._run.board.rules), "", streak.format(stone=self._look.name(_YOU))]

    def farewell(self) -> Sequence[str]:
        if not self._run.is_saving:
            last = [_("This game was not saved.")]
        elif self._run.over:
            last = [_("'pente analyze' reviews this round.")] if self._run.board.moves else []
        else:
            command = "pente play --tournament" if self._run.board.rules.tournament else "pente play"
            last = [_("Your game is saved. '{command}' resumes it.").format(command=command)]
        return [*self._earlier_runs, *last]

    @property
    def _moment(self) -> "Moment | None":
        return self._turning_point[1] if self._turning_point else None

    def _step(self, action: Callable[[], object]) -> None:
        run, level = self._run, self._run.level
        try:
            action()
        except StaleError as error:
            self._notice = sentence(error)
            return
        self._notice, self._offers_lessons = "", False
        if run.over:
            before, now = run.run_ratings()
            self._figures = run_figures(run, now, round(now.value) - round(before.value) if before.games else 0)
        elif run.result:
            rating = open_save().rating()
            self._finished_level, self._figures = level, run_figures(run, rating, rating.change)

    def _ending(self) -> Screen:
        """The final board of a round, with what it did to the run."""
        run, look, board = self._run, self._look, self._run.last_board or self._run.board
        news = [
            words.last_turn(board, _YOU, look) if board.outcome else "",
            words.verdict(board, _YOU, look, is_round=True).words,
        ]
        title = _("The streak   Level {level}").format(level=self._finished_level or run.level)
        screen = Screen(title, board, _YOU, news, figures=self._figures)
        return self._end_of_run(screen) if run.over else self._end_of_round(screen)

    def _end_of_round(self, screen: Screen) -> Screen:
        run = self._run
        if run.result == "drawn":
            screen = screen.with_news(_("It is played again, and your streak stays as it is."))
            return screen._replace(headline=Text(_("A draw"), Tone.STRONG))
        news = (
            _("The AI stays at full strength.") if run.wins >= run.TOP_LEVEL else _("The AI goes up to level {level}.")
        )
        if run.is_first_top_win and not run.board.rules.tournament:
            news = _("You beat the top level! For a fairer fight, try the tournament streak on the home screen.")
        headline = Text(_("Level {level} is beaten!").format(level=self._finished_level), Tone.GOOD)
        if run.wins > run.best_before:
            headline = Text(_("New record: {count}!").format(count=run.wins), Tone.RECORD)
        ladder = Ladder(run.wins, run.best_before, run.TOP_LEVEL)
        return screen._replace(headline=headline, ladder=ladder).with_news(news.format(level=run.level))

    def _end_of_run(self, screen: Screen) -> Screen:
        wins = self._run.wins
        text = ngettext("The run ends with {count} round won.", "The run ends with {count} rounds won.", wins)
        if is_record := wins > self._run.best_before:
            text = ngettext("A record run: {count} round won!", "A record run: {count} rounds won!", wins)
        headline = Text(
            text.format(count=wins) if wins else _("The run is over."), Tone.RECORD if is_record else Tone.STRONG
        )
        if moment := self._moment:
            from pente_cli.wording.coach import coach

            move = moment.played.move
            where = _("It slipped away at {move}, on move {number}.").format(move=move, number=moment.number)
            screen = screen.with_news(Text(f"{where} {coach(_YOU).reason(moment)}", Tone.STRONG))
            if screen.board[move] is _YOU:
                screen = screen._replace(marks={move: Mark.FOCUS}, legend={Mark.FOCUS: _("where it slipped away")})
        return screen._replace(headline=headline).with_news(*(() if self._look.is_terminal else self.farewell()))

    def _resign(self) -> Session | None:
        question = _("Resign this round? That ends your run.")
        return confirmed(self, self._look, question, lambda: self._step(self._run.resign))

    def _learn(self) -> Session:
        from pente_cli.sessions.learn import LearnSession
        from pente_core.study.puzzles import Tutorial

        self._notice, self._offers_lessons = "", False
        lesson = self._moment.lesson if self._moment else None
        return LearnSession(self._look, Tutorial.lesson_on(lesson.finding.pattern.plain.topic) if lesson else None)

    def _new_run(self) -> None:
        if wins := self._run.wins:
            ended = ngettext("An earlier run ended with {count} win.", "An earlier run ended with {count} wins.", wins)
            self._earlier_runs.append(ended.format(count=wins))
        self._run.new_run()
        self._turning_point = None

    def _review(self) -> Session:
        from pente_cli.sessions.review import Review
        from pente_core.records import Record

        return Review(Record(self._run.board, result="0-1"), self._look, level=self._run.level, colour=_YOU)

    def _retry(self) -> Session:
        from pente_cli.sessions.practice import retry_session
        from pente_core import Opponent

        assert self._turning_point
        return retry_session(*self._turning_point, Opponent(self._run.level), self._look)
