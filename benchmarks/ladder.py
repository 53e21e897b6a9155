"""Measure the levels: python -m benchmarks.ladder steps|novice|streak [LEVEL...]"""

import click

from benchmarks.novice import Novice
from pente_core.arena import play_match
from pente_core.game.levels import TOP_LEVEL

SLOW_LEVELS = 3


@click.command()
@click.argument("measure", type=click.Choice(["steps", "novice", "streak"]))
@click.argument("levels", type=click.IntRange(1, TOP_LEVEL), nargs=-1)
@click.option("--games", type=int, help="The default is 200, and 100 for the top three levels.")
@click.option("--black", "black_level", default=6, show_default=True, help="Black's level in `streak`.")
@click.option("--seed", default=1)
def main(measure: str, levels: tuple[int, ...], games: int | None, black_level: int, seed: int) -> None:
    """`steps` plays each level against the one below. The others put it as white against a fixed black player."""
    for level in levels or range(1 + (measure == "steps"), TOP_LEVEL + 1):
        count = games or (100 if level > TOP_LEVEL - SLOW_LEVELS else 200)
        if measure == "steps":
            result = play_match(f"level:{level}", f"level:{level - 1}", games=count, seed=seed)
            seconds = result.seconds_per_move[0]
            text = "scores {:.1%}, {:+.0f} Elo ({:+.0f} to {:+.0f})".format(
                result.score, result.elo, *result.elo_interval
            )
        else:
            black = Novice if measure == "novice" else f"level:{black_level}"
            result = play_match(black, f"level:{level}", games=count, seed=seed, empty_board=True)
            seconds, text = result.seconds_per_move[1], f"black wins {result.wins / count:.1%}"
        click.echo(f"level {level:2}: {text} in {count} games, {1000 * seconds:.1f} ms a move")


if __name__ == "__main__":
    main()
