"""Measure the levels: python -m benchmarks.ladder steps|novice|streak [LEVEL...]"""

import click

from benchmarks.novice import Novice
from pente_core import Rules
from pente_core.arena import play_match
from pente_core.game.levels import TOP_LEVEL

SLOW_LEVELS = 3
# A GTP engine keeps one seed while it runs, so it is started again after this many games.
GAMES_PER_SEED = 4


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
    settings = {"rules": Rules(size=size), "workers": workers}
    for level in levels or range(1 + (measure == "steps"), TOP_LEVEL + 1):
        count = games or (100 if level > TOP_LEVEL - SLOW_LEVELS else 200)
        if measure == "steps":
            result = play_match(f"level:{level}", f"level:{level - 1}", games=count, **settings, seed=seed)
            seconds = result.seconds_per_move[0]
            text = "scores {:.1%}, {:+.0f} Elo ({:+.0f} to {:+.0f})".format(
                result.score, result.elo, *result.elo_interval
            )
        else:
            results = [
                play_match(
                    Novice if measure == "novice" else black.replace("{seed}", str(10_000 * seed + first)),
                    f"level:{level}",
                    games=min(GAMES_PER_SEED, count - first),
                    seed=10_000 * seed + first,
                    empty_board=True,
                    **settings,
                )
                for first in range(0, count, GAMES_PER_SEED)
            ]
            seconds = sum(result.seconds_per_move[1] for result in results) / len(results)
            text = f"black wins {sum(result.wins for result in results) / count:.1%}"
        click.echo(f"level {level:2}: {text} in {count} games, {1000 * seconds:.1f} ms a move")


if __name__ == "__main__":
    main()
