"""The lessons: their positions and words, and which of them a player has finished. The player is black, and to move."""

import os
from typing import ClassVar, NamedTuple

from pente_core.errors import whole_number
from pente_core.language import N_, translator
from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study.puzzles.collection import LESSON, Puzzle, points_in
from pente_core.study.puzzles.course import add_result, open_results, read_results
from pente_core.support.database import OnTrouble


class Exercise(NamedTuple):
    """One position of a lesson, which `Attempt(puzzle)` judges. `name` is unique.

    `stones` are those that the task speaks of. `follow_up` is play after the right move that shows the point.
    `task` and `conclusion` are in English, and `Tutor` gives them in any language.
    """

    name: str
    puzzle: Puzzle
    stones: tuple[Point, ...]
    follow_up: tuple[Point, ...]
    task: str
    conclusion: str


def _exercise(
    name: str,
    black: str,
    white: str,
    *,
    task: str,
    end: str,
    pairs: tuple[int, int] = (0, 0),
    win: str = "",
    answers: str = "",
    threat: str = "",
    stake: str = "",
    stones: str = "",
    follow_up: str = "",
) -> Exercise:
    """Give black's `win`, or else its `answers` to white's winning `threat` or to a lesser move, the `stake`."""
    board = Board.from_stones(black, white, turn=Player.BLACK, captured=[2 * count for count in pairs])
    length, line, moves = (
        (len(points_in(win or threat)) + 1) // 2,
        points_in(win or threat or stake),
        points_in(answers),
    )
    captures = board_after(board, *(moves[:1] or line)).pairs(Player.BLACK) > pairs[0]
    puzzle = Puzzle(LESSON + name, board.position(), length, 1, (), captures, line, answers=moves)
    return Exercise(name, puzzle, points_in(stones), points_in(follow_up), task, end)


_MIDDLE = "G7 " + " ".join(f"{column}{row}" for column in "EFGHJ" for row in range(5, 10) if (column, row) != ("G", 7))

# The name of each lesson, and what it teaches.
_TITLES = {
    "rules": (N_("The rules"), N_("Make five in a row, or capture five pairs.")),
    "loose_pair": (
        N_("Loose pair"),
        N_("A pair is loose, or exposed, with an enemy at one end and an empty point at the other."),
    ),
    "safe_pair": (N_("Safe pair"), N_("The edge or a third stone keeps a pair from being taken on that line.")),
    "capture_as_defence": (N_("Capture as defence"), N_("A capture scores a pair, and also tears a hole in a line.")),
    "capture_backed_threat": (
        N_("Capture-backed threat"),
        N_("A threat is backed by a capture when you can take the stone that blocks it."),
    ),
    "poisoned_block": (
        N_("Poisoned block"),
        N_("A poisoned block makes a loose pair, so it swaps one problem for another."),
    ),
    "diagonals": (N_("Diagonals"), N_("Lines and pairs are missed most often on the diagonals.")),
    "centre": (N_("Centre"), N_("Stones need room for five in every direction.")),
    "two_races": (N_("Two races"), N_("Lines and pairs both count to five. Push the one that is guarded less.")),
    "lines": (N_("Threes and fours"), N_("The coach's names for lines. F7-H7 means the stones from F7 to H7.")),
}

