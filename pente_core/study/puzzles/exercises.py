"""The positions of the lessons. The player is black, and is to move in each."""

from typing import NamedTuple

from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study.ideas import Idea
from pente_core.study.puzzles.collection import LESSON, Puzzle, points_in


class Exercise(NamedTuple):
    """One position of a lesson, which `Attempt(puzzle)` judges. `name` is unique, for choosing the words.

    `stones` are those that the task speaks of. `follow_up` is play after the right move that shows the point.
    """

    name: str
    puzzle: Puzzle
    stones: tuple[Point, ...]
    follow_up: tuple[Point, ...]


def _exercise(
    name: str,
    black: str,
    white: str,
    *,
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
    return Exercise(name, puzzle, points_in(stones), points_in(follow_up))


_MIDDLE = "G7 " + " ".join(f"{column}{row}" for column in "EFGHJ" for row in range(5, 10) if (column, row) != ("G", 7))

# fmt: off
EXERCISES = {
    "rules": (
        _exercise("five", "E7 F7 G7 H7 D4", "D7 E4 F4 G4 H4", win="J7"),
        _exercise("capture", "F7 G10", "G7 H7", answers="J7", stake="J7", stones="G7 H7"),
        _exercise("one_is_safe", "D7 G10 F4 J4", "E7 F7 G7 H7", answers="J7", threat="J7", follow_up="K7"),
        _exercise("three_are_safe", "G7 H7", "F7 G10", answers="J7", stake="J7", stones="G7 H7", follow_up="K7"),
        _exercise("between_is_safe", "F7 G5 G11 C3 D4 C5", "E7 H7 G6 G8 G9 G10", answers="G7", threat="G7",
                  stones="E7 F7 H7"),
        _exercise("fifth_pair", "F6 E10 F10", "G7 H8 D10", pairs=(4, 4), win="J9"),
    ),
    Idea.LOOSE_PAIR.value: (
        _exercise("take_loose_pair", "F7 J9 K4 D5", "G7 H7 G6 E10", answers="J7", stake="J7"),
        _exercise("save_loose_pair", "G7 H8 E8 K6", "F6 G9 J5 E5", answers="J9 D4", stake="J9", stones="G7 H8"),
        _exercise("spot_loose_pair", "F6 J6 H7 K8 H9", "G8 J9", pairs=(1, 4), answers="K5", threat="K5"),
    ),
    Idea.SAFE_PAIR.value: (
        _exercise("edge_guards", "A7 B7 G7 G8 J6", "C7 G9 E4 K10", answers="G6", stake="G6", stones="A7 B7 G7 G8"),
        _exercise("third_stone_guards", "J8 J9 E8 J5 K5", "F7 G7 H7 J10 E9", pairs=(0, 4), answers="J7", threat="J7"),
        _exercise("only_loose_falls", "C4 E9 G6 K7 K8", "A4 B4 F9 G9 H9 H5 J4 K6", pairs=(4, 4), win="K3"),
    ),
    Idea.CAPTURE_AS_DEFENCE.value: (
        _exercise("break_four", "G5 F6 E7 G7 J11", "L4 G6 H7 J7 J8 J9 J10", pairs=(0, 1), answers="K7", threat="J6",
                  stones="G6 H7 J7 J8 J9 J10"),
        _exercise("break_and_win", "F9 C6 D6 E6 K9", "E7 F7 G7 H7 F8", win="F6 G6 B6", stones="E7 F7 G7 H7"),
        _exercise("break_open_four", "J3 K4 H5 M5 J6", "L2 K3 L3 M3 L4 K5 L5 H6", pairs=(0, 1), answers="J5 J2",
                  threat="L6"),
    ),
    Idea.CAPTURE_BACKED_THREAT.value: (
        _exercise("take_the_block", "E7 F7 G7 J9", "D7 J8 E4 F4 G4", pairs=(4, 0), win="H7 J7 J6", stones="J8 J9"),
        _exercise("reopen_four", "E7 F7 G7 H7 J9 K6 L6 M6", "D7 J8 J7 E4 F4 G4 N6", win="J6 J7 H6",
                  stones="E7 F7 G7 H7"),
        _exercise("backed_four", "E7 F7 G7 J9 K6 L6", "D7 J8 E4 F4 G4", win="H7 J7 J6 J7 H6 G6 M6"),
    ),
    Idea.POISONED_BLOCK.value: (
        _exercise("clean_block", "F7 E9 G9 G11", "F9 J11 L11 M11", pairs=(0, 4), answers="K11", threat="K11 N11 H11",
                  stones="J11 L11 M11"),
        _exercise("two_blocks", "J8 K4 F8 F6 G6 G9", "F7 G7 H7 J9 K6 L6", answers="E7", threat="E7 D7 J7",
                  stones="F7 G7 H7"),
        _exercise("poison_both_ends", "F7 G7 E9 J9", "E8 J8", pairs=(4, 0), win="H7 D7 J7 K7 E7"),
    ),
    Idea.DIAGONALS.value: (
        _exercise("diagonal_pair", "F6 H9 J5 E9", "G7 H8 K6 K7", answers="J9", stake="J9"),
        _exercise("diagonal_three", "G7 E9 J6 K10", "E6 F7 H9 K4", answers="G8 D5 J10", threat="G8 D5 J10"),
        _exercise("diagonal_fork", "E5 F6 D4 J5 H6", "C3 K8 K9 K10", win="G7 H8 K4 F8 L3"),
    ),
    Idea.CENTRE.value: (
        _exercise("first_stone", "", "", answers=_MIDDLE, stake="G7"),
        _exercise("room_to_win", "A4 B3 C2 F6 G7 J9", "K4 K5 K6 D10 E10", win="H8 K10 E5", stones="A4 B3 C2 F6 G7 J9"),
        _exercise("room_to_fear", "G6 E4 G4 J8", "A10 B11 C12 F7 G7 H7", answers="J7 E7", threat="E7 D7 J7",
                  stones="A10 B11 C12 F7 G7 H7"),
    ),
    Idea.TWO_RACES.value: (
        _exercise("double_capture", "E7 H10 D4 K9", "F7 G7 H9 H8 E4 F4 G4 H4", pairs=(3, 0), win="H7"),
        _exercise("guard_the_pairs", "E5 F5 G5 H8 J8", "K8 E9 F7 K5", pairs=(0, 4), answers="G8", threat="G8"),
        _exercise("attack_two_pairs", "F6 K8 F5 D5", "G7 H7 F8 F9 J4 K4 L4", pairs=(4, 0), win="F7 F10 J7"),
    ),
}
# fmt: on
