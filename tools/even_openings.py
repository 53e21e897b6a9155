"""Makes the stock of deeply screened openings in `tools/openings/`: `python -m tools.even_openings`.

Most openings that a glance finds even are not, and a pair of games from a lopsided one tells nothing about the players.
"""

import functools
from pathlib import Path

import click

from pente_core import Board, Engine, Rules, records
from pente_core.game.ai.openings import even_openings

STOCK = {
    rules: Path(__file__).with_name("openings") / f"{rules.variant}-{rules.size}.txt"
    for rules in (Rules(variant="keryo"), Rules(), Rules(size=19))
}
OPENINGS = 300
# Each search's nodes, and the furthest from even that it may score. The short ones spare most of the long one's work.
SCREENS = ((8_000, 170), (40_000, 140), (200_000, 100))


@functools.cache
def stock_for(rules: Rules) -> list[Board]:
    return [game.board for game in records.read(STOCK[rules])]


def is_even(board: Board) -> bool:
    return all(abs(Engine(hash_mb=4).search(board, nodes=nodes).score) <= most for nodes, most in SCREENS)


@click.command()
def main() -> None:
    """Fill each file. The same command resumes, so delete the files to screen them with a new engine."""
    for rules, path in STOCK.items():
        path.parent.mkdir(exist_ok=True)
        path.touch()
        lines, candidates = path.read_text().splitlines(), even_openings(rules, seed=0)
        if 0 < len(lines) < OPENINGS:
            # Past those that an earlier run has looked at.
            next(board for board in candidates if _line(board) == lines[-1])
        with path.open("a") as file:
            for _ in range(OPENINGS - len(lines)):
                print(_line(next(filter(is_even, candidates))), file=file, flush=True)
        click.echo(f"Wrote {path}")


def _line(board: Board) -> str:
    rules = board.rules
    return f'[Variant "{rules.variant.title()}"] [Size "{rules.size}"] 1. {" ".join(map(str, board.moves))} *'


if __name__ == "__main__":
    main()
