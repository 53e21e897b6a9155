import datetime
import itertools
import random
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from pente_core import Board, PenteError, Player, Point
from pente_core.learn import self_play
from pente_core.rules.point import SYMMETRIES
from pente_core.study import Idea
from pente_core.study.puzzles import Course
from pente_core.study.puzzles.attempt import Attempt, Judge
from pente_core.study.puzzles.collection import puzzle_file, read_puzzles, shipped_puzzles
from pente_core.study.puzzles.course import FILE_NAME, add_result, open_results, read_results
from tests.engine.brute_force import move_wins_within, wins_within
from tests.positions import set_up
from tests.scripted import store_round
from tools.mining import mine, shape_key
from tools.mining_defences import mine_defences
from tools.puzzles import games_in

PUZZLES = shipped_puzzles()


def sample(count, lengths=range(2, 8)):
    return random.Random(1).sample([puzzle for puzzle in PUZZLES if puzzle.length in lengths], count)


def test_the_collection_is_large_distinct_graded_and_tagged():
    assert len({shape_key(puzzle.board()) for puzzle in PUZZLES}) == len(PUZZLES) >= 300
    assert {puzzle.length for puzzle in PUZZLES} == set(range(2, 8))
    assert {puzzle.grade for puzzle in PUZZLES} == set(range(1, 9))
    assert all(puzzle.ideas for puzzle in PUZZLES)
    assert {idea for puzzle in PUZZLES for idea in puzzle.ideas} == set(Idea) - {Idea.CENTRE, Idea.SAFE_PAIR}
    assert sum(puzzle.captures for puzzle in PUZZLES) >= len(PUZZLES) / 3


def test_every_line_wins_in_its_count():
    for puzzle in PUZZLES:
        board = puzzle.board()
        taken = [board.push(move) for move in puzzle.line]
        assert (board.outcome.winner, len(taken)) == (Player.BLACK, 2 * puzzle.length - 1)
        assert any(taken[::2]) == puzzle.captures


@pytest.mark.parametrize("puzzle", sample(12), ids=lambda puzzle: puzzle.key)
def test_a_sample_is_proved_again(puzzle):
    assert Judge().verdict(puzzle.board(), puzzle.line[0], puzzle.length).keeps_win
    assert Judge().winning_move(puzzle.board(), puzzle.length - 1) is None


@pytest.mark.parametrize("puzzle", sample(4, [2]), ids=lambda puzzle: puzzle.key)
def test_the_judge_agrees_with_brute_force_on_every_move(puzzle):
    board, judge = puzzle.board(), Judge(nodes=20_000)
    for move in board.legal_moves():
        verdict = judge.verdict(board, move, 2)
        assert verdict.keeps_win == move_wins_within(board, move, 2)
        after = board.copy()
        after.push(move)
        if verdict.slower_win:
            assert verdict.slower_win > 2
        else:
            after.push(verdict.answer[0])
            assert wins_within(after, 1) == verdict.keeps_win


def test_any_move_that_keeps_the_win_is_right_even_a_quiet_one():
    board = set_up("E7 F7 G7 C3 D3 E3", "A13 N13", turn=Player.BLACK)
    verdicts = {move: Judge().verdict(board, Point.parse(move), 3).keeps_win for move in ("H7", "F3", "N1")}
    assert verdicts == {"H7": True, "F3": True, "N1": True}
    assert not Judge().verdict(board, Point.parse("N1"), 2).keeps_win


def test_a_win_is_carried_out_off_the_stored_line():
    for puzzle in sample(6):
        results = []
        attempt = Attempt(replace(puzzle, line=()), results.append)
        assert len(attempt.solve()) <= 2 * puzzle.length - 1
        assert (attempt.board.outcome.winner, results) == (Player.BLACK, ["failed"])


def test_the_key_ignores_turns_and_shifts_and_nothing_else():
    moves = Board("C3 D3 E5 C6").moves
    copies = [[Point(x + 2, y + 1).transform(symmetry, 13) for x, y in moves] for symmetry in SYMMETRIES]
    assert {shape_key(Board(copy)) for copy in copies} == {shape_key(Board(moves))}
    assert shape_key(Board("D3 C3 C6 E5")) != shape_key(Board(moves))


def test_mined_puzzles_survive_their_file(tmp_path):
    self_play(tmp_path / "games", games=50, nodes=300)
    short_wins = (
        [(board, length)] for game in games_in(tmp_path / "games") for board, length in game if length in (2, 3)
    )
    wins = list(mine(short_wins, 3))
    (defence,) = mine_defences(games_in(tmp_path / "games"), {Idea.CAPTURE_AS_DEFENCE: 1})
    assert len(wins) > 2
    assert defence.board().copy().push(defence.answers[0])
    mined = (*wins, defence)
    (tmp_path / "puzzles.txt").write_bytes(puzzle_file(mined))
    assert set(read_puzzles(tmp_path / "puzzles.txt")) == set(mined)
    (tmp_path / "puzzles.txt").write_bytes(puzzle_file(mined)[:-9])
    with pytest.raises(PenteError, match="damaged"):
        read_puzzles(tmp_path / "puzzles.txt")


def results_file(folder):
    return open_results(folder, None)


def record(folder, puzzle, result):
    add_result(results_file(folder), puzzle.key, puzzle.grade, result)


