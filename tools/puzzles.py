"""Mines the shipped puzzles from self-play: `python -m tools.puzzles FOLDER`."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from pente_cli.failures import one_line_failures
from pente_cli.reports.progress import ProgressLine
from pente_core.engine.scores import win_in_of
from pente_core.learn import board_from, read_shards, self_play
from pente_core.study.puzzles.collection import DEFENCES_FILE, LONGEST, SHORTEST, WINS_FILE, Puzzle, puzzle_file
from pente_core.support.system import write_whole
from tools.mining import Game, mine
from tools.mining_defences import QUOTAS, answers_hold, mine_defences

# Quick games have the slips that leave a win on the board. Careless ones have loose pairs that can still be saved.
_WIN_GAMES, _WIN_NODES = 5000, 1000
_DEFENCE_GAMES, _DEFENCE_NODES = 3000, 40
_EACH_LENGTH = 70
_LAST_CHECK_NODES = 2_000_000


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(["wins", "defences"]), help="Leave the other collection as it is.")
def main(folder: Path, only: str | None) -> None:
    """Play games into FOLDER, and replace the shipped puzzles with those found in them."""
    with one_line_failures():
        if only != "defences":
            self_play(folder / "wins", games=_WIN_GAMES, nodes=_WIN_NODES)
            _write(WINS_FILE, mine(games_in(folder / "wins"), _EACH_LENGTH), _EACH_LENGTH * (LONGEST - SHORTEST + 1))
        if only != "wins":
            self_play(folder / "defences", games=_DEFENCE_GAMES, nodes=_DEFENCE_NODES)
            found = mine_defences(games_in(folder / "defences"), QUOTAS)
            defences = (puzzle for puzzle in found if answers_hold(puzzle, _LAST_CHECK_NODES))
            _write(DEFENCES_FILE, defences, sum(QUOTAS.values()))


def games_in(folder: Path) -> Iterator[Game]:
    for shard in read_shards(folder):
        observations = shard.observations()
        observations[:, 4] = 1
        rows = zip(shard.game.tolist(), observations, shard.score.tolist(), strict=True)
        for _game, group in itertools.groupby(rows, key=lambda row: row[0]):
            yield ((board_from(planes), win_in_of(score)) for _game, planes, score in group)


def _write(path: Path, found: Iterable[Puzzle], most: int) -> None:
    puzzles: list[Puzzle] = []
    with ProgressLine("puzzles") as progress:
        progress.update(0, most)
        for puzzle in found:
            puzzles.append(puzzle)
            progress.update(len(puzzles), most)
    write_whole(path, puzzle_file(puzzles))
    click.echo(f"Wrote {len(puzzles)} puzzles to {path}")


if __name__ == "__main__":
    main()
