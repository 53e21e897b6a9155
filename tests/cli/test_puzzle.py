import json
import re

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Board, Opponent, Player, Point, Rules
from pente_core.game import SavedPractice
from pente_core.study import Tutor
from pente_core.study.puzzles import Course, Puzzle
from pente_core.study.puzzles.collection import shipped_puzzles
from pente_core.study.puzzles.course import FILE_NAME, SCHEMA, read_results
from pente_core.support.database import Database
from tests.cli.typist import pente, refusal, typed_into
from tests.scripted import store_round

NUMBER, PUZZLE = next((number, each) for number, each in enumerate(shipped_puzzles(), 1) if each.length == 3)
WINS, DEFENCES = shipped_puzzles(), shipped_puzzles(defend=True)
SOLUTION = [str(move) for move in PUZZLE.line[::2]]
WRONG = next(corner for corner in ("A1", "A13", "N1", "N13") if PUZZLE.board()[corner] is None)


def screens(words, *arguments):
    return typed_into("puzzle", words, "--number", str(NUMBER), *arguments)


def progress(home):
    return Database(home / FILE_NAME, SCHEMA, None).read(read_results)


def test_a_solved_puzzle_is_saved_and_the_next_one_follows(pente_home):
    shown = screens(SOLUTION)
    assert "Win in 3 moves." in shown[0]
    assert f"{SOLUTION[0]} is right." in shown[1]
    assert "Solved, with" in shown[3]
    assert "Solved 1" in typed_into("puzzle", "")[0]
    assert progress(pente_home).solved == {PUZZLE.key}


def test_a_wrong_move_is_refuted_and_counts_even_if_the_puzzle_is_then_solved(pente_home):
    shown = screens([WRONG, *SOLUTION])
    assert f"{WRONG} does not win in 3 moves.\nThe reply " in shown[1]
    assert shown[1].endswith(shown[0])
    assert "Solved, with" in shown[4]
    assert (progress(pente_home).solved, list(progress(pente_home).last_tried)) == (set(), [PUZZLE.key])


def test_a_slower_win_is_called_a_win_and_costs_nothing(pente_home):
    answer = typed_into("puzzle", "C7", "--number", "294")[1]
    assert "C7 also wins, in 6 moves, but there is a quicker way." in answer
    assert ("AI plays" in answer, "reply" in answer, progress(pente_home).last_tried) == (False, False, {})


def test_only_a_first_try_moves_the_grade(pente_home):
    screens("hint hint")
    for _ in range(3):
        screens(SOLUTION)
    assert Course(pente_home).grade == 1


def test_a_new_grade_is_announced(pente_home):
    easiest = [typed_into("puzzle", map(str, each.line[::2]), "--number", str(each.number)) for each in WINS[:2]]
    assert ["You move up to grade 2." in "".join(shown) for shown in easiest] == [False, True]


def test_every_kind_of_puzzle_can_be_chosen_without_an_option(pente_home):
    shown = typed_into("puzzle", "kinds 2 skip kinds 3 kinds 4")
    assert [screen.split()[0] for screen in shown[2:4]] == ["Defence", "Defence"]
    assert shown[5].startswith(f"Puzzle {Course(pente_home).daily().number} ")
    assert "No more of your missed wins" in shown[7]


def test_an_occupied_point_is_no_wrong_move(pente_home):
    board = PUZZLE.board()
    stone = next(str(point) for point in type(board)().legal_moves() if board[point])
    assert "occupied" in screens([stone])[1]
    assert progress(pente_home).last_tried == {}


def test_hints_name_the_idea_and_then_the_move():
    shown = screens("hint hint")
    assert "Type hint again" in shown[1]
    assert SOLUTION[0] not in shown[1]
    assert SOLUTION[0] in shown[2]


@pytest.mark.parametrize("language", ["en", "pt"])
def test_the_solution_is_shown_and_every_screen_fits(language):
    shown = screens(["ajuda", "dica", WRONG, "solução", "pular"], "--lang", language)
    assert " ".join(map(str, PUZZLE.line)) in shown[4]
    assert max(len(screen.splitlines()) for screen in shown[:3]) <= 23


def test_quitting_keeps_the_puzzle_and_skipping_changes_it():
    first, second, _farewell = typed_into("puzzle", "skip")
    assert first != second
    assert typed_into("puzzle", "")[0] == second


def test_an_idea_can_be_chosen():
    number = int(typed_into("puzzle", "", "--idea", "two_races")[0].split()[1])
    assert "two_races" in [idea.value for idea in shipped_puzzles()[number - 1].ideas]
    assert "Loose pair: " in typed_into("puzzle", "hint", "--idea", "loose_pair")[1]


@pytest.mark.parametrize("word", ["solution", "skip", "A1"])
def test_what_is_typed_at_a_solved_puzzle_leaves_the_next_one_alone(word, pente_home, monkeypatch):
    monkeypatch.setattr("pente_cli.terminal.at_a_terminal", lambda: True)
    CliRunner().invoke(main, ["puzzle", "--number", str(NUMBER)], input="\n".join([*SOLUTION, word, ""]))
    assert list(progress(pente_home).last_tried) == [PUZZLE.key]


