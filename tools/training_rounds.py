"""Rounds of play, train and match, which lead from the hand-set weights to the shipped ones."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pente_core import Rules, learn
from pente_core.arena import play_match
from pente_core.support.system import write_whole
from tools.even_openings import stock_for


class Round(NamedTuple):
    """`games` are played at `nodes` a move. Training then makes `passes` over the games of the `last` few rounds.

    It begins with random weights, or if it `goes_on` with the best so far.
    """

    games: int
    nodes: int
    passes: float
    last: int = 2
    goes_on: bool = False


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
    ),
    "keryo": (
        Round(9_800, 2_500, 14),
        Round(19_200, 2_500, 14),
        Round(8_200, 2_500, 6, last=1, goes_on=True),
        Round(17_250, 2_500, 8, goes_on=True),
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
            learn.self_play(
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
        # Both have the same layers, so equal nodes are equal time.
        players = (f"engine:nodes={plan.nodes},hash_mb=2,weights={path}" for path in (challenger, before / _WEIGHTS))
        result = play_match(*players, games=match_games, seed=number, openings=stock_for(Rules(variant=variant)))
        report(f"  {result.score:.1%} of {result.games} games against the best so far ({result.elo:+.0f} Elo)")
        # Written last, because it marks the round as done.
        write_whole(place / _WEIGHTS, (challenger if result.score > 0.5 else before / _WEIGHTS).read_bytes())
    return places[-1] / _WEIGHTS
