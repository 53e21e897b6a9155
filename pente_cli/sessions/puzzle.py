"""The screens and commands of puzzles, and what the lessons share with them."""

import abc
import datetime
import functools
import threading
from collections.abc import Sequence

from pente_cli.i18n import N_, _, language, ngettext
from pente_cli.render import Look, Mark, Text, Tone
from pente_cli.sessions.screen import Item, Screen
from pente_cli.sessions.session import Command, Playback, Session, Turn, played_out
from pente_cli.wording import rounds as words
from pente_cli.wording.rules import capture_goal
from pente_core import Board, Point
from pente_core.study import Tutor
from pente_core.study.puzzles import Attempt, Course, Puzzle

SKIP = (N_("skip"), "pular", "next", "proximo")
# A longer line is named and not played out, since nobody would follow it.
_LONGEST_SHOWN = 13
_KINDS = {
    "mixed": (N_("Wins and defences"), N_("Two wins and then a defence, at your grade")),
    "defend": (N_("Defences"), N_("Find the move that holds")),
    "daily": (N_("Today's puzzle"), N_("The same for everybody")),
    "mine": (N_("Your missed wins"), N_("From your own games")),
}


class SolvingSession(Session):
    """One attempt after another: a move is judged, and a wrong one is shown being punished.

    A subclass gives the words, what follows a finished attempt, and a menu to show while it `_is_choosing`.
    """

    _unjudged: Point | None

    def __init__(self, look: Look, attempt: Attempt) -> None:
        self._look, self._tutor = look, Tutor(language())
        self._begin(attempt)

    def turn(self) -> Turn:
        if self._is_choosing:
            return Turn.MENU
        if self._unjudged:
            return Turn.WORK
        return Turn.BREAK if self._attempt.is_over else Turn.PLAYER

    def screen(self) -> Screen:
        if self._is_choosing:
            return self._menu()
        screen = Screen(self._title(), self._attempt.board.copy(), self._you)
        if self._unjudged:
            screen.board.push(self._unjudged)
            return screen
        news = [*self._news, self._task() if self.turn() is Turn.PLAYER else ""]
        legend = {Mark.CHANCE: _("play here"), Mark.FOCUS: _("look here")}
        return screen._replace(headline=self._headline, news=news, marks=self._marks, legend=legend)

    def prompt(self) -> str:
        if self._is_choosing:
            return words.menu_prompt(self._look)
        return _("Press Enter to go on") if self._attempt.is_over else words.move_prompt(self._you, self._look)

    def play(self, move: Point) -> None:
        self._attempt.board.copy().push(move)  # An illegal move is refused here, and is no wrong answer.
        self._unjudged = move

    def proceed(self, cancel: threading.Event) -> Session | None:
        return self._judge(self._unjudged) if self._unjudged else self._go_on(cancel)

    @abc.abstractmethod
    def _title(self) -> str: ...

    @abc.abstractmethod
    def _task(self) -> str: ...

    @abc.abstractmethod
    def _menu(self) -> Screen: ...

    @abc.abstractmethod
    def _on_solved(self, before: Board) -> tuple[str, list[str]]:
        """The headline and the news after the last move, which was played from `before`."""

    @abc.abstractmethod
    def _go_on(self, cancel: threading.Event) -> None: ...

    def _begin(self, attempt: Attempt) -> None:
        self._attempt, self._you, self._is_choosing = attempt, attempt.board.turn, False
        self._unjudged, self._headline, self._marks = None, Text(""), dict[Point, Mark]()
        self._news: Sequence[Text | str] = []

    def _choose(self) -> None:
        self._is_choosing, self._headline = True, Text("")

    def _show_the_move(self) -> None:
        attempt, move = self._attempt, self._attempt.hint()
        why = self._tutor.merits(attempt.puzzle, attempt.board, move, 2)
        self._news = [why or _("The move is {move}.").format(move=move)]
        self._marks |= {move: Mark.CHANCE}

    def _judge(self, move: Point) -> Session | None:
        attempt, before = self._attempt, self._attempt.board
        verdict = attempt.play(move)
        self._unjudged, self._news = None, []
        if verdict.slower_win:
            self._news = [Text(self._tutor.refusal(attempt, move, verdict), Tone.STRONG)]
        elif not verdict.keeps_win:
            return self._punishment(move, Text(self._tutor.refusal(attempt, move, verdict), Tone.BAD), verdict.answer)
        elif attempt.is_over:
            headline, self._news = self._on_solved(before)
            self._headline, self._marks = Text(headline, Tone.GOOD), {}
        else:
            right = Text(_("{move} is right.").format(move=move), Tone.GOOD)
            self._news, self._marks = [right, words.last_turn(attempt.board, self._you, self._look)], {}
        return None

    def _punishment(self, move: Point, refusal: Text, line: Sequence[Point]) -> Session:
        board = self._attempt.board.copy()
        for each in (move, *line[:1]):
            board.push(each)
        screens = [
            Screen(self._title(), board, self._you, [refusal, self._tutor.punishment(self._attempt.board, move, line)])
        ]
        if self._look.is_terminal and len(line) <= _LONGEST_SHOWN:
            screens += played_out(screens[0], line[1:], self._look)
        if screens[-1].board.outcome:
            screens[-1] = screens[-1].with_news(_("The AI wins."))
        return Playback(screens, _("Press Enter to try again"), words.RETRY)


