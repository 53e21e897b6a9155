"""Measure the levels: python -m benchmarks.ladder steps|novice|streak [LEVEL...]

Matches between levels are kept in build/ladder, so the same command resumes. Remove that folder after a change to
the engine, its weights or the way that levels choose.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.novice import Novice
from pente_core import Rules
from pente_core.arena import play_match
from pente_core.game.ai.levels import LEVELS, TOP_LEVEL
from pente_core.support.system import write_whole

FOLDER = Path("build/ladder")
SLOW_LEVELS = 3
# A GTP engine keeps one seed while it runs, so it is started again after this many games.
GAMES_PER_SEED = 4


class Score(NamedTuple):
    """A match, as its first player sees it."""

    share: float
    elo: float
    lowest_elo: float
    highest_elo: float
    seconds_per_move: float


def score_between(first: int, second: int, workers: int | None, **settings: object) -> Score:
    """A match of two levels, played unless it has been kept. `settings` are those of `play_match`."""
    key = repr((LEVELS[first - 1], LEVELS[second - 1], sorted(settings.items())))
    path = FOLDER / f"{first}-{second}-{hashlib.sha256(key.encode()).hexdigest()[:12]}.json"
    if not path.exists():
        result = play_match(f"level:{first}", f"level:{second}", workers=workers, **settings)
        FOLDER.mkdir(parents=True, exist_ok=True)
        score = result.score, result.elo, *result.elo_interval, result.seconds_per_move[0]
        write_whole(path, json.dumps(score).encode())
    return Score(*json.loads(path.read_text()))


@click.command()
@click.argument("measure", type=click.Choice(["steps", "novice", "streak"]))
@click.argument("levels", type=click.IntRange(1, TOP_LEVEL), nargs=-1)
@click.option("--games", type=int, help="The default is 200, and 100 for the top three levels.")
@click.option("--black", default="level:6", show_default=True, help="Black in `streak`. `{seed}` changes as it goes.")
@click.option("--size", default=13, show_default=True)
@click.option("--workers", type=int)
@click.option("--seed", default=1)
def main(
    measure: str, levels: tuple[int, ...], games: int | None, black: str, size: int, workers: int | None, seed: int
) -> None:
    """`steps` plays each level against the one below. The others put it as white against a fixed black player."""
    rules = Rules(size=size)
    for level in levels or range(2 if measure == "steps" else 1, TOP_LEVEL + 1):
        count = games or (100 if level > TOP_LEVEL - SLOW_LEVELS else 200)
        if measure == "steps":
            score = score_between(level, level - 1, workers, games=count, rules=rules, seed=seed)
            text = "scores {:.1%}, {:+.0f} Elo ({:+.0f} to {:+.0f})".format(*score)
            seconds = score.seconds_per_move
        else:
            results = [
                play_match(
                    Novice if measure == "novice" else black.replace("{seed}", str(10_000 * seed + first)),
                    f"level:{level}",
                    games=min(GAMES_PER_SEED, count - first),
                    seed=10_000 * seed + first,
                    empty_board=True,
                    rules=rules,
                    workers=workers,
                )
                for first in range(0, count, GAMES_PER_SEED)
            ]
            seconds = sum(result.seconds_per_move[1] for result in results) / len(results)
            text = f"black wins {sum(result.wins for result in results) / count:.1%}"
        click.echo(f"level {level:2}: {text} in {count} games, {1000 * seconds:.1f} ms a move")


if __name__ == "__main__":
    main()
