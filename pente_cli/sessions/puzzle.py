"""The screens and commands of puzzles."""

from collections.abc import Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.render import Mark, paint, recent_marks
from pente_cli.sessions.screen import Screen
from pente_cli.terminal.loop import Command, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.remarks import describe
from pente_cli.wording.topics import PLANS, topic_name
from pente_core import Board, Player, Point
from pente_core.study import Idea
from pente_core.study.lessons import merits
from pente_core.study.puzzles.attempt import Attempt
from pente_core.study.puzzles.collection import TOP_GRADE, Puzzle, shipped_puzzles
from pente_core.study.puzzles.judge import Verdict
from pente_core.study.puzzles.progress import ProgressStore

_YOU = Player.BLACK
_SOLUTION = (N_("solution"), "solucao", *words.RESIGN)
_SKIP = (N_("skip"), "pular", "next", "proximo")


class PuzzleSession:
    """`pente puzzle` as a session of the game loop. It sets `first`, if given, and then others with the `idea`."""

    _unjudged: Point | None
    # A wrong move with its refutation, until the player tries again.
    _refuted: Board | None
    _has_hinted: bool
    _news: list[str]
    _marks: dict[Point, Mark]

    def __init__(self, store: ProgressStore, idea: Idea | None = None, first: Puzzle | None = None) -> None:
        self._store, self._idea = store, idea
        self._puzzles = [puzzle for puzzle in shipped_puzzles() if idea is None or idea in puzzle.ideas]
        self._begin(first or store.read().next_of(self._puzzles))

    def commands(self) -> Sequence[Command]:
        return [
            Command(words.HINT, N_("name the idea, and the second time the move"), self._hint),
            Command(_SOLUTION, N_("give up, and see the win"), self._solve),
            Command(_SKIP, N_("go on to another puzzle"), self._skip),
            Command((*words.UNDO, *words.THREATS), None, lambda: _("In a puzzle, type hint, solution or skip.")),
        ]

    def turn(self) -> Turn:
        if self._unjudged:
            return Turn.AI
        if self._refuted:
            return Turn.PAUSE
        return Turn.BREAK if self._attempt.board.outcome else Turn.PLAYER

    def screen(self) -> Screen:
        puzzle, board = self._attempt.puzzle, self._refuted or self._attempt.board.copy()
        if self._unjudged:
            board.push(self._unjudged)
        title = _("Puzzle {number}   Grade {grade}/{top}   Solved {solved}").format(
            number=shipped_puzzles().index(puzzle) + 1, grade=puzzle.grade, top=TOP_GRADE, solved=self._solved
        )
        key = [*words.key(_YOU), "", _("Commands: hint, solution,"), _("skip, help, quit")]
        status = [paint(title, bold=True), words.counters(board, _YOU)]
        news = [] if self._unjudged else [*self._news, self._goal() if self.turn() is Turn.PLAYER else ""]
        return Screen(status, board, list(filter(None, news)), recent_marks(board) | self._marks, key)

    def prompt(self) -> str:
        if self._refuted:
            return _("Press Enter to try again")
        return _("Press Enter for the next puzzle") if self._attempt.board.outcome else words.move_prompt(_YOU)

    def play(self, move: Point) -> None:
        self._attempt.board.copy().push(move)
        self._unjudged, self._marks = move, {}

    def proceed(self) -> None:
        if self._unjudged:
            self._judge(self._unjudged)
        elif self._refuted:
            self._refuted, self._news = None, []
        else:
            self._skip()

    def guide(self) -> Sequence[str]:
        puzzles = _(
            "You are X, and can force a win within the number of moves shown. Any move that keeps such a win is "
            "right. Solving with no help and no wrong move brings harder puzzles, and failing brings easier ones."
        )
        return [*words.rules(), "", puzzles]

    def farewell(self) -> str:
        if not self._store.is_saving:
            return _("Your progress was not saved.")
        return _("Your progress is saved. 'pente puzzle' goes on from here.")

    def _begin(self, puzzle: Puzzle) -> None:
        self._attempt = Attempt(puzzle, self._store.record)
        self._solved = len(self._store.read().solved)
        self._unjudged, self._refuted, self._news, self._marks = None, None, [], {}
        self._has_hinted = False

    def _goal(self) -> str:
        count = self._attempt.moves_left
        return ngettext("Win with this move.", "You are X. Win in {count} moves.", count).format(count=count)

    def _judge(self, move: Point) -> None:
        count = self._attempt.moves_left
        verdict, after = self._attempt.play(move)
        self._unjudged = None
        if not verdict.keeps_win:
            self._refuted, self._news = after, [_refutation(move, count, verdict, after)]
        elif after.outcome:
            self._solved = len(self._store.read().solved)
            solved = _("Solved, with five in a row!") if after.outcome.line else _("Solved, with the fifth pair!")
            self._news = [paint(solved, "green", bold=True), self._ideas()]
        else:
            self._news = [" ".join([_("{move} is right.").format(move=move), words.last_turn(after, _YOU)])]

    def _ideas(self) -> str:
        ideas = self._attempt.puzzle.ideas
        idea = self._idea if self._idea in ideas else ideas[0]
        return f"{topic_name(idea.value)}: {_(PLANS[idea])}"

    def _hint(self) -> None:
        is_first, self._has_hinted = not self._has_hinted, True
        move = self._attempt.hint()
        if is_first:
            self._news = [self._ideas(), _("Type hint again for the move.")]
        else:
            self._news, self._marks = [_what_it_does(self._attempt.board, move)], {move: Mark.CHANCE}

    def _solve(self) -> None:
        line = " ".join(map(str, self._attempt.solve()))
        self._news, self._marks = [_("The win: {line}.").format(line=line), self._ideas()], {}

    def _skip(self) -> None:
        self._attempt.settle("skipped")
        self._begin(self._store.read().next_of(self._puzzles))


def _what_it_does(board: Board, move: Point) -> str:
    """A winning move often does two things, such as a capture that also makes a four."""
    return " ".join(map(describe, merits(board, move)[:2])) or _("The move is {move}.").format(move=move)


def _refutation(move: Point, count: int, verdict: Verdict, after: Board) -> str:
    wrong = ngettext("{move} does not win at once.", "{move} lets the win in {count} slip.", count)
    sentences = [wrong.format(move=move, count=count)]
    if verdict.reply:
        before = after.copy()
        before.pop()
        sentences.append(_("AI plays {move}.").format(move=verdict.reply))
        sentences += [describe(found) for found in merits(before, verdict.reply)[:1]]
    if verdict.defender_wins_in and not after.outcome:
        sentences.append(_("The AI now has a forced win."))
    return " ".join(sentences)
