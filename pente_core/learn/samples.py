"""Self-play positions, turned into what the network should say about them."""

import os
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pente_core.engine.scores import chance_of
from pente_core.errors import PenteError
from pente_core.learn.shards import Shard, read_shards
from pente_core.rules.options import MAX_SIZE, VARIANTS

Folders = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Samples = NDArray[np.void]

# The layout of `Sample` in gradients.pyx.
SAMPLE = np.dtype(
    [
        ("stones", "i1", MAX_SIZE * MAX_SIZE),
        ("size", "u1"),
        ("taken", "u1", 2),
        ("best", "i2"),
        ("chance", "f4"),
        ("policy_share", "f4"),
    ]
)

# A position's target is its search's chance of winning, blended with this share of the next position's target.
# Later searches see further, and the last ones are proofs.
_LOOKAHEAD = 0.7
# The policy's loss is far larger than the value's, and would take over the features that they share.
_POLICY_SHARE = 0.15
_LOST_POLICY_SHARE = 0.25
# Whole games are held out, since the positions of one game give each other away.
_GAMES_PER_HELD_OUT = 20


class Dataset(NamedTuple):
    """`given` counts the shards' positions. `is_held_out` says which samples only measure, and are not learned."""

    variant: str
    given: int
    samples: Samples
    is_held_out: NDArray[np.bool_]


def read_dataset(folders: Folders) -> Dataset:
    """The samples of every shard in these folders, in order. Positions with a four on the board are left out,
    because the search never asks the network about them."""
    paths = folders if isinstance(folders, Iterable) and not isinstance(folders, str) else [folders]
    parts, held_out, variants, given, games = [], [], set(), 0, 0
    for folder in paths:
        for shard in read_shards(folder):
            variants.add(shard.variant)
            if len(variants) > 1:
                raise PenteError("these folders mix Pente and Keryo, and one network plays only one of them")
            is_kept, numbers = ~_has_four(shard.stones), games + np.unique(shard.game, return_inverse=True)[1]
            parts.append(_samples_of(shard)[is_kept])
            # From the second game on, so that even a small folder has one.
            held_out.append(numbers[is_kept] % _GAMES_PER_HELD_OUT == 1)
            given, games = given + len(shard), int(numbers.max()) + 1
    if not any(map(len, parts)):
        raise PenteError("there are no self-play positions to train on")
    return Dataset(variants.pop(), given, np.concatenate(parts), np.concatenate(held_out))


def _samples_of(shard: Shard) -> Samples:
    """A game with no scores, such as people's, has only its result to learn the value from."""
    samples = np.zeros(len(shard), SAMPLE)
    samples["stones"][:, : shard.size**2] = shard.stones.reshape(len(shard), -1)
    samples["size"], samples["best"] = shard.size, shard.best
    samples["taken"] = shard.pairs * VARIANTS[shard.variant].stones_per_count
    scores, places = np.unique(shard.score, return_inverse=True)
    expected = np.array([chance_of(score) for score in scores.tolist()])[places]
    is_searched = np.isin(shard.game, shard.game[shard.score != 0])
    samples["chance"] = np.where(is_searched, _targets(shard, expected), (shard.result + 1) / 2)
    samples["policy_share"] = _POLICY_SHARE * np.where(expected == 0, _LOST_POLICY_SHARE, 1)
    return samples


def _targets(shard: Shard, expected: NDArray[np.float64]) -> list[float]:
    """A proof needs no help, and what followed a stray move says nothing about the position before it."""
    follows_on = (shard.game[:-1] == shard.game[1:]) & ((shard.best == shard.played) & (expected % 1 > 0))[:-1]
    targets: list[float] = expected.tolist()
    for row in np.flatnonzero(follows_on)[::-1].tolist():
        targets[row] += _LOOKAHEAD * (1 - targets[row + 1] - targets[row])
    return targets


def _has_four(stones: NDArray[np.int8]) -> NDArray[np.bool_]:
    span = stones.shape[1] - 4
    stretches = (
        [stones[:, :, step : step + span] for step in range(5)],
        [stones[:, step : step + span, :] for step in range(5)],
        [stones[:, step : step + span, step : step + span] for step in range(5)],
        [stones[:, step : step + span, 4 - step : 4 - step + span] for step in range(5)],
    )
    return np.asarray(
        np.any([(np.abs(np.sum(five, axis=0, dtype=np.int8)) == 4).any(axis=(1, 2)) for five in stretches], axis=0)
    )
