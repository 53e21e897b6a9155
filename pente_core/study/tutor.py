"""The coach's words for puzzles and lessons: the idea behind one, what a right move does, and why a wrong one fails."""

from collections.abc import Sequence

from pente_core.language import N_, translator
from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study.coach import Coach
from pente_core.study.ideas import Finding, Idea, Pattern, findings
from pente_core.study.lessons import DEFENCES, Lesson, merits
from pente_core.study.puzzles import Attempt, Exercise, Puzzle, Verdict

# No forced win turns on the centre or a safe pair.
_WINNING_PLANS = {
    "loose_pair": N_("the win takes a pair on its way."),
    "capture_as_defence": N_("a capture breaks the AI's line while you attack."),
    "capture_backed_threat": N_("a capture takes away the stone that blocks your four."),
    "poisoned_block": N_("force a block that makes a pair, and then take it."),
    "diagonals": N_("one move makes two threats, and one is on a diagonal."),
    "two_races": N_("a threat to win by a capture is as good as a four."),
    "forks": N_("one move makes two threats at once."),
    "fours": N_("a four leaves the AI no time for anything else."),
    "threes": N_("an open three makes the AI answer."),
}
_LAST_MOVE_PLANS = {
    "fours": N_("one of your lines needs only one more stone."),
    "two_races": N_("one more capture wins."),
}
_DEFENDING_PLANS = {
    "loose_pair": N_("the AI's attack counts on taking a pair of yours."),
    "safe_pair": N_("a third stone saves a pair that the AI needs."),
    "capture_as_defence": N_("a capture tears a hole in the AI's attack."),
    "capture_backed_threat": N_("a block is no use if the AI can take it away."),
    "poisoned_block": N_("one way to block makes a pair that the AI would take."),
    "diagonals": N_("the AI plans two threats at once, and one is on a diagonal."),
    "two_races": N_("the AI is close to five pairs, so check every pair of yours."),
}
_DEFENDING = DEFENCES | {Pattern.EXTENDS_PAIR}
_BAD_BLOCKS = (Pattern.POISONED_BLOCK, Pattern.CAPTURABLE_BLOCK)


class Tutor:
    """Speaks to the solver of puzzles and lessons in `lang`, which is `en` or `pt`. Its words are plain text."""

    def __init__(self, lang: str = "en") -> None:
        self._lang, self._words = lang, translator(lang)

    def task(self, exercise: Exercise) -> str:
        """What to do in one position of a lesson."""
        return self._words.gettext(exercise.task)

    def conclusion(self, exercise: Exercise) -> str:
        """What that position has shown, once it is solved."""
        return self._words.gettext(exercise.conclusion)

    def plan(self, puzzle: Puzzle, idea: Idea | str | None = None) -> str:
        """The idea of a puzzle, with no word of where to play. Of several, `idea` is the one to name."""
        board, plans = puzzle.board(), _DEFENDING_PLANS if puzzle.answers else _WINNING_PLANS
        topics = [each.value for each in sorted(puzzle.ideas, key=lambda each: idea not in (each, each.value))]
        if puzzle.length == 1 and not puzzle.answers:
            plans, topics = _LAST_MOVE_PLANS, []
        # A missed win may have only plain threats, or none at first.
        topics = topics or [merit.pattern.topic for merit in _telling_merits(board, puzzle.line[0])]
        topic = next((topic for topic in topics if topic in plans), None)
        if topic is None:
            return self._words.gettext("The win starts with a quiet move, which prepares several threats.")
        return f"{Coach(self._lang).topic(topic, board.rules)[0]}: {self._words.gettext(plans[topic])}"

    def merits(self, puzzle: Puzzle, board: Board, move: Point, most: int = 1) -> str:
        """What a right move achieves, in at `most` so many sentences. Against a threat the defence comes first."""
        found, is_defence = _telling_merits(board, move), bool(puzzle.answers and puzzle.length)
        if is_defence:
            found.sort(key=lambda merit: merit.pattern not in _DEFENDING)
        sentences = [Coach(self._lang, board.turn).explain(merit) for merit in found]
        if is_defence and move in puzzle.line and not any(merit.pattern in _DEFENDING for merit in found):
            sentences.insert(0, self._words.gettext("{move} fills a point that the AI's win needs.").format(move=move))
        return " ".join(sentences[:most])

    def defence(self, puzzle: Puzzle, move: Point) -> str:
        """Why one of a defence's `answers` holds, what the threat was, and which other moves hold."""
        sentences = [self.merits(puzzle, puzzle.board(), move)]
        if puzzle.length > 1:
            sentences.append(self._words.gettext("The threat was {line}.").format(line=" ".join(map(str, puzzle.line))))
        if others := [str(answer) for answer in puzzle.answers if answer != move]:
            also = self._words.ngettext("{moves} holds too.", "{moves} hold too.", len(others))
            sentences.append(also.format(moves=f" {self._words.gettext('and')} ".join(others)))
        return " ".join(filter(None, sentences))

    def refusal(self, attempt: Attempt, move: Point, verdict: Verdict) -> str:
        """The first words about a move that the attempt did not accept."""
        words, puzzle = self._words, attempt.puzzle
        if verdict.slower_win:
            text = words.gettext("{move} also wins, in {count} moves, but there is a quicker way.")
        elif not puzzle.answers:
            text = words.ngettext(
                "{move} does not win at once.", "{move} does not win in {count} moves.", attempt.moves_left
            )
        else:
            text = words.gettext("{move} does not hold.") if puzzle.length else words.gettext("{move} is not the move.")
        return text.format(move=move, count=verdict.slower_win or attempt.moves_left)

    def punishment(self, board: Board, move: Point, line: Sequence[Point]) -> str:
        """What a verdict's `line` does to a wrong move: it takes a bad block, or else its first move says why."""
        if not line:
            return ""
        reasons: list[Finding | Lesson] = [
            *(each for each in findings(board, move) if each.pattern in _BAD_BLOCKS and each.points[0] in line[::2]),
            *(Lesson("reply", merit) for merit in _telling_merits(board_after(board, move), line[0])),
        ]
        reply = self._words.gettext("AI plays {move}.").format(move=line[0])
        why = Coach(self._lang, board.turn).explain(reasons[0]) if reasons else reply
        return " ".join([why, self._words.gettext("The AI now has a forced win.")]) if len(line) > 1 else why


def _telling_merits(board: Board, move: Point) -> list[Finding]:
    """A two is never why a move wins or holds, and a central place matters only for the first stone of each side."""
    unfit = ("twos",) if sum(1 for _stone in board) < len(Player) else ("twos", "centre")
    return [merit for merit in merits(board, move) if merit.pattern.topic not in unfit]
