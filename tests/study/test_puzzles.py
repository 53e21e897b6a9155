import random
import shutil
from pathlib import Path

import pytest

from pente_core import Board, PenteError, Player, Point
from pente_core.learn import read_shards, self_play
from pente_core.learn.shards import proved_wins
from pente_core.rules.point import SYMMETRIES
from pente_core.study import Idea
from pente_core.study.puzzles.attempt import Attempt
from pente_core.study.puzzles.collection import puzzle_file, read_puzzles, shipped_puzzles
from pente_core.study.puzzles.judge import Judge
from pente_core.study.puzzles.progress import FILE_NAME, ProgressStore
from tests.engine.brute_force import move_wins_within, wins_within
from tests.positions import set_up
from tools.mining import mine, shape_key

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
        after.push(verdict.reply)
        assert wins_within(after, 1) == verdict.keeps_win


def test_any_move_that_keeps_the_win_is_right_even_a_quiet_one():
    board = set_up("E7 F7 G7 C3 D3 E3", "A13 N13", turn=Player.BLACK)
    verdicts = {move: Judge().verdict(board, Point.parse(move), 3).keeps_win for move in ("H7", "F3", "N1")}
    assert verdicts == {"H7": True, "F3": True, "N1": True}
    assert not Judge().verdict(board, Point.parse("N1"), 2).keeps_win


def test_a_win_is_carried_out_off_the_stored_line():
    for puzzle in sample(6):
        results = []
        attempt = Attempt(puzzle._replace(line=()), lambda _, result, results=results: results.append(result))
        assert len(attempt.solve()) <= 2 * puzzle.length - 1
        assert (attempt.board.outcome.winner, results) == (Player.BLACK, ["failed"])


def test_the_key_ignores_turns_and_shifts_and_nothing_else():
    moves = Board("C3 D3 E5 C6").moves
    copies = [[Point(x + 2, y + 1).transform(symmetry, 13) for x, y in moves] for symmetry in SYMMETRIES]
    assert {shape_key(Board(copy)) for copy in copies} == {shape_key(Board(moves))}
    assert shape_key(Board("D3 C3 C6 E5")) != shape_key(Board(moves))


def test_mined_puzzles_survive_their_file(tmp_path):
    self_play(tmp_path / "games", games=25, nodes=300)
    (shard,) = read_shards(tmp_path / "games")
    mined = tuple(mine(([(board, length)] for _, board, length in proved_wins(shard) if length < 4), 3))
    assert len(mined) > 2
    (tmp_path / "puzzles.txt").write_bytes(puzzle_file(mined))
    assert set(read_puzzles(tmp_path / "puzzles.txt")) == set(mined)
    (tmp_path / "puzzles.txt").write_bytes(puzzle_file(mined)[:-9])
    with pytest.raises(PenteError, match="damaged"):
        read_puzzles(tmp_path / "puzzles.txt")


def test_difficulty_follows_the_results(tmp_path):
    store = ProgressStore(tmp_path, print)

    def grades(result, count):
        for _ in range(count):
            puzzle = store.read().next_of(PUZZLES)
            store.record(puzzle, result)
            yield puzzle.grade

    rising, falling = list(grades("solved", 22)), list(grades("failed", 12))
    assert (rising, rising[0], rising[-1]) == (sorted(rising), 1, 8)
    assert (falling, falling[-1]) == (sorted(falling, reverse=True), 1)
    assert len(store.read().last_tried) == 34


def test_failed_puzzles_return_once_all_are_tried(tmp_path):
    store, few = ProgressStore(tmp_path, print), PUZZLES[:3]
    for puzzle, result in zip(few, ("solved", "failed", "helped"), strict=True):
        store.record(puzzle, result)
    assert store.read().next_of(few) == few[1]


def test_the_first_release_s_progress_opens(tmp_path):
    shutil.copy(Path(__file__).with_name("progress-version-1.sqlite3"), tmp_path / FILE_NAME)
    progress = ProgressStore(tmp_path, print).read()
    assert (progress.solved, list(progress.last_tried)) == ({"a", "b", "c"}, list("abcdef"))
    assert progress.skill == pytest.approx(1.35)
