"""Rounds of play, train and match, which lead from the hand-set weights to the shipped ones."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pente_core import Rules, learn
from pente_core.arena import play_match
from pente_core.engine.network.weights import read_weights
from pente_core.learn.model import real_arrays, weights_file
from pente_core.support.system import write_whole
from tools.even_openings import stock_for
from tools.side_lines import play_side_lines


class Round(NamedTuple):
    """`games` are played at `nodes` a move. Training then makes `passes` over the games of the `last` few rounds.

    It begins with random weights, or if it `goes_on` with the best so far. Games may have `side_lines`.
    The challenger is the mean of the new weights and those before them, of `averaged` rounds in all.
    """

    games: int
    nodes: int
    passes: float
    last: int = 2
    goes_on: bool = False
    side_lines: bool = False
    averaged: int = 1


ROUNDS = {
    "pente": (
        Round(4_000, 1_000, 12),
        Round(8_000, 2_000, 8),
        Round(12_000, 2_000, 6, last=3),
        Round(20_000, 3_000, 5, last=4),
        Round(25_000, 3_000, 4, last=4),
        Round(45_000, 3_000, 12, last=4),
        Round(153_000, 5_000, 24, last=1),
        Round(52_000, 5_000, 24),
        Round(15_000, 700, 3, last=1, goes_on=True, side_lines=True),
        Round(18_400, 1_000, 3, goes_on=True, side_lines=True),
        Round(18_600, 1_000, 7, last=3, goes_on=True, side_lines=True, averaged=3),
        # The shipped weights had a third of these rounds' games on 19×19, and none on 9×9.
        Round(38_400, 8_000, 3, last=1, goes_on=True, side_lines=True, averaged=2),
        Round(34_800, 8_000, 3, goes_on=True, side_lines=True),
    ),
    "keryo": (
        Round(6_000, 1_000, 4, last=1, goes_on=True, side_lines=True),
        Round(13_800, 1_000, 6, goes_on=True, side_lines=True),
        Round(7_400, 1_200, 5, last=3, goes_on=True, side_lines=True, averaged=2),
        Round(23_200, 3_000, 6, last=1, goes_on=True, side_lines=True),
    ),
}
MATCH_GAMES = 600

_SHARE_BY_SIZE = {13: 0.52, 19: 0.45, 9: 0.03}
_WEIGHTS = "weights.bin"


def train(
    folder: Path,
    report: Callable[[str], object],
    rounds: Sequence[Round],
    first: bytes,
    match_games: int = MATCH_GAMES,
    variant: str = "pente",
) -> Path:
    """Run the rounds that the folder lacks, from the `first` weights, and return the path of the best weights."""
    places = [folder / f"round-{number}" for number in range(len(rounds) + 1)]
    places[0].mkdir(parents=True, exist_ok=True)
    write_whole(places[0] / _WEIGHTS, first)
    for number, plan in enumerate(rounds, 1):
        before, place = places[number - 1 : number + 1]
        if (place / _WEIGHTS).exists():
            continue
        report(f"Round {number} of {len(rounds)}: playing {plan.games:,} games")
        for size, share in _SHARE_BY_SIZE.items():
            games, seed = max(round(plan.games * share), 1), 100 * number + size
            (play_side_lines if plan.side_lines else learn.self_play)(
                place / str(size),
                games=games,
                seed=seed,
                rules=Rules(size=size, variant=variant),
                nodes=plan.nodes,
                weights=before / _WEIGHTS,
            )
        challenger, recent = place / "challenger.bin", places[1 : number + 1][-plan.last :]
        folders = [each / str(size) for each in recent for size in _SHARE_BY_SIZE]
        start = before / _WEIGHTS if plan.goes_on else None
        learned = learn.train(folders, challenger, epochs=plan.passes, seed=number, start=start)
        report(f"  trained on {learned:,} positions")
        write_whole(
            challenger, _mean([challenger, *(each / _WEIGHTS for each in places[:number][::-1])][: plan.averaged])
        )
        # Both have the same layers, so equal nodes are equal time.
        players = (f"engine:nodes={plan.nodes},hash_mb=2,weights={path}" for path in (challenger, before / _WEIGHTS))
        result = play_match(*players, games=match_games, seed=number, openings=stock_for(Rules(variant=variant)))
        report(f"  {result.score:.1%} of {result.games} games against the best so far ({result.elo:+.0f} Elo)")
        # Written last, because it marks the round as done.
        write_whole(place / _WEIGHTS, (challenger if result.score > 0.5 else before / _WEIGHTS).read_bytes())
    return places[-1] / _WEIGHTS


def _mean(paths: list[Path]) -> bytes:
    """It makes sense only for networks that went on from each other."""
    weights = [read_weights(path) for path in paths]
    arrays = [real_arrays(each) for each in weights]
    return weights_file(
        {name: np.mean([each[name] for each in arrays], axis=0) for name in arrays[0]}, weights[0].variant
    )
