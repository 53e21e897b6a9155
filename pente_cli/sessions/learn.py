"""The lessons: a few positions each, with a list to choose from between them."""

import functools
import threading
from collections.abc import Callable, Sequence

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import N_, _
from pente_cli.render import Mark, marked
from pente_cli.sessions.screen import Item, Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.solving import SKIP, SolvingSession
from pente_cli.wording import lessons
from pente_cli.wording import rounds as words
from pente_cli.wording.puzzles import deeds
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Rules
from pente_core.study.puzzles import Attempt, Exercise, Tutorial

_LIST = (N_("lessons"), "licoes", "list", "lista")
_NUMBERS = range(1, len(Tutorial.TOPICS) + 1)
_RULES = 1


class LearnSession(SolvingSession):
    """`pente learn`. With no `lesson` a newcomer starts on the rules, and anybody else on the list.

    `play` opens what `start_game` gives. With None it goes back to the game that opened the lessons.
    """

    def __init__(self, look: Look, lesson: int | None = None, start_game: Callable[[], Session] | None = None) -> None:
        tutorial, first = Tutorial(home_folder(), warn_about), _RULES if lesson is None else lesson
        super().__init__(look, Attempt(tutorial.exercises(first)[0].puzzle))
        self._tutorial, self._start_game, self._finished = tutorial, start_game, set(tutorial.finished())
        self._game: Session | None = None
        self._is_closed = False
        self._open(first)
        self._is_choosing = lesson is None and bool(self._finished)

    def turn(self) -> Turn:
        if self._is_closed:
            return Turn.OVER
        return Turn.MENU if self._is_choosing else super().turn()

    def screen(self) -> Screen:
        if self._is_choosing:
            return self._list()
        screen = super().screen()
        if self._attempt.is_over:
            for move in self._exercise.follow_up:
                screen.board.push(move)
        return screen

    def prompt(self) -> str:
        if self._is_choosing:
            return _("Choose a lesson")
        return _("Press Enter to go on") if self._attempt.is_over else super().prompt()

    def commands(self) -> Sequence[Command]:
        if self._is_choosing:
            return [Command((str(number),), None, functools.partial(self._open, number)) for number in _NUMBERS]
        return [
            Command(words.HINT, N_("show the move"), self._show_the_move),
            Command(SKIP, N_("go on to the next position"), self._skip),
            Command(_LIST, N_("choose another lesson"), self._show_list),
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
        if self._game:
            return self._game.farewell()
        return [_("'pente learn' has the lessons, and 'pente play' starts the game.")]

    @property
    def _exercise(self) -> Exercise:
        return self._exercises[self._step]

    @property
    def _topic(self) -> str:
        return Tutorial.TOPICS[self._lesson - 1]

    def _title(self) -> str:
        title = _("Lesson {number}: {name}   Step {step} of {steps}")
        name = lessons.lesson_name(self._topic)
        return title.format(number=self._lesson, name=name, step=self._step + 1, steps=len(self._exercises))

    def _task(self) -> str:
        if self._attempt.board.moves:
            return _("Go on, and finish the win.")
        task = lessons.task(self._exercise.name)
        if self._step:
            return task
        side = _("You are {stone}.").format(stone=self._look.name(self._you))
        if self._lesson != _RULES:
            return f"{lessons.summary(self._topic)}\n{side} {task}"
        if self._look.has_mouse:
            how = _("Click the marked point, or type {move}.")
        else:
            how = _("Type {move}, which is marked + on the board.")
        return f"{side} {task}\n{how.format(move=self._attempt.hint())}"

    def _on_solved(self, before: Board) -> Sequence[Text | str]:
        if self._step + 1 == len(self._exercises) and not self._has_skipped:
            self._tutorial.finish(self._lesson)
            self._finished.add(self._lesson)
        conclusion = lessons.conclusion(self._exercise.name)
        if self._lesson == _RULES:
            return [Text(conclusion, Tone.GOOD)]
        right = " ".join([_("Right!"), deeds(self._attempt.puzzle, before, self._attempt.board.moves[-1], 1)]).strip()
        return [Text(right, Tone.GOOD), conclusion]

    def _go_on(self, cancel: threading.Event | None = None) -> None:
        if self._step + 1 < len(self._exercises):
            self._set(self._step + 1)
            return
        self._show_list()
        if not self._has_skipped:
            self._news = self._congratulations()

    def _open(self, lesson: int) -> None:
        self._lesson, self._exercises = lesson, self._tutorial.exercises(lesson)
        self._is_choosing = self._has_skipped = False
        self._set(0)

    def _set(self, step: int) -> None:
        self._step = step
        self._begin(Attempt(self._exercise.puzzle))
        self._marks = marked(self._exercise.stones, Mark.FOCUS)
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

    def _show_list(self) -> None:
        self._is_choosing, self._news = True, []

    def _list(self) -> Screen:
        # The lessons after the last one played come first.
        to_do = sorted(set(_NUMBERS) - self._finished, key=lambda number: (number < self._lesson, number))
        suggested, menu = next(iter(to_do), _RULES), []
        for number, topic in enumerate(Tutorial.TOPICS, 1):
            name = lessons.lesson_name(topic)
            label = _("{lesson} (done)").format(lesson=name) if number in self._finished else name
            menu.append(Item(label, lessons.summary(topic), str(number), number == suggested))
        title = _("Lessons   {done} of {total} done").format(done=len(self._finished), total=len(_NUMBERS))
        return Screen(title, self._tutorial.exercises(suggested)[0].puzzle.board(), None, self._news, menu=menu)

    def _congratulations(self) -> list[Text | str]:
        if self._lesson != _RULES and len(self._finished) < len(_NUMBERS):
            return [Text(_("Lesson {number} is done.").format(number=self._lesson), Tone.GOOD)]
        done = _("Now you know all the rules!") if self._lesson == _RULES else _("That was the last lesson. Well done!")
        return [Text(done, Tone.GOOD), _("Choose play for a real game.")]
