"""The checker and each of its shortcuts, against brute force. `PENTE_PROOF_BOARDS` asks for more boards."""

import os

import pytest

from pente_core import Board, Engine, PenteError, Player, proof
from pente_core.proof.checker import Checker
from pente_core.proof.claim import Claim, StoredMoves
from pente_core.proof.leaf_solver import LeafSolver
from tests.engine.brute_force import move_wins_within
from tests.proof.boards import after, after_a_pass, claiming, crowded_board, referee_of, refereed

BOARDS = int(os.environ.get("PENTE_PROOF_BOARDS", "400"))
VARIANTS = pytest.mark.parametrize("variant", ["pente", "keryo"])


def checker_for(claim, memory_mb=1):
    return Checker(LeafSolver(claim.start, 1, 20_000), claim.start.rules, claim.winner, memory_mb)


@VARIANTS
def test_shortcut_1_accepts_a_win_in_two_only_where_brute_force_does(variant):
    verdicts = []
    for seed in range(BOARDS):
        board = crowded_board(seed, 5 + seed % 4, variant)
        for move in board.legal_moves():
            passed = None if after(board, move).outcome else after_a_pass(after(board, move))
            if passed and any(after(passed, second).outcome for second in passed.legal_moves()):
                # One move is left, so the solver can only win at once, and the checker's own shortcut decides.
                moves, _ = checker_for(claiming(board, move, 2)._claim).check(after(board, move), 1)
                verdicts.append(moves == 1)
                assert verdicts[-1] == move_wins_within(board, move, 2), (board.position(), move)
    assert min(verdicts.count(True), verdicts.count(False)) > BOARDS // 4


def same_moves_win(leaf_solver, passed, referee, moves_left):
    """Play the moves of the game after the pass, with a referee who also has the idle stone and tries every reply."""
    move, _ = leaf_solver.win(passed, moves_left)
    passed, referee = after(passed, move), refereed(referee, move)
    assert len(referee.stones) == len(list(passed)) + 1
    if referee.ending or moves_left == 1:
        return referee.winner is referee.turn.other
    finishes = [point for point in passed.legal_moves() if after(after_a_pass(passed), point).outcome]
    for reply in referee.legal_moves():
        child = refereed(referee, reply)
        if child.ending:
            return False
        is_finished = any(point not in child.stones and refereed(child, point).winner for point in finishes)
        if not (is_finished or same_moves_win(leaf_solver, after(passed, reply), child, moves_left - 1)):
            return False
    return True


@VARIANTS
def test_shortcut_2_skips_only_replies_that_lose_to_the_same_moves(variant):
    lengths = []
    for seed in range(2 * BOARDS):
        board = crowded_board(seed, 7 + seed % 3, variant, share=(0.2, 0.4))
        claim = Claim(board, board.turn.other, 6, StoredMoves())
        idle, moves = checker_for(claim).idle_replies(board, claim.longest)
        for reply in idle if moves > 1 and len(lengths) <= 2 * BOARDS else ():
            referee = refereed(referee_of(board), reply)
            assert not referee.ending
            assert same_moves_win(LeafSolver(board, 1, 0), after_a_pass(board), referee, 6), (board.position(), reply)
            lengths.append(moves)
    assert len(lengths) > BOARDS
    assert max(lengths) > 3


def test_shortcut_3_knows_images_and_nothing_else():
    board = Board("G7 A1 E7 N2 F7")
    claim = Claim(board, Player.BLACK, 30, StoredMoves())
    won = Board("G7 A1 F7 N2 G8 A13 F8 N13 E7")
    checker = checker_for(claim, memory_mb=0)
    moves, _ = checker.check(won, 30)
    positions = checker.positions
    assert [checker.check(won.transform(symmetry), 30)[0] for symmetry in range(8)] == [moves] * 8
    assert checker.positions == positions
    # Not with less time, and not with captures that let white win first.
    assert checker.check(won, 1)[0] is None
    stones = "G7 F7 E7 G8 F8 B11 C11", "A1 N2 A13 A11"
    level, behind = (Board.from_stones(*stones, turn=Player.WHITE, captured=(0, taken)) for taken in (0, 8))
    assert checker.check(level, 30)[0]
    assert checker.check(behind, 30)[0] is None


def longest_game(found, board, referee):
    """The naive interrogator: the referee's every reply, and no memory."""
    if referee.ending:
        assert referee.winner is found.winner
        return 0
    if referee.turn is not found.winner:
        return max(longest_game(found, after(board, move), refereed(referee, move)) for move in referee.legal_moves())
    wins = (move for move in board.legal_moves() if after(board, move).outcome)
    move = next((move for move in wins if after(board, move).outcome.winner), None) or found.move(board)
    return 1 + longest_game(found, after(board, move), refereed(referee, move))


@VARIANTS
def test_the_naive_referee_agrees_with_whole_proofs(variant):
    lengths = []
    for seed in range(BOARDS // 8):
        board = crowded_board(seed, 5 + seed % 2, variant, share=(0.7, 0.8))
        # A draw is slow to show, so only boards that a search can decide are tried.
        if Engine(hash_mb=1).search(board, nodes=5000).win_in:
            found = proof.prove(board, workers=1, memory_mb=32)
            assert proof.check(found, workers=1, memory_mb=32).longest <= found.longest
            lengths.append(longest_game(found, board, referee_of(board)))
            assert lengths[-1] <= found.longest
            with pytest.raises(PenteError, match="the proof fails"):
                proof.check(proof.Proof(Claim(board, found.winner.other, 30, StoredMoves())), workers=1, memory_mb=32)
    assert max(lengths) > 3
