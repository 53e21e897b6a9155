"""Fit `practical_chance` to people's games: `fit_chances.py DATA_FOLDER`. It takes about three minutes.

It prints the line for `pente_core/study/choices.py`, and how that curve and the shipped one match the results.
It fails if the shipped one is more than five points out anywhere.
"""

import itertools
import math
import random
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pente_core import Board, Engine, Rules, SearchResult
from pente_core.study.choices import FITTED, Curve

POSITIONS, NODES = 14_400, 20_000
# Every sixth position of a game is taken, starting from one of these moves.
FIRST_MOVES, STRIDE = range(4, 10), 6
TOLERANCE = 0.05
ESTIMATES = {"50% to 65%": 0.65, "65% to 80%": 0.8, "80% to 95%": 0.95, "over 95%": 1}
PROOFS = {"a win in 11 or more": 11, "in 7 to 10": 7, "in 4 to 6": 4, "in 1 to 3": 1}


class Sample(NamedTuple):
    """A search, and whether the side to move went on to win."""

    result: SearchResult
    won: bool


def samples_of(path: Path) -> Iterator[Sample]:
    rng, engine = random.Random(1), Engine(hash_mb=16)
    games = [line.split() for line in path.read_text().splitlines()]
    rng.shuffle(games)
    for result, _ending, _black_pairs, _white_pairs, *moves in games:
        if result in ("1-0", "0-1") and len(moves) >= 8:
            for count in range(rng.choice(FIRST_MOVES), len(moves), STRIDE):
                engine.clear()
                found = engine.search(Board(moves[:count], Rules(size=19)), nodes=NODES)
                yield Sample(found, (result == "1-0") == (count % 2 == 0))


def squared_error(curve: Curve, samples: list[Sample]) -> float:
    return math.fsum((curve.chance(result.score, result.win_in) - won) ** 2 for result, won in samples)


def fit(samples: list[Sample]) -> Curve:
    """Least squares, by steps to the best neighbour on a grid."""
    steps, curve = Curve(ceiling=0.01, score_scale=50, proof_scale=0.2), FITTED
    while True:
        around = (
            [round(value + side * step, 2) for side in (0, -1, 1)] for value, step in zip(curve, steps, strict=True)
        )
        best = min(map(Curve._make, itertools.product(*around)), key=lambda each: squared_error(each, samples))
        if best == curve:
            return curve
        curve = best


def row_of(result: SearchResult) -> str:
    if result.win_in:
        return next(name for name, shortest in PROOFS.items() if abs(result.win_in) >= shortest)
    return next(name for name, highest in ESTIMATES.items() if max(result.chance, 1 - result.chance) <= highest)


def main(folder: Path) -> int:
    samples = list(itertools.islice(samples_of(folder / "games.txt"), POSITIONS))
    curve, worst = fit(samples), 0.0
    print(f"FITTED = {curve}\n\n{'the engine says':20} positions  that side won  this fit  shipped")
    for name in (*ESTIMATES, *PROOFS):
        row = [sample for sample in samples if row_of(sample.result) == name]
        wins = statistics.mean(won == (result.score >= 0) for result, won in row)
        fitted, shipped = (
            statistics.mean(each.chance(abs(result.score), abs(result.win_in or 0)) for result, _ in row)
            for each in (curve, FITTED)
        )
        print(f"{name:20} {len(row):9} {wins:14.1%} {fitted:9.1%} {shipped:8.1%}")
        worst = max(worst, abs(shipped - wins))
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
