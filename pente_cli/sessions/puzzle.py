"""The screens and commands of puzzles."""

import threading
from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.solving import SKIP, SolvingSession
from pente_cli.wording import rounds as words
from pente_cli.wording.puzzles import deeds, plan
from pente_cli.wording.rules import capture_goal
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board
from pente_core.study import Idea
from pente_core.study.puzzles import Course, Puzzle

_SOLUTION = (N_("solution"), "solucao", *words.RESIGN)


class PuzzleSession(SolvingSession):
    """`pente puzzle`. It sets `first`, and then what `find_next` gives, until that is None.

    `command` is what the player types to go on another day.
    """

    def __init__(
        self,
        course: Course,
        look: Look,
        first: Puzzle,
        find_next: Callable[[threading.Event], Puzzle | None],
        *,
        idea: Idea | None = None,
        greeting: str = "",
        command: str = "pente puzzle",
    ) -> None:
        self._course, self._find_next, self._idea, self._command = course, find_next, idea, command
        self._is_looking = self._has_run_out = self._has_named_idea = False
        super().__init__(look, course.attempt(first))
        self._news, self._solved = [greeting], self._count_solved()

    def turn(self) -> Turn:
        if self._has_run_out:
            return Turn.OVER
        return Turn.WORK if self._is_looking else super().turn()

    def prompt(self) -> str:
        return _("Press Enter for the next puzzle") if self._attempt.is_over else super().prompt()

    def commands(self) -> Sequence[Command]:
        return [
            Command(words.HINT, N_("name the idea, and the second time the move"), self._hint),
            Command(_SOLUTION, N_("give up, and see the answer"), self._solve),
            Command(SKIP, N_("go on to another puzzle"), self._skip),
            Command((*words.UNDO, *words.THREATS), None, lambda: _("In a puzzle, type hint, solution or skip.")),
        ]

    def buttons(self) -> Sequence[Command]:
        return () if self._attempt.is_over else [command for command in self.commands() if command.summary]

    def work_notice(self) -> str:
        return _("Looking through your games...") if self._is_looking else super().work_notice()

    def guide(self) -> Sequence[str]:
        if self._attempt.puzzle.answers:
            task = _("The AI threatens a forced win. A few moves hold, or only one, and all the others lose by force.")
        else:
            task = _("You can force a win within the number of moves shown. Any move that keeps such a win is right.")
        grades = _("Solving with no help and no wrong move brings harder puzzles, and failing brings easier ones.")
        return [*words.rules(self._look, self._attempt.board.rules), "", f"{task} {grades}"]

    def farewell(self) -> Sequence[str]:
        if not self._course.is_saving:
            return [_("Your progress was not saved.")]
        return [_("Your progress is saved. '{command}' goes on from here.").format(command=self._command)]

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

    def _on_solved(self, before: Board) -> Sequence[Text | str]:
        self._solved, outcome = self._count_solved(), self._attempt.board.outcome
        if outcome:
            solved = _("Solved, with five in a row!") if outcome.line else _("Solved, with {goal}!")
            return [Text(solved.format(goal=capture_goal(before.rules)), Tone.GOOD), self._plan()]
        solved = _("Solved: {move} holds!").format(move=self._attempt.board.moves[-1])
        return [Text(solved, Tone.GOOD), *self._about_defence(before)]

    def _go_on(self, cancel: threading.Event) -> None:
        if not self._is_looking:
            self._skip()
        elif puzzle := self._find_next(cancel):
            self._begin(self._course.attempt(puzzle))
            self._is_looking = self._has_named_idea = False
            self._solved = self._count_solved()
        else:
            self._has_run_out = True
            self._news = [_("No more of your missed wins are due. Those that you did not solve will come back.")]

    def _count_solved(self) -> int:
        wins = self._course.totals()
        if self._attempt.puzzle.number is None:
            return wins.missed_wins_solved
        return wins.solved + self._course.totals(defend=True).solved

    def _plan(self) -> str:
        return plan(self._attempt.puzzle, self._idea)

    def _about_defence(self, before: Board) -> list[str]:
        puzzle, move = self._attempt.puzzle, self._attempt.board.moves[-1]
        sentences = [deeds(puzzle, before, move, 1)]
        if puzzle.length > 1:
            sentences.append(_("The threat was {line}.").format(line=" ".join(map(str, puzzle.line))))
        if others := [answer for answer in puzzle.answers if answer != move]:
            also = ngettext("{moves} holds too.", "{moves} hold too.", len(others))
            sentences.append(also.format(moves=words.listing(others)))
        return [" ".join(filter(None, sentences)), self._plan()]

    def _hint(self) -> None:
        if self._has_named_idea:
            self._show_the_move()
        else:
            self._attempt.hint()  # Naming the idea counts as help.
            self._news, self._has_named_idea = [self._plan(), _("Type hint again for the move.")], True

    def _solve(self) -> Session | None:
        start = self.screen()._replace(news=[_("The solution:")])
        line, self._marks = self._attempt.solve(), {}
        if self._attempt.puzzle.answers:
            self._news = [_("The move is {move}.").format(move=line[0]), *self._about_defence(start.board)]
        else:
            self._news = [_("The win: {line}.").format(line=" ".join(map(str, line))), self._plan()]
        return Playback(played_out(start, line, self._look)[:-1], None) if self._look.is_terminal else None

    def _skip(self) -> None:
        self._attempt.skip()
        self._is_looking = True
