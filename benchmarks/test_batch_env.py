"""BatchEnv against PettingZoo's Go on 13×13, by CPU time. Choosing the actions is not timed on either side."""

import time

import numpy as np
import pytest

from pente_core.engine.speed import bench_boards
from pente_core.learn import BatchEnv

BOARDS = 4096
STEPS = 300
GO_STEPS = 3000
TARGET = 300

pytestmark = pytest.mark.benchmark(timer=time.process_time)


def batch_replay():
    """A function that replays recorded random games, and the moves that it makes."""
    env, generator, script = BatchEnv(BOARDS), np.random.default_rng(1), []
    step = env.reset()
    for _ in range(STEPS):
        script.append((generator.random(step.legal.shape, np.float32) + step.legal * np.float32(2)).argmax(axis=1))
        step = env.step(script[-1])

    def replay():
        step = env.reset()
        for actions in script:
            step = env.step(actions)  # Held until the next one arrives, as an agent would hold it.
        return step

    return replay, BOARDS * STEPS


def go_replay():
    """The same for Go, whose `last` gives the observation and the mask."""
    env = pytest.importorskip("pettingzoo.classic.go.go").env(board_size=13)
    generator, script = np.random.default_rng(1), []
    env.reset()
    for _ in range(GO_STEPS):
        script.append(generator.choice(np.flatnonzero(env.last()[0]["action_mask"])))
        env.step(script[-1])
        if env.last()[2]:
            env.reset()

    def replay():
        env.reset()
        for action in script:
            env.step(action)
            if env.last()[2]:
                env.reset()

    return replay, GO_STEPS


def best_rate(replay, steps):
    times = []
    for _ in range(3):
        started = time.process_time()
        replay()
        times.append(time.process_time() - started)
    return steps / min(times)


def test_steps_a_second_against_go(benchmark, capsys):
    theirs = best_rate(*go_replay())
    replay, steps = batch_replay()
    benchmark.pedantic(replay, rounds=3)
    ours = steps / benchmark.stats["min"]
    benchmark.extra_info.update(steps_per_second=ours, go_steps_per_second=theirs)
    with capsys.disabled():
        print(f"\nBatchEnv {ours:,.0f} steps/s, Go {theirs:,.0f} steps/s: {ours / theirs:,.0f} times")
    assert ours >= TARGET * theirs


@pytest.mark.benchmark(group="a step of 4,096 boards")
@pytest.mark.parametrize("is_branched", [False, True], ids=["plain", "branched"])
def test_branching_and_stepping(benchmark, is_branched):
    generator, trunk = np.random.default_rng(1), BatchEnv.from_boards([bench_boards()[0]] * BOARDS)
    leaves, actions = generator.integers(BOARDS, size=BOARDS), np.zeros(BOARDS, np.int64)

    def step(env):
        return (env.copy(leaves) if is_branched else env).step(actions)

    last = benchmark.pedantic(step, setup=lambda: ((trunk.copy(),), {}), rounds=200, warmup_rounds=5)
    assert not last.legal[:, 0].any()