# fmt: off
EXERCISES = {
    "rules": (
        _exercise("five", "E7 F7 G7 H7 D4", "D7 E4 F4 G4 H4", win="J7",
            task=N_("Five in a row wins: across, down or diagonally. You have a four, so add the fifth stone."),
            end=N_("Five in a row! That is the first way to win.")),
        _exercise("capture", "F7 G10", "G7 H7", answers="J7", stake="J7", stones="G7 H7",
            task=N_("Two touching stones are a pair. Close both ends of an enemy pair, and you capture it. "
                    "One end is closed. Close the other."),
            end=N_("You captured a pair! Its points are free again, and your counter shows 1/5.")),
        _exercise("one_is_safe", "D7 G10 F4 J4", "E7 F7 G7 H7", answers="J7", threat="J7", follow_up="K7",
            task=N_("The AI has a four. Block it: play where its fifth stone would go."),
            end=N_("Blocked! The AI then closed in your stone, but one stone is safe. Only pairs are captured.")),
        _exercise("three_are_safe", "G7 H7", "F7 G10", answers="J7", stake="J7", stones="G7 H7", follow_up="K7",
            task=N_("The AI is about to capture your pair. Add a third stone."),
            end=N_("The AI closed both ends, and took nothing: three stones are safe.")),
        _exercise("between_is_safe", "F7 G5 G11 C3 D4 C5", "E7 H7 G6 G8 G9 G10", answers="G7", threat="G7",
            stones="E7 F7 H7",
            task=N_("The AI needs only the gap to make five. "
                    "Block it, though that puts your pair between two of its stones."),
            end=N_("Your pair stands! Moving in between is safe, because only the stone just played captures.")),
        _exercise("fifth_pair", "F6 E10 F10", "G7 H8 D10", pairs=(4, 4), win="J9",
            task=N_("Five captured pairs also win, and you each have four. Find your capture. Diagonals count too."),
            end=N_("The fifth pair! That is the second way to win.")),
    ),
    "loose_pair": (
        _exercise("take_loose_pair", "F7 J9 K4 D5", "G7 H7 G6 E10", answers="J7", stake="J7",
            task=N_("The AI has several pairs, and one is loose. Take it."),
            end=N_("Before each move, look for pairs that touch a stone of yours.")),
        _exercise("save_loose_pair", "G7 H8 E8 K6", "F6 G9 J5 E5", answers="J9 D4", stake="J9", stones="G7 H8",
            task=N_("Your pair is loose. Save it."),
            end=N_("There were two ways: add a third stone, or capture the attacker.")),
        _exercise("spot_loose_pair", "F6 J6 H7 K8 H9", "G8 J9", pairs=(1, 4), answers="K5", threat="K5",
            task=N_("The AI needs one more pair. Find your loose one, and save it."),
            end=N_("Loose pairs are the commonest mistake. Check yours before each move.")),
    ),
    "safe_pair": (
        _exercise("edge_guards", "A7 B7 G7 G8 J6", "C7 G9 E4 K10", answers="G6", stake="G6", stones="A7 B7 G7 G8",
            task=N_("The AI touches both of your pairs, but can take only one. Save that one."),
            end=N_("The other pair ends on the edge, where nothing can close it.")),
        _exercise("third_stone_guards", "J8 J9 E8 J5 K5", "F7 G7 H7 J10 E9", pairs=(0, 4), answers="J7", threat="J7",
            task=N_("The AI has an open three, and needs one more pair. One stone meets both threats."),
            end=N_("Your third stone guards the pair, and blocks the line too.")),
        _exercise("only_loose_falls", "C4 E9 G6 K7 K8", "A4 B4 F9 G9 H9 H5 J4 K6", pairs=(4, 4), win="K3",
            task=N_("You touch three groups of the AI's, and two are safe. Take the other and win."),
            end=N_("The edge guarded one group, and a third stone guarded the other.")),
    ),
    "capture_as_defence": (
        _exercise("break_four", "G5 F6 E7 G7 J11", "L4 G6 H7 J7 J8 J9 J10", pairs=(0, 1), answers="K7", threat="J6",
            stones="G6 H7 J7 J8 J9 J10",
            task=N_("The AI has a four and an open three, so a block is not enough. Break both with one move."),
            end=N_("When a block is no good, look for a capture.")),
        _exercise("break_and_win", "F9 C6 D6 E6 K9", "E7 F7 G7 H7 F8", win="F6 G6 B6", stones="E7 F7 G7 H7",
            task=N_("An open four cannot be blocked, but it can be broken. Do that, and win in two moves."),
            end=N_("One capture broke the AI's four and made yours.")),
        _exercise("break_open_four", "J3 K4 H5 M5 J6", "L2 K3 L3 M3 L4 K5 L5 H6", pairs=(0, 1), answers="J5 J2",
            threat="L6",
            task=N_("The AI is about to make five. Find its line, and take a stone out of it."),
            end=N_("Even an open four fails if one of its stones can be captured.")),
    ),
    "capture_backed_threat": (
        _exercise("take_the_block", "E7 F7 G7 J9", "D7 J8 E4 F4 G4", pairs=(4, 0), win="H7 J7 J6", stones="J8 J9",
            task=N_("You have four pairs. Make a four whose block forms a pair, and win in two moves."),
            end=N_("The AI had to block, and its block was your fifth pair.")),
        _exercise("reopen_four", "E7 F7 G7 H7 J9 K6 L6 M6", "D7 J8 J7 E4 F4 G4 N6", win="J6 J7 H6",
            stones="E7 F7 G7 H7",
            task=N_("Your four is blocked, but a block can be captured. Win in two moves."),
            end=N_("The capture opened one four and made another.")),
        _exercise("backed_four", "E7 F7 G7 J9 K6 L6", "D7 J8 E4 F4 G4", win="H7 J7 J6 J7 H6 G6 M6",
            task=N_("Now both steps: force a block, and then take it. Win in four moves."),
            end=N_("The AI had to answer every move, so it never had time for its own three.")),
    ),
    "poisoned_block": (
        _exercise("clean_block", "F7 E9 G9 G11", "F9 J11 L11 M11", pairs=(0, 4), answers="K11", threat="K11 N11 H11",
            stones="J11 L11 M11",
            task=N_("The AI has an open three and four pairs. Block it without making a loose pair."),
            end=N_("Before you block, look at the stones next to that point.")),
        _exercise("two_blocks", "J8 K4 F8 F6 G6 G9", "F7 G7 H7 J9 K6 L6", answers="E7", threat="E7 D7 J7",
            stones="F7 G7 H7",
            task=N_("This open three can be blocked at either end, and one end is poisoned. Choose."),
            end=N_("At the other end, the AI would have taken your block and made a second threat.")),
        _exercise("poison_both_ends", "F7 G7 E9 J9", "E8 J8", pairs=(4, 0), win="H7 D7 J7 K7 E7",
            task=N_("Your turn to set the trap. Make an open three whose blocks form pairs, and win in three moves."),
            end=N_("The AI had no good block: a stone at E7 or J7 makes a pair, and that pair would be your fifth.")),
    ),
    "diagonals": (
        _exercise("diagonal_pair", "F6 H9 J5 E9", "G7 H8 K6 K7", answers="J9", stake="J9",
            task=N_("One of the AI's pairs is loose. Take it."),
            end=N_("A diagonal pair falls just as a straight one does.")),
        _exercise("diagonal_three", "G7 E9 J6 K10", "E6 F7 H9 K4", answers="G8 D5 J10", threat="G8 D5 J10",
            task=N_("The AI has an open three that is easy to miss. Stop it."),
            end=N_("A three with a gap is as dangerous as a solid one.")),
        _exercise("diagonal_fork", "E5 F6 D4 J5 H6", "C3 K8 K9 K10", win="G7 H8 K4 F8 L3",
            task=N_("Find the point where two of your diagonals cross, and win in three moves."),
            end=N_("One stone made two threats, and the AI could answer only one.")),
    ),
    "centre": (
        _exercise("first_stone", "", "", answers=_MIDDLE, stake="G7",
            task=N_("Play your first stone where it has room for five in every direction."),
            end=N_("Near the centre a stone lies on 20 possible fives. In a corner it lies on 3.")),
        _exercise("room_to_win", "A4 B3 C2 F6 G7 J9", "K4 K5 K6 D10 E10", win="H8 K10 E5", stones="A4 B3 C2 F6 G7 J9",
            task=N_("You have two threes, and only one has room. Win in two moves."),
            end=N_("The diagonal in the corner has only four points, so it can never make five.")),
        _exercise("room_to_fear", "G6 E4 G4 J8", "A10 B11 C12 F7 G7 H7", answers="J7 E7", threat="E7 D7 J7",
            stones="A10 B11 C12 F7 G7 H7",
            task=N_("The AI has two threes. Block the one that matters."),
            end=N_("The three in the corner has no room, so those stones were wasted.")),
    ),
    "two_races": (
        _exercise("double_capture", "E7 H10 D4 K9", "F7 G7 H9 H8 E4 F4 G4 H4", pairs=(3, 0), win="H7",
            task=N_("The AI has a four, but you have three pairs. Win with this move."),
            end=N_("One stone can capture in several directions, and every pair counts.")),
        _exercise("guard_the_pairs", "E5 F5 G5 H8 J8", "K8 E9 F7 K5", pairs=(0, 4), answers="G8", threat="G8",
            task=N_("You have an open three, but count the pairs first. Find the move that holds."),
            end=N_("At four pairs, a threat to capture is as urgent as a four.")),
        _exercise("attack_two_pairs", "F6 K8 F5 D5", "G7 H7 F8 F9 J4 K4 L4", pairs=(4, 0), win="F7 F10 J7",
            task=N_("The AI leads on lines, and you lead on pairs. Win in two moves."),
            end=N_("You attacked two pairs at once, and the AI could save only one.")),
    ),
    "lines": (
        _exercise("open_four", "F7 G7 H7", "F4 G4 H4", win="J7 K7 E7", stones="F7 G7 H7",
            task=N_("F7-H7 is an open three: three stones in line, with room at both ends. Add a fourth, and win in "
                    "two moves."),
            end=N_("That was an open four: it can become five at either end, so one block is not enough.")),
        _exercise("open_three", "G8 G10 G5 K9", "F7 G7 H7", answers="J7 E7", threat="J7 K7 E7", stones="F7 G7 H7",
            task=N_("A threat is a move that a side is ready to make, and that you must not allow. The AI threatens an "
                    "open four. Block its open three."),
            end=N_("Blocked at one end, it is a closed three. That can still become a four, but not an open one.")),
        _exercise("four_and_three", "E7 F7 G7 H8 H9", "D7 D3 E3 F3 L11", win="H7 J7 H10 H11 H6",
            stones="E7 F7 G7 H8 H9",
            task=N_("A four is one stone short of five, even with a gap. Make a four and an open three with one "
                    "stone, and win in three moves."),
            end=N_("That was a forced win: a win against every defence. Fours and open threes are forcing moves, "
                   "which leave the AI no time for its own plans.")),
        _exercise("fork", "E7 F7 H8 J9", "D3 K4 M7 C10", win="G7 H7 F6 E5 K10", stones="E7 F7 H8 J9",
            task=N_("An open two is two stones with room to become an open three. Play where your two cross, and win "
                    "in three moves."),
            end=N_("That was a fork: one move that makes two threats. A defence holds if it allows no forced win. "
                   "The coach then gives your chances: how often people win from there.")),
    ),
}
# fmt: on


