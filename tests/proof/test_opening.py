"""The shipped proof for the empty board, and the features that play by it."""

import hashlib
import threading

import pytest

from pente_core import Board, Opponent, Player, Rules, bench, proof
from pente_core.proof.branch import Branch
from pente_core.proof.leaf_solver import LeafSolver
from pente_core.proof.strategy import SHIPPED_PROOF, claim_of
from pente_core.study import analyze, hint
from tests.cli.typist import typed_into
from tests.proof.boards import after

# Every branch has passed its check with these. A new signature needs a whole `pente prove --check`, and a new file
# needs at least the check of each branch that has changed.
CHECKED_SIGNATURE, CHECKED_DIGEST = 448756809, "361443b5c98c7972"


def test_every_branch_was_checked_with_this_engine_and_this_file():
    assert hashlib.sha256(SHIPPED_PROOF.read_bytes()).hexdigest()[:16] == CHECKED_DIGEST
    assert bench().signature == CHECKED_SIGNATURE


def test_it_claims_the_whole_game_in_a_small_file():
    opening = proof.opening()
    assert (opening.start, opening.winner) == (Board(), Player.BLACK)
    assert len(opening.defences(Board("G7"))) == 27
    assert SHIPPED_PROOF.stat().st_size < 2_000_000


def test_a_share_of_the_check_passes():
    assert proof.check(proof.opening(), share=(7, 1000)).positions > 100_000


@pytest.mark.parametrize(("level", "seed"), [(3, 1), (9, 2), (10, 3)])
def test_hints_win_a_round_in_the_time_that_they_promise(level, seed):
    board, white, promised = Board(), Opponent(level, seed), proof.opening().longest + 1
    while not board.outcome:
        choice = hint(board).choice
        assert choice.move == proof.opening().move(board)
        assert after(board, *choice.line).outcome.winner is Player.BLACK
        assert 0 < choice.win_in <= promised - len(board.moves) // 2
        board.push(choice.move)
        if not board.outcome:
            board.push(white.choose(board))
    assert board.outcome.winner is Player.BLACK


def test_a_win_that_a_new_solver_misses_is_still_played():
    board = Board("G7 F6 G5 G6 H6 F4 J7 E6")
    assert LeafSolver(board, 4, 600_000).win(board) is None
    assert proof.opening().follows(board)
    assert after(board, *proof.opening().line(board)).outcome.winner is Player.BLACK


def test_the_whole_engine_is_the_last_resort(monkeypatch):
    monkeypatch.setattr("pente_core.proof.branch.PATIENCE", 1000)
    board = Board("G7 J10 J5 F9 H6 K4 E9 F8 F7 E7")
    solver = Branch(claim_of(proof.opening()), board, threading.Event()).solver
    assert solver.win(board)
    solver.fallback = None
    assert solver.win(board) is None


def test_the_top_level_plays_it_as_black():
    board, black, white = Board(), Opponent(12, seed=1), Opponent(10, seed=1)
    while not board.outcome:
        assert proof.opening().follows(board)
        board.push((black if board.turn is Player.BLACK else white).choose(board))
    assert board.outcome.winner is Player.BLACK


def test_other_games_are_left_to_the_engine():
    for board in (Board("F7 G7"), Board("G7"), Board(rules=Rules(tournament=True)), Board(rules=Rules(size=9))):
        assert hint(board).choice.win_in is None


def test_leaving_the_proof_is_no_mistake():
    board = Board("G7 A1")
    other = next(move for move in ("E7", "J7", "G5") if not proof.opening().follows(after(board, move)))
    assert [each for each in analyze(after(board, other)).moments if each.review.player is Player.BLACK] == []


def test_the_study_board_walks_through_it():
    shown = typed_into("study", "engine next next", "--proof")
    assert "The proof plays G7." in shown[1]
    assert f"loses within {proof.opening().longest - 1} moves" in shown[2]
    assert "Move 2/2" in shown[3]
