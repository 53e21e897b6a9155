"""The lessons: a few positions each, with a list to choose from between them."""

import functools
import threading
from collections.abc import Callable, Sequence

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import N_, _, language
from pente_cli.render import Look, Mark, Text, Tone, marked
from pente_cli.sessions.puzzle import SKIP, SolvingSession
from pente_cli.sessions.screen import Item, Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_core import Board, Rules
from pente_core.study.puzzles import Attempt, Tutorial

_NUMBERS = range(1, len(Tutorial.TOPICS) + 1)
_RULES = 1


class LearnSession(SolvingSession):
    """`pente learn`. With no `lesson` a newcomer starts on the rules, and anybody else on the list.

    `play` opens what `start_game` gives. With None it goes back to the game that opened the lessons.
    """

    def __init__(self, look: Look, lesson: int | None = None, start_game: Callable[[], Session] | None = None) -> None:
        tutorial, first = Tutorial(home_folder(), warn_about), _RULES if lesson is None else lesson
        super().__init__(look, Attempt(tutorial.exercises(first)[0].puzzle))
        self._tutorial, self._start_game, self._is_closed = tutorial, start_game, False
        self._game: Session | None = None
        self._open(first)
        self._is_choosing = lesson is None and bool(tutorial.finished())

    def turn(self) -> Turn:
        return Turn.OVER if self._is_closed else super().turn()

    def screen(self) -> Screen:
        screen = super().screen()
        for move in self._exercises[self._step].follow_up if self.turn() is Turn.BREAK else ():
            screen.board.push(move)
        return screen

    def commands(self) -> Sequence[Command]:
        if self._is_choosing:
            return [Command((str(number),), None, functools.partial(self._open, number)) for number in _NUMBERS]
        lessons = Command((N_("lessons"), "licoes", "list", "lista"), N_("choose another lesson"), self._choose)
        if self._attempt.is_over:
            return [lessons]
        return [
            Command(words.HINT, N_("show the move"), self._show_the_move),
            Command(SKIP, N_("go on to the next position"), self._skip),
            lessons,
            Command(words.PLAY, None if self._start_game else N_("go back to your game"), self._play_the_game),
            Command((*words.UNDO, *words.THREATS, *words.RESIGN), None, lambda: _("In a lesson, type hint or skip.")),
        ]

    def buttons(self) -> Sequence[Command]:
        return [Command(words.PLAY, None, self._play_the_game)] if self._is_choosing else super().buttons()

    def guide(self) -> Sequence[str]:
        return [
            *words.rules(self._look, Rules()),
            "",
            _("A wrong move costs nothing here: you see why, and try again."),
        ]

    def farewell(self) -> Sequence[str]:
        return (
            self._game.farewell()
            if self._game
            else [_("'pente learn' has the lessons, and 'pente play' starts the game.")]
        )

    def _title(self) -> str:
        title, name = _("Lesson {number}: {name}   Step {step} of {steps}"), Tutorial.about(self._lesson, language())[0]
        return title.format(number=self._lesson, name=name, step=self._step + 1, steps=len(self._exercises))

    def _task(self) -> str:
        if self._attempt.board.moves:
            return _("Go on, and finish the win.")
        task = self._tutor.task(self._exercises[self._step])
        if self._step:
            return task
        side = _("You are {stone}.").format(stone=self._look.name(self._you))
        if self._lesson != _RULES:
            return f"{Tutorial.about(self._lesson, language())[1]}\n{side} {task}"
        how = _("Type {move}, which is marked + on the board.")
        if self._look.has_mouse:
            how = _("Click the marked point, or type {move}.")
        return f"{side} {task}\n{how.format(move=self._attempt.hint())}"

    def _menu(self) -> Screen:
        tutorial, finished, menu = self._tutorial, self._tutorial.finished(), []
        suggested = tutorial.next_lesson(after=self._lesson) or _RULES
        for number in _NUMBERS:
            name, summary = tutorial.about(number, language())
            label = _("{lesson} (done)").format(lesson=name) if number in finished else name
            menu.append(Item(label, summary, str(number), number == suggested))
        title = _("Lessons   {done} of {total} done").format(done=len(finished), total=len(_NUMBERS))
        news = [_("Choose play for a real game.") if self._headline.words else ""]
        board = tutorial.exercises(suggested)[0].puzzle.board()
        return Screen(title, board, None, news, menu=menu, headline=self._headline)

    def _on_solved(self, before: Board) -> tuple[str, list[str]]:
        if self._step + 1 == len(self._exercises) and not self._has_skipped:
            self._tutorial.finish(self._lesson)
        puzzle, move = self._attempt.puzzle, self._attempt.board.moves[-1]
        why = "" if self._lesson == _RULES else self._tutor.merits(puzzle, before, move)
        return _("Right!"), [why, self._tutor.conclusion(self._exercises[self._step])]

    def _go_on(self, cancel: threading.Event | None = None) -> None:
        if self._step + 1 < len(self._exercises):
            self._set(self._step + 1)
            return
        self._choose()
        if not self._has_skipped:
            done = (
                _("Lesson {number} is done.")
                if self._tutorial.next_lesson()
                else _("That was the last lesson. Well done!")
            )
            done = _("Now you know all the rules!") if self._lesson == _RULES else done.format(number=self._lesson)
            self._headline = Text(done, Tone.GOOD)

    def _open(self, lesson: int) -> None:
        self._lesson, self._exercises, self._has_skipped = lesson, self._tutorial.exercises(lesson), False
        self._set(0)

    def _set(self, step: int) -> None:
        self._begin(Attempt(self._exercises[step].puzzle))
        self._step, self._marks = step, marked(self._exercises[step].stones, Mark.FOCUS)
        # A newcomer is shown where to play, until the last step of the rules.
        if self._lesson == _RULES and step + 1 < len(self._exercises):
            self._marks[self._attempt.hint()] = Mark.CHANCE

    def _skip(self) -> None:
        self._has_skipped = True
        self._go_on()

    def _play_the_game(self) -> Session | None:
        self._game = self._start_game() if self._start_game else None
        self._is_closed = self._game is None
        return self._game