class Tutorial:
    """The lessons of the player whose save is in a folder. `on_trouble` is as for `SavedStreak`.

    They are numbered from 1, in the order of `TOPICS`: `rules`, the value of each `Idea`, and `lines`.
    """

    TOPICS: ClassVar[tuple[str, ...]] = tuple(EXERCISES)

    def __init__(self, folder: str | os.PathLike[str], on_trouble: OnTrouble | None = None) -> None:
        self._database = open_results(folder, on_trouble)

    def exercises(self, lesson: int) -> tuple[Exercise, ...]:
        """The positions of a lesson, in order."""
        return EXERCISES[self._topic(lesson)]

    def finished(self) -> frozenset[int]:
        """The lessons that the player has been through."""
        solved = self._database.read(read_results).solved
        return frozenset(lesson for lesson, topic in enumerate(self.TOPICS, 1) if LESSON + topic in solved)

    def finish(self, lesson: int) -> None:
        """Save that the player has been through a lesson."""
        add_result(self._database, LESSON + self._topic(lesson), 1, "solved")

    def next_lesson(self, after: int = 1) -> int | None:
        """The lesson to take next, going on from the one `after`, or None once all are finished.

        The one on lines follows the rules, because all the others use its words.
        """
        finished, last = self.finished(), len(self.TOPICS)
        order = (1, last, *range(after + 1, last), *range(2, last))
        return next((lesson for lesson in order if lesson not in finished), None)

    @classmethod
    def about(cls, lesson: int, lang: str = "en") -> tuple[str, str]:
        """A lesson's name, and a sentence on what it teaches."""
        name, summary = map(translator(lang).gettext, _TITLES[cls._topic(lesson)])
        return name, summary

    @classmethod
    def lesson_on(cls, topic: str) -> int:
        """The lesson that teaches a `Pattern`'s topic."""
        return 1 + cls.TOPICS.index(topic if topic in cls.TOPICS else "lines")

    @classmethod
    def _topic(cls, lesson: int) -> str:
        return cls.TOPICS[whole_number("lesson", lesson, 1, len(cls.TOPICS)) - 1]