def test_bad_options_get_one_line():
    assert f"from 1 to {len(shipped_puzzles())}" in refusal("puzzle", "--number", "0")
    assert "two_races" in refusal("puzzle", "--idea", "luck")
    assert f"from 1 to {len(DEFENCES)}" in refusal("puzzle", "--defend", "--number", "400")
    assert "no --defend" in refusal("puzzle", "--defend", "--mine")


def test_the_help_names_every_idea_that_has_puzzles():
    shown = CliRunner().invoke(main, ["puzzle", "--help"]).output
    assert all(idea.value in shown for puzzle in (*shipped_puzzles(), *DEFENCES) for idea in puzzle.ideas)


def test_the_daily_puzzle_does_not_depend_on_the_player(pente_home):
    title = f"Puzzle {Course(pente_home).daily().number} "
    assert typed_into("puzzle", "solution", "--daily")[0].startswith(title)
    assert typed_into("puzzle", "", "--daily")[0].startswith(title)


def test_a_missed_win_is_set_until_it_is_solved(pente_home):
    assert "No missed win" in pente("puzzle", "--mine")
    store_round(pente_home, "G7 A1 H7 A3 J7 A5 N13 K7", "resigned")
    assert "Missed in round 1" in typed_into("puzzle", "", "--mine")[0]
    # The defender may block either end of the four.
    assert "No more of your missed wins" in "".join(typed_into("puzzle", "K7 L7 F7", "--mine")[2:])
    assert "No missed win" in pente("puzzle", "--mine")
    assert json.loads(pente("stats", "--json"))["puzzles"]["missed_wins_solved"] == 1


@pytest.mark.parametrize(
    ("moves", "idea"),
    [("G7 A1 H7 A3 J7 A5 N13 K7", "Four: "), ("E5 C3 F6 K8 D4 K9 J5 A13 H6 K10 N13 K11", "Diagonals: ")],
)
def test_the_first_hint_for_a_missed_win_names_the_idea_and_no_point(pente_home, moves, idea):
    store_round(pente_home, moves, "resigned")
    _start, first, second, _end = typed_into("puzzle", "hint hint", "--mine")[:4]
    assert idea in first
    assert not re.search(r"[A-N]\d|\+", first)
    assert "+" in second


def test_a_win_missed_as_white_in_practice_is_set_for_white(pente_home):
    start = Board("A1 K10 A3 L10 A5 M10 T19", Rules(size=19, variant="keryo"))
    game = SavedPractice(pente_home, start=start, opponent=Opponent(1), colour=Player.WHITE)
    for move in ("T1", "A2", "T3", "A4"):
        game.board.push(move)
    game.save()
    shown = typed_into("puzzle", "N10", "--mine")
    assert "Missed in practice game 1" in shown[0]
    assert "You are O. Win in 2 moves." in " ".join(shown[0].split())
    assert "N10 is right." in shown[1]


def test_a_defence_punishes_a_wrong_move_and_then_explains_the_right_one(pente_home):
    puzzle = next(each for each in DEFENCES if each.length == 2 and len(each.answers) == 2)
    wrong = next(move for move in puzzle.board().legal_moves() if move not in puzzle.answers)
    first, second = puzzle.answers
    shown = typed_into("puzzle", f"hint {wrong} {second}", "--defend", "--number", str(puzzle.number))
    assert f"Defence {puzzle.number} " in shown[0]
    assert "The AI threatens to win in 2 moves." in shown[0]
    assert str(first) not in shown[1]
    assert f"{wrong} does not hold.\n" in shown[2]
    assert f"Solved: {second} holds!" in shown[3]
    assert f"{first} holds too." in " ".join(shown[3].split())
    assert "pente puzzle --defend" in shown[4]
    assert json.loads(pente("stats", "--json"))["defences"]["tried"] == 1


def test_the_third_puzzle_is_a_defence():
    assert [screen.split()[0] for screen in typed_into("puzzle", "skip skip")[:3]] == ["Puzzle", "Puzzle", "Defence"]


def test_an_answer_on_the_line_of_the_threat_is_explained_as_a_defence():
    for puzzle in shipped_puzzles(defend=True):
        for answer in puzzle.answers:
            words = Tutor().merits(puzzle, puzzle.board(), answer)
            assert answer not in puzzle.line or re.search("captures|blocks|stops|saves|fills", words)


@pytest.mark.parametrize(
    ("black", "pairs", "idea"), [("E7 F7 G7 H7", 0, "only one more stone"), ("J4", 4, "one more capture")]
)
def test_the_idea_of_a_missed_win_in_one_is_that_last_move(black, pairs, idea):
    board = Board.from_stones(black, "J5 J6", turn=Player.BLACK, captured=(2 * pairs, 0))
    words = Tutor().plan(Puzzle("own", board.position(), 1, 1, (), bool(pairs), (Point.parse("J7"),)))
    assert (idea in words, "J7" in words) == (True, False)


def test_between_two_puzzles_only_kinds_is_obeyed():
    assert "Today's puzzle" in screens([*SOLUTION, "kinds"])[-2]
    assert "You are X" in screens([*SOLUTION, "solution"])[-2]
