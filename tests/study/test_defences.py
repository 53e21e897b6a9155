import random
from collections import Counter

import pytest

from pente_core import Engine, PenteError, Player
from pente_core.rules.replay import board_after
from pente_core.study import Idea
from pente_core.study.puzzles import Attempt, Course
from pente_core.study.puzzles.collection import shipped_puzzles
from tests.engine.brute_force import wins_within
from tools.mining import shape_key
from tools.mining_defences import passed

DEFENCES = shipped_puzzles(defend=True)


def test_the_defences_are_many_distinct_and_mostly_about_loose_pairs():
    assert len({shape_key(puzzle.board()) for puzzle in DEFENCES}) == len(DEFENCES) >= 150
    assert not {puzzle.key for puzzle in DEFENCES} & {puzzle.key for puzzle in shipped_puzzles()}
    ideas = Counter(idea for puzzle in DEFENCES for idea in puzzle.ideas)
    assert set(ideas) == set(Idea) - {Idea.CENTRE}
    assert ideas[Idea.LOOSE_PAIR] > len(DEFENCES) / 2


def test_every_threat_is_proved_every_answer_meets_it_and_every_other_move_loses():
    for puzzle in DEFENCES:
        board, engine = puzzle.board(), Engine(hash_mb=1)
        assert board_after(passed(board), *puzzle.line).outcome.winner is Player.WHITE
        assert 0 < engine.search(passed(board), nodes=20_000).win_in <= puzzle.length
        others = [move for move in board.legal_moves() if move not in puzzle.answers]
        assert engine.search(board, nodes=20_000, moves=others).win_in < 0
        for answer in puzzle.answers:
            assert (engine.search(board_after(board, answer), nodes=2000).win_in or 0) <= 0


def test_the_answers_to_an_immediate_threat_leave_no_short_win_by_brute_force():
    for puzzle in random.Random(1).sample([each for each in DEFENCES if each.length == 1], 5):
        assert wins_within(passed(puzzle.board()), 1)
        assert not any(wins_within(board_after(puzzle.board(), answer), 2) for answer in puzzle.answers)


@pytest.mark.parametrize("puzzle", random.Random(1).sample(DEFENCES, 8), ids=lambda puzzle: puzzle.key)
def test_any_answer_solves_and_another_move_is_played_out_to_its_loss(puzzle):
    for answer in puzzle.answers:
        attempt = Attempt(puzzle)
        assert attempt.play(answer).keeps_win
        assert (attempt.result, attempt.is_over, attempt.moves_left) == ("solved", True, 0)
    with pytest.raises(PenteError, match="no move to find"):
        attempt.hint()
    attempt = Attempt(puzzle)
    wrong = next(move for move in (*puzzle.line, *attempt.board.legal_moves()) if is_wrong(puzzle, move))
    verdict = attempt.play(wrong)
    assert board_after(attempt.board, wrong, *verdict.answer).outcome.winner is Player.WHITE
    assert (verdict.keeps_win, attempt.result, attempt.solve()) == (False, "failed", puzzle.answers[:1])


def is_wrong(puzzle, move):
    return puzzle.board().is_legal(move) and move not in puzzle.answers


def test_defences_are_counted_apart_from_the_wins(tmp_path):
    course = Course(tmp_path)
    puzzle = course.numbered(3, defend=True)
    course.attempt(puzzle).play(puzzle.answers[0])
    assert (course.totals()[:3], course.totals(defend=True)[:3]) == ((416, 0, 0), (len(DEFENCES), 1, 1))