class PuzzleSession(SolvingSession):
    """`pente puzzle`. It sets `first`, and then puzzles of one of the `_KINDS`, with the `idea` if one is given."""

    def __init__(self, course: Course, look: Look, first: Puzzle, kind: str = "mixed", idea: str | None = None) -> None:
        self._course, self._kind, self._idea = course, kind, idea
        super().__init__(look, course.attempt(first))
        self._greet()

    def turn(self) -> Turn:
        return Turn.WORK if self._is_looking else super().turn()

    def commands(self) -> Sequence[Command]:
        if self._is_choosing:
            return [Command((kind,), None, functools.partial(self._look_for, kind)) for kind in _KINDS]
        kinds = Command((N_("kinds"), "tipos"), N_("choose defences, today's puzzle or your missed wins"), self._choose)
        if self._attempt.is_over:
            return [kinds]
        return [
            Command(words.HINT, N_("name the idea, and the second time the move"), self._hint),
            Command((N_("solution"), "solucao", *words.RESIGN), N_("give up, and see the answer"), self._solve),
            Command(SKIP, N_("go on to another puzzle"), self._skip),
            kinds,
            Command((*words.UNDO, *words.THREATS), None, lambda: _("In a puzzle, type hint, solution or skip.")),
        ]

    def work_notice(self) -> str:
        return _("Looking through your games...") if self._is_looking else super().work_notice()

    def guide(self) -> Sequence[str]:
        if self._attempt.puzzle.answers:
            task = _("The AI threatens a forced win. A few moves hold, or only one, and all the others lose by force.")
        else:
            task = _("You can force a win within the number of moves shown. Any move that keeps such a win is right.")
        grades = _("Only a first try counts: solving with no help brings harder puzzles, and failing easier ones.")
        return [*words.rules(self._look, self._attempt.board.rules), "", f"{task} {grades}"]

    def farewell(self) -> Sequence[str]:
        if not self._course.is_saving:
            return [_("Your progress was not saved.")]
        command = "pente puzzle" if self._kind == "mixed" else f"pente puzzle --{self._kind}"
        return [_("Your progress is saved. '{command}' goes on from here.").format(command=command)]

    def _title(self) -> str:
        puzzle = self._attempt.puzzle
        if puzzle.round:
            title = _("Missed in round {number}   Solved {solved}")
        elif puzzle.practice_game:
            title = _("Missed in practice game {number}   Solved {solved}")
        elif puzzle.answers:
            title = _("Defence {number}   Grade {grade}/{top}   Solved {solved}")
        else:
            title = _("Puzzle {number}   Grade {grade}/{top}   Solved {solved}")
        number = puzzle.round or puzzle.practice_game or puzzle.number
        return title.format(number=number, grade=puzzle.grade, top=puzzle.TOP_GRADE, solved=self._solved)

    def _task(self) -> str:
        if self._attempt.puzzle.answers:
            count = self._attempt.puzzle.length
            task = ngettext(
                "You are {stone}. The AI threatens to win at once. Find a move that holds.",
                "You are {stone}. The AI threatens to win in {count} moves. Find a move that holds.",
                count,
            )
        else:
            count = self._attempt.moves_left
            task = ngettext("Win with this move.", "You are {stone}. Win in {count} moves.", count)
        return task.format(count=count, stone=self._look.name(self._you))

    def _menu(self) -> Screen:
        menu = [Item(_(label), _(detail), kind, kind == self._kind) for kind, (label, detail) in _KINDS.items()]
        return Screen(_("Puzzles"), self._attempt.board, None, menu=menu)

    def _on_solved(self, before: Board) -> tuple[str, list[str]]:
        board, grade = self._attempt.board, self._grade
        self._count()
        news = [_("You move up to grade {grade}.").format(grade=self._grade) if self._grade > grade else ""]
        if board.outcome:
            solved = _("Solved, with five in a row!") if board.outcome.line else _("Solved, with {goal}!")
            return solved.format(goal=capture_goal(board.rules)), [self._plan(), *news]
        defence = self._tutor.defence(self._attempt.puzzle, board.moves[-1])
        return _("Solved: {move} holds!").format(move=board.moves[-1]), [defence, self._plan(), *news]

    def _go_on(self, cancel: threading.Event) -> None:
        if not self._is_looking:
            self._look_for(self._kind)
            return
        puzzle = find_puzzle(self._course, self._kind, self._idea, cancel)
        self._begin(self._course.attempt(puzzle or self._course.next(defend=None)))
        self._greet()
        if puzzle is None:
            self._kind = "mixed"
            self._news = [_("No more of your missed wins are due. Those that you did not solve will come back.")]

    def _greet(self) -> None:
        self._is_looking = self._has_named_idea = False
        self._count()
        if self._kind == "daily":
            self._kind, self._news = "mixed", [_("The puzzle of the day, {date}.").format(date=datetime.date.today())]

    def _count(self) -> None:
        wins, defences = self._course.totals(), self._course.totals(defend=True)
        self._grade = wins.grade
        self._solved = wins.solved + defences.solved if self._attempt.puzzle.number else wins.missed_wins_solved

    def _look_for(self, kind: str) -> None:
        if kind != self._kind:
            self._idea = None
        self._kind, self._is_looking, self._is_choosing = kind, True, False

    def _plan(self) -> str:
        return self._tutor.plan(self._attempt.puzzle, self._idea)

    def _hint(self) -> None:
        if self._has_named_idea:
            self._show_the_move()
        else:
            self._attempt.hint()  # Naming the idea counts as help.
            self._news, self._has_named_idea = [self._plan(), _("Type hint again for the move.")], True

    def _solve(self) -> Session | None:
        start, puzzle = self.screen()._replace(news=[_("The solution:")]), self._attempt.puzzle
        line, self._marks = self._attempt.solve(), {}
        if puzzle.answers:
            self._news = [
                _("The move is {move}.").format(move=line[0]),
                self._tutor.defence(puzzle, line[0]),
                self._plan(),
            ]
        else:
            self._news = [_("The win: {line}.").format(line=" ".join(map(str, line))), self._plan()]
        return Playback(played_out(start, line, self._look)[:-1], None) if self._look.is_terminal else None

    def _skip(self) -> None:
        self._attempt.skip()
        self._look_for(self._kind)


def find_puzzle(course: Course, kind: str, idea: str | None, cancel: threading.Event | None = None) -> Puzzle | None:
    """The next puzzle of a kind. Only the player's missed wins can run out."""
    if kind == "mine":
        return course.missed_win(cancel=cancel)
    return course.daily() if kind == "daily" else course.next(idea, defend=kind == "defend" or None)