@pytest.mark.parametrize(("first", "grade"), [("helped", 1), ("failed", 1), ("solved", 2), ("skipped", 2)])
def test_only_a_first_try_moves_the_grade(tmp_path, first, grade):
    for puzzle in PUZZLES[-2:]:
        for result in (first, *["solved"] * 4):
            record(tmp_path, puzzle, result)
    record(tmp_path, PUZZLES[0], "helped")
    record(tmp_path, PUZZLES[0], "failed")
    assert Course(tmp_path).grade == Course(tmp_path).totals().grade == grade


def test_a_slower_win_is_named_and_fails_nothing():
    attempt = Attempt(PUZZLES[293])
    assert (attempt.moves_left, attempt.play("C7")) == (5, (False, (), 6))
    assert (attempt.result, attempt.board.moves) == (None, ())


def test_emptied_progress_comes_back_and_deleted_progress_does_not(tmp_path):
    troubles = []
    for puzzle in PUZZLES[:3]:
        record(tmp_path, puzzle, "solved")
    (tmp_path / FILE_NAME).write_bytes(b"")
    assert Course(tmp_path, troubles.append).totals().solved == 3
    (tmp_path / FILE_NAME).unlink()
    record(tmp_path, PUZZLES[5], "solved")
    assert Course(tmp_path, troubles.append).totals().solved == 1
    assert ["3 of its puzzle results came back" in str(trouble) for trouble in troubles] == [True]


def test_difficulty_follows_the_results(tmp_path):
    course = Course(tmp_path)

    def grades(result, count):
        for _ in range(count):
            puzzle = course.next()
            record(tmp_path, puzzle, result)
            yield puzzle.grade

    rising, falling = list(grades("solved", 22)), list(grades("failed", 12))
    # A fresh idea may be worth a grade.
    assert all(abs(grade - min(1 + 0.35 * solved, 8)) < 1.5 for solved, grade in enumerate(rising))
    assert all(abs(grade - max(8 - 0.7 * failed, 1)) < 1.5 for failed, grade in enumerate(falling))
    assert course.totals() == (len(PUZZLES), 34, 22, 1, 0)


def test_failed_puzzles_return_once_all_are_tried(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "pente_core.study.puzzles.course.shipped_puzzles", lambda defend=False: () if defend else PUZZLES[:3]
    )
    for puzzle, result in zip(PUZZLES, ("solved", "failed", "helped"), strict=False):
        record(tmp_path, puzzle, result)
    assert Course(tmp_path).next() == PUZZLES[1]


@pytest.mark.parametrize("defend", [False, True, None])
@pytest.mark.parametrize("result", ["solved", "skipped"])
def test_ideas_take_turns_and_every_third_of_a_mixed_course_is_a_defence(tmp_path, defend, result):
    course, puzzles = Course(tmp_path), []
    for _ in range(24):
        puzzles.append(course.next(defend=defend))
        record(tmp_path, puzzles[-1], result)
    ideas = [puzzle.ideas[0] for puzzle in puzzles]
    assert all(one is not other for one, other in itertools.pairwise(ideas))
    assert all(len(set(ideas[start : start + 6])) >= 3 for start in range(18))
    assert [bool(puzzle.answers) for puzzle in puzzles] == (
        [False, False, True] * 8 if defend is None else [defend] * 24
    )
    assert course.totals().tried + course.totals(defend=True).tried == 24


def test_the_released_puzzles_keep_their_numbers_and_keys():
    assert (len(PUZZLES), zlib.crc32(" ".join(puzzle.key for puzzle in PUZZLES).encode())) == (416, 2904246476)


def test_each_day_has_its_own_puzzle(tmp_path):
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(count) for count in range(100)]
    assert len({Course(tmp_path).daily(day) for day in days}) == 100


@pytest.mark.parametrize("wait", ["other attempts", "a day"])
def test_a_failed_missed_win_comes_back_later(tmp_path, wait):
    store_round(tmp_path, "G7 A1 H7 A3 J7 A5 N13 K7", "resigned")
    course = Course(tmp_path)
    missed = course.missed_win()
    assert (missed.board(), missed.length, missed.round) == (Board("G7 A1 H7 A3 J7 A5"), 2, 1)
    assert not course.attempt(missed).play("N13").keeps_win
    assert (course.missed_win(), course.totals().grade) == (None, 1)
    if wait == "a day":
        results_file(tmp_path).write(lambda db: db.execute("UPDATE attempts SET ended = '2001-01-01T00:00:00Z'"))
    else:
        for puzzle in PUZZLES[:3]:
            course.attempt(puzzle).skip()
    assert course.missed_win() == missed


def test_the_first_release_s_progress_opens_and_outlives_a_bad_cell(tmp_path):
    shutil.copy(Path(__file__).with_name("progress-version-1.sqlite3"), tmp_path / FILE_NAME)
    progress = results_file(tmp_path).read(read_results)
    assert (progress.solved, list(progress.last_tried)) == ({"a", "b", "c"}, list("abcdef"))
    assert progress.skill == pytest.approx(1.35)
    results_file(tmp_path).write(lambda db: db.execute("UPDATE attempts SET grade = 'x' WHERE puzzle = 'b'"))
    assert list(results_file(tmp_path).read(read_results).last_tried) == list("abcdef")
