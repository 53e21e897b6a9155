"""The screens and commands of puzzles."""

import threading
from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.render import Mark
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.remarks import describe
from pente_cli.wording.text import Look, Text, Tone
from pente_cli.wording.topics import PLANS, topic_name
from pente_core import Board, Player, Point, Rules
from pente_core.study import Idea, merits
from pente_core.study.puzzles import Course, Puzzle, Verdict

_YOU = Player.BLACK
_SOLUTION = (N_("solution"), "solucao", *words.RESIGN)
_SKIP = (N_("skip"), "pular", "next", "proximo")


class PuzzleSession(Session):
    """`pente puzzle`. It sets `first`, and then what `find_next` gives, until that is None."""

    _unjudged: Point | None
    _hints_given: int
    _news: list[Text | str]
    _marks: dict[Point, Mark]

    def __init__(
        self,
        course: Course,
        look: Look,
        first: Puzzle,
        find_next: Callable[[threading.Event], Puzzle | None],
        *,
        idea: Idea | None = None,
        greeting: str = "",
    ) -> None:
        self._course, self._look, self._find_next, self._idea = course, look, find_next, idea
        self._is_looking = self._has_run_out = False
        self._begin(first)
        self._news = [greeting]

    def turn(self) -> Turn:
        if self._has_run_out:
            return Turn.OVER
        if self._unjudged or self._is_looking:
            return Turn.WORK
        return Turn.BREAK if self._attempt.board.outcome else Turn.PLAYER

    def screen(self) -> Screen:
        board = self._attempt.board.copy()
        if self._unjudged:
            board.push(self._unjudged)
        news = [] if self._unjudged else [*self._news, self._goal() if self.turn() is Turn.PLAYER else ""]
        return Screen(
            self._title(), board, _YOU, news, self._marks, {Mark.CHANCE: _("the hint")} if self._marks else {}
        )

    def prompt(self) -> str:
        is_done = self._attempt.board.outcome
        return _("Press Enter for the next puzzle") if is_done else words.move_prompt(_YOU, self._look)

    def commands(self) -> Sequence[Command]:
        return [
            Command(words.HINT, N_("name the idea, and the second time the move"), self._hint),
            Command(_SOLUTION, N_("give up, and see the win"), self._solve),
            Command(_SKIP, N_("go on to another puzzle"), self._skip),
            Command((*words.UNDO, *words.THREATS), None, lambda: _("In a puzzle, type hint, solution or skip.")),
        ]

    def buttons(self) -> Sequence[Command]:
        return () if self._attempt.board.outcome else [command for command in self.commands() if command.summary]

    def play(self, move: Point) -> None:
        self._attempt.board.copy().push(move)
        self._unjudged, self._marks = move, {}

    def proceed(self, cancel: threading.Event) -> Session | None:
        if self._unjudged:
            return self._judge(self._unjudged)
        if not self._is_looking:
            self._skip()
        elif puzzle := self._find_next(cancel):
            self._begin(puzzle)
        else:
            self._has_run_out = True
            self._news = [_("No more of your missed wins are due. Those that you did not solve will come back.")]
        return None

    def work_notice(self) -> str:
        return _("Looking through your rounds...") if self._is_looking else super().work_notice()

    def guide(self) -> Sequence[str]:
        puzzles = _(
            "You are {stone}, and can force a win within the number of moves shown. Any move that keeps such a win is "
            "right. Solving with no help and no wrong move brings harder puzzles, and failing brings easier ones."
        )
        return [*words.rules(self._look, Rules()), "", puzzles.format(stone=self._look.name(_YOU))]

    def farewell(self) -> Sequence[str]:
        if not self._course.is_saving:
            return [_("Your progress was not saved.")]
        command = "pente puzzle --mine" if self._attempt.puzzle.round else "pente puzzle"
        return [_("Your progress is saved. '{command}' goes on from here.").format(command=command)]

    def _begin(self, puzzle: Puzzle) -> None:
        self._attempt, self._totals = self._course.attempt(puzzle), self._course.totals()
        self._unjudged, self._news, self._marks = None, [], {}
        self._hints_given, self._is_looking = 0, False

    def _title(self) -> str:
        puzzle, totals = self._attempt.puzzle, self._totals
        if puzzle.round:
            title = _("Missed in round {round}   Solved {solved}")
            return title.format(round=puzzle.round, solved=totals.missed_wins_solved)
        return _("Puzzle {number}   Grade {grade}/{top}   Solved {solved}").format(
            number=puzzle.number, grade=puzzle.grade, top=puzzle.TOP_GRADE, solved=totals.solved
        )

    def _goal(self) -> str:
        count = self._attempt.moves_left
        goal = ngettext("Win with this move.", "You are {stone}. Win in {count} moves.", count)
        return goal.format(count=count, stone=self._look.name(_YOU))

    def _judge(self, move: Point) -> Session | None:
        count, before = self._attempt.moves_left, self._attempt.board.copy()
        verdict = self._attempt.play(move)
        self._unjudged, self._news, after = None, [], self._attempt.board
        if not verdict.keeps_win:
            return self._refutation(before, move, count, verdict)
        if after.outcome:
            self._totals = self._course.totals()
            solved = _("Solved, with five in a row!") if after.outcome.line else _("Solved, with the fifth pair!")
            self._news = [Text(solved, Tone.GOOD), self._ideas()]
        else:
            self._news = [" ".join([_("{move} is right.").format(move=move), words.last_turn(after, _YOU, self._look)])]
        return None

    def _refutation(self, before: Board, move: Point, count: int, verdict: Verdict) -> Session:
        wrong = ngettext("{move} does not win at once.", "{move} lets the win in {count} slip.", count)
        sentences, after = [wrong.format(move=move, count=count)], before.copy()
        after.push(move)
        for reply in verdict.answer[:1]:
            sentences += [_("AI plays {move}.").format(move=reply), *_deeds(after, reply)[:1]]
            after.push(reply)
        if len(verdict.answer) > 1:
            sentences.append(_("The AI now has a forced win."))
        refuted = Screen(self._title(), after, _YOU, [" ".join(sentences)])
        rest = played_out(refuted, verdict.answer[1:], self._look) if self._look.is_terminal else []
        return Playback([refuted, *rest], _("Press Enter to try again"))

    def _ideas(self) -> str:
        ideas = self._attempt.puzzle.ideas
        idea = self._idea if self._idea in ideas else next(iter(ideas), None)
        return f"{topic_name(idea.value, Rules())}: {_(PLANS[idea])}" if idea else ""

    def _hint(self) -> None:
        self._hints_given += 1
        move = self._attempt.hint()
        if self._hints_given == 1 and self._ideas():
            self._news = [self._ideas(), _("Type hint again for the move.")]
        else:
            self._news, self._marks = [_what_it_does(self._attempt.board, move)], {move: Mark.CHANCE}

    def _solve(self) -> Session | None:
        start = self.screen()._replace(news=[_("The solution:")])
        line = self._attempt.solve()
        self._news, self._marks = [_("The win: {line}.").format(line=" ".join(map(str, line))), self._ideas()], {}
        return Playback(played_out(start, line, self._look)[:-1], None) if self._look.is_terminal else None

    def _skip(self) -> None:
        self._attempt.skip()
        self._is_looking = True


def _deeds(board: Board, move: Point) -> list[str]:
    """A two or a central place is never why a move wins or holds."""
    return [
        describe(merit, board.rules) for merit in merits(board, move) if merit.pattern.topic not in ("twos", "centre")
    ]


def _what_it_does(board: Board, move: Point) -> str:
    """A winning move often does two things, such as a capture that also makes a four."""
    return " ".join(_deeds(board, move)[:2]) or _("The move is {move}.").format(move=move)
