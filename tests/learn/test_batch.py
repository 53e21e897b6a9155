import contextlib
import threading

import numpy as np
import pytest

from pente_core import Board, IllegalMoveError, PenteError, Player, Point, Rules
from pente_core.learn import BatchEnv


def expected_view(board):
    size, is_black = board.rules.size, board.turn is Player.BLACK
    stones = board.to_numpy() * (1 if is_black else -1)
    constants = board.pairs(board.turn), board.pairs(board.turn.other), is_black
    legal = np.zeros(size * size, bool)
    legal[[row * size + column for column, row in board.legal_moves()]] = True
    return np.stack([stones == 1, stones == -1, *(np.full((size, size), value) for value in constants)]), legal


def random_actions(step, generator):
    return (generator.random(step.legal.shape) + step.legal).argmax(axis=1)


@pytest.mark.parametrize("rules", [*(Rules(size=size) for size in (5, 8, 13, 17, 19)), Rules(size=7, tournament=True)])
def test_random_games_match_the_board(rules):
    env, boards, generator = BatchEnv(6, rules), [Board((), rules) for _ in range(6)], np.random.default_rng(1)
    step, endings = env.reset(), set()
    for _ in range(300):
        actions = random_actions(step, generator)
        step = env.step(actions)
        for index, action in enumerate(actions):
            boards[index].push(Point(action % rules.size, action // rules.size))
            outcome = boards[index].outcome
            assert (step.done[index], step.reward[index]) == (bool(outcome), bool(outcome and outcome.winner))
            if outcome:
                endings.add(outcome.ending)
                boards[index] = Board((), rules)
            planes, legal = expected_view(boards[index])
            assert (step.observation[index] == planes).all()
            assert (step.legal[index] == legal).all()
    assert endings >= ({"full", "five"} if rules.size == 5 else {"five"})


def test_the_fifth_pair_wins():
    env = BatchEnv(1)
    for row in range(0, 10, 2):
        *_, step = [env.step([row * 13 + column]) for column in (0, 1, 12, 2, 3)]
        assert (step.reward[0], step.done[0]) == (row == 8, row == 8)
        env.step([row * 13 + 7])


def test_reset_empties_the_boards():
    env = BatchEnv(3)
    env.step([0, 1, 2])
    step = env.reset()
    assert (len(env), env.rules) == (3, Rules())
    assert (step.observation.shape, step.legal.shape, step.legal.dtype) == ((3, 5, 13, 13), (3, 169), bool)
    assert step.legal.all()
    assert not any(array.any() for array in (step.observation[:, :4], step.reward, step.done))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([5, 6, 2], "board 2: C1 is already occupied"),
        ([5, 169, 7], "board 1: an action must be a whole number from 0 to 168, not 169"),
        ([5, -1, 7], "board 1: .* not -1"),
        ([5, 2**32 + 6, 7], "board 1: "),
        ([5, 10**30, 7], "board 1: "),
        (np.array([5, 2**64 - 1, 7], np.uint64), "board 1: .* not 18446744073709551615"),
        ([5, 6.5, 7], "board 1: .* not 6.5"),
        ([5, None, 7], "board 1: "),
        (np.array([5.0, 6.0, 7.0]), "board 0: "),
        (np.ones(3, bool), "board 0: "),
        (["G7", "G7", "G7"], "board 0: "),
        ([5, 6], r"each board, in shape \(3,\), not shape \(2,\)"),
        ([[5], [6], [7]], "each board"),
        ([5, [6, 6], 7], "each board"),
        (None, "each board"),
    ],
)
def test_a_bad_step_changes_no_board(actions, message):
    env, untouched = BatchEnv(3), BatchEnv(3)
    env.step([0, 1, 2])
    untouched.step([0, 1, 2])
    with pytest.raises(PenteError, match=message):
        env.step(actions)
    assert (env.step([5, 6, 7]).observation == untouched.step([5, 6, 7]).observation).all()


def test_the_tournament_rule():
    env = BatchEnv(1, Rules(tournament=True))
    assert np.flatnonzero(env.reset().legal).tolist() == [84]
    with pytest.raises(IllegalMoveError, match=r"board 0: .* centre"):
        env.step([0])
    env.step([84])
    assert env.step([0]).legal.sum() == 169 - 25 - 1
    with pytest.raises(IllegalMoveError, match=r"board 0: .* outside"):
        env.step([85])


@pytest.mark.parametrize("kind", ["i1", "u1", ">i4", "u8", object])
def test_any_integer_array_will_do(kind):
    step = BatchEnv(2).step(np.array([14, 0, 27, 0], kind)[::2])
    assert np.argwhere(step.observation[:, 1]).tolist() == [[0, 1, 1], [1, 2, 1]]


def test_returned_arrays_belong_to_the_caller():
    env = BatchEnv(2)
    first = env.step([0, 1])
    kept = first.observation.copy()
    first.legal[:] = False
    second = env.step([2, 3])
    assert (first.observation == kept).all()
    assert not any(np.shares_memory(getattr(first, name), getattr(second, name)) for name in vars(first))


@pytest.mark.parametrize("arguments", [(0,), (-1,), (2.0,), (10**12,), (4, 13)])
def test_bad_arguments(arguments):
    with pytest.raises(PenteError):
        BatchEnv(*arguments)


def test_two_threads_take_whole_steps():
    env, accepted = BatchEnv(4096), []
    # No two of these points are neighbours, so no game ends.
    actions = [row * 13 + column for row in range(0, 13, 2) for column in range(0, 13, 2)]

    def play():
        for action in actions:
            with contextlib.suppress(IllegalMoveError):
                observation = env.step(np.full(4096, action)).observation
                accepted.append((action, (observation == observation[0]).all(), observation[0, :2].sum()))

    threads = [threading.Thread(target=play) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(accepted) == [(action, True, count) for count, action in enumerate(actions, 1)]
