"""Mines the shipped puzzles from self-play: `python -m tools.puzzles FOLDER`."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import click

from pente_cli.failures import one_line_failures
from pente_cli.reports.progress import ProgressLine
from pente_core import Board
from pente_core.learn import read_shards, self_play
from pente_core.learn.shards import proved_wins
from pente_core.study.puzzles.collection import LONGEST, SHIPPED_PUZZLES, SHORTEST, puzzle_file
from pente_core.support.system import write_whole
from tools.mining import mine

_GAMES = 5000
# Quick games have the slips that leave a win on the board.
_NODES = 1000
_EACH_LENGTH = 70


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Play games into FOLDER, and replace the shipped puzzles with those found in them."""
    puzzles = []
    with one_line_failures(), ProgressLine("puzzles") as progress:
        self_play(folder, games=_GAMES, nodes=_NODES)
        for puzzle in mine(_games(folder), _EACH_LENGTH):
            puzzles.append(puzzle)
            progress.update(len(puzzles), _EACH_LENGTH * (LONGEST - SHORTEST + 1))
        write_whole(SHIPPED_PUZZLES, puzzle_file(puzzles))
    click.echo(f"Wrote {len(puzzles)} puzzles to {SHIPPED_PUZZLES}")


def _games(folder: Path) -> Iterator[Iterator[tuple[Board, int]]]:
    for shard in read_shards(folder):
        for _game, wins in itertools.groupby(proved_wins(shard), key=lambda win: win[0]):
            yield ((board, length) for _game, board, length in wins)


if __name__ == "__main__":
    main()
