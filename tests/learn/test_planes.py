import copy
import pickle

import numpy as np
import pytest

from pente_core import Board, IllegalMoveError, PenteError, Player, Point, Rules, learn
from pente_core.learn import BatchEnv, Shard
from tests.positions import drawn_board, random_board

BOARDS = [random_board(seed, 9, 20 + seed) for seed in range(24)]
ABOUT_TO_WIN = Board("A1 J9 B1 J7 C1 J5 D1 J3", Rules(size=9))


def test_boards_and_observations_convert_to_each_other():
    assert any(board.pairs(Player.BLACK) != board.pairs(Player.WHITE) for board in BOARDS)
    shown = BatchEnv.from_boards(BOARDS).observe()
    assert np.array_equal(shown.observation, [learn.observe(board) for board in BOARDS])
    assert [learn.board_from(planes) for planes in shown.observation] == BOARDS


@pytest.mark.parametrize("symmetry", range(8))
def test_observations_and_policies_turn_as_boards_do(symmetry):
    plain = BatchEnv.from_boards(BOARDS).observe()
    turned = BatchEnv.from_boards(board.transform(symmetry) for board in BOARDS).observe()
    observations, policies = learn.transform(plain.observation, plain.legal, symmetry)
    assert np.array_equal(observations, turned.observation)
    assert np.array_equal(policies, turned.legal)


@pytest.mark.parametrize("rules", [Rules(size=7), Rules(size=9, tournament=True), Rules(size=7, variant="keryo")])
def test_a_shard_gives_back_the_boards_of_its_games(tmp_path, rules):
    learn.self_play(tmp_path, games=6, nodes=20, rules=rules)
    (shard,) = learn.read_shards(tmp_path)
    assert np.array_equal(shard.observations(), [learn.observe(shard.board(row)) for row in range(len(shard))])
    for row in range(len(shard)):
        board = shard.board(row)
        board.push(divmod(int(shard.played[row]), rules.size)[::-1])
        assert board.rules == rules
        assert board.outcome or board == shard.board(row + 1)
    with pytest.raises(PenteError, match=r"was started with (opening|variant)"):
        learn.self_play(tmp_path, games=7, nodes=20, rules=Rules(size=rules.size, tournament=not rules.tournament))


def test_finished_games_become_a_shard():
    won = Board("A1 E5 B1 E4 C1 E3 D1 D5 E1", Rules(size=5))
    shard = Shard.from_games([won, drawn_board()])
    assert shard.board(8) == Board(won.moves[:8], won.rules)
    assert shard.result[:10].tolist() == [1, -1, 1, -1, 1, -1, 1, -1, 1, 0]
    assert (shard.played[8], shard.game[9]) == (4, 1)
    with pytest.raises(PenteError, match="finished games"):
        Shard.from_games([Board("G7")])


@pytest.mark.parametrize(
    "duplicate", [BatchEnv.copy, copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_copy_is_independent_and_keeps_the_final_boards(duplicate):
    env = BatchEnv.from_boards([ABOUT_TO_WIN, ABOUT_TO_WIN])
    step = env.step([4, 40])
    twin = duplicate(env)
    env.reset()
    assert (step.done.tolist(), step.reward.tolist()) == ([True, False], [1, 0])
    assert twin.board(1) == Board([*ABOUT_TO_WIN.moves, "E5"], twin.rules) != env.board(1)
    assert (twin.final_board(0).outcome.winner, twin.final_board(1)) == (Player.BLACK, None)


def test_chosen_boards_can_be_branched_and_stepped_in_part():
    env = BatchEnv.from_boards([BOARDS[0], ABOUT_TO_WIN]).copy([1, 1, 0, 1])
    step = env.step([4, -1, 10**9, 40], active=[True, False, False, True])
    assert step.done.tolist() == [True, False, False, False]
    assert [env.board(1), env.board(2)] == [ABOUT_TO_WIN, BOARDS[0]]
    with pytest.raises(IllegalMoveError, match="board 1"):
        env.step([0, -(2**63), 0, 0], active=[False, True, False, False])


@pytest.mark.parametrize(
    "misuse",
    [
        lambda env: env.copy([2]),
        lambda env: env.copy([-3]),
        lambda env: env.copy([]),
        lambda env: env.copy([0.5]),
        lambda env: env.board(2),
        lambda env: env.step([0, 0], active=[1, 0]),
        lambda env: env.step([0, 0], active=[True]),
        lambda env: BatchEnv.from_boards([]),
        lambda env: BatchEnv.from_boards([Board(), BOARDS[0]]),
        lambda env: BatchEnv.from_boards([drawn_board()]),
        lambda env: learn.board_from(np.zeros((4, 9, 9))),
        lambda env: learn.transform(np.zeros((5, 9, 9)), np.zeros(80), 1),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(PenteError):
        misuse(BatchEnv(2))


def test_actions_and_points_are_inverses():
    assert (learn.action_of("B3", 9), learn.point_of(np.int64(19), 9)) == (19, Point(1, 2))
    assert [learn.action_of(learn.point_of(action, 13), 13) for action in range(169)] == list(range(169))
    for wrong in (lambda: learn.action_of("K1", 9), lambda: learn.point_of(81, 9), lambda: learn.point_of(0, 4)):
        with pytest.raises(PenteError):
            wrong()
