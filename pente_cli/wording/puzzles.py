"""The words for puzzles: the idea behind one, what a move does, and why a wrong move fails."""

from collections.abc import Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.wording.remarks import describe
from pente_cli.wording.topics import topic_name
from pente_core import Board, Player, Point
from pente_core.study import Finding, Idea, Pattern, findings, merits
from pente_core.study.puzzles import Puzzle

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
_DEFENDING = (
    *(Pattern.BREAKS_FOUR, Pattern.BLOCKS_FOUR, Pattern.STOPS_FIFTH_PAIR),
    *(Pattern.BREAKS_THREE, Pattern.BLOCKS_THREE, Pattern.EXTENDS_PAIR),
)
_BAD_BLOCKS = (Pattern.POISONED_BLOCK, Pattern.CAPTURABLE_BLOCK)
PUZZLE_IDEAS = [idea.value for idea in Idea if idea.value in _WINNING_PLANS | _DEFENDING_PLANS]


def plan(puzzle: Puzzle, wanted: Idea | None = None) -> str:
    """The puzzle's idea, with no word of where to play. A missed win may have only plain threats, or none at first."""
    board, plans = puzzle.board(), _DEFENDING_PLANS if puzzle.answers else _WINNING_PLANS
    topics = [idea.value for idea in sorted(puzzle.ideas, key=lambda idea: idea is not wanted)]
    if puzzle.length == 1 and not puzzle.answers:
        plans, topics = _LAST_MOVE_PLANS, []
    topics = topics or [merit.pattern.topic for merit in _telling_merits(board, puzzle.line[0])]
    topic = next((topic for topic in topics if topic in plans), None)
    if topic is None:
        return _("The win starts with a quiet move, which prepares several threats.")
    return f"{topic_name(topic, board.rules)}: {_(plans[topic])}"


def deeds(puzzle: Puzzle, board: Board, move: Point, most: int) -> str:
    """What a right move achieves. It often does two things, and against a threat the defence comes first."""
    found = _telling_merits(board, move)
    is_defence = bool(puzzle.answers and puzzle.length)
    if is_defence:
        found.sort(key=lambda merit: merit.pattern not in _DEFENDING)
    sentences = [describe(merit, board.rules) for merit in found]
    if is_defence and move in puzzle.line and not any(merit.pattern in _DEFENDING for merit in found):
        sentences.insert(0, _("{move} fills a point that the AI's win needs.").format(move=move))
    return " ".join(sentences[:most])


def punishment(board: Board, move: Point, line: Sequence[Point]) -> str:
    """What the AI's `line` does to a wrong move: it takes a bad block, or else its first move says why."""
    for fault in findings(board, move):
        if fault.pattern in _BAD_BLOCKS and fault.points[0] in line[::2]:
            return describe(fault, board.rules, _("the AI"))
    after = board.copy()
    after.push(move)
    if found := _telling_merits(after, line[0]):
        return describe(found[0], board.rules, subject=_("The AI's {move}").format(move=line[0]))
    return _("AI plays {move}.").format(move=line[0])


def failure(puzzle: Puzzle, move: Point, moves_left: int) -> str:
    """The first words about a wrong move."""
    if not puzzle.answers:
        text = ngettext("{move} does not win at once.", "{move} does not win in {count} moves.", moves_left)
    else:
        text = _("{move} does not hold.") if puzzle.length else _("{move} is not the move.")
    return text.format(move=move, count=moves_left)


def _telling_merits(board: Board, move: Point) -> list[Finding]:
    """A two is never why a move wins or holds, and a central place matters only for the first stone of each side."""
    unfit = ("twos",) if sum(1 for _stone in board) < len(Player) else ("twos", "centre")
    return [merit for merit in merits(board, move) if merit.pattern.topic not in unfit]
