"""Compare the levels with people, in positions from their games: python -m benchmarks.people threes|errors DATA"""

import itertools
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from pente_core import Board, Engine, Opponent, Player, Point, Rules
from pente_core.game.rating import STRENGTHS
from pente_core.rules.replay import board_after
from pente_core.study import threats

FIRST_MOVE = 5
LEVELS = range(1, 10)
# A position is undecided while the side to move has a chance in this range.
UNDECIDED = 0.1, 0.9
SCREENING_NODES = 2_000
BANDS = 0, 1700, 1900, 2100, 2300, 9999

ENGINE = Engine(hash_mb=1)
data_folder = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


class Turn(NamedTuple):
    """A position, with the move that a person played in it and that person's rating."""

    board: Board
    move: Point
    rating: int


def turns(data: Path) -> Iterator[Turn]:
    """The turns of all the games, shuffled."""
    games = [line.split()[4:] for line in (data / "games.txt").read_text().splitlines()]
    ratings = [line.split() for line in (data / "ratings.txt").read_text().splitlines()]
    places = [(game, count) for game, moves in enumerate(games) for count in range(FIRST_MOVE, len(moves))]
    random.Random(1).shuffle(places)
    for game, count in places:
        board = Board(games[game][:count], Rules(size=19))
        yield Turn(board, Point.parse(games[game][count]), int(ratings[game][count % 2]))


def moves_of(turn: Turn, seed: int) -> list[Point]:
    """The person's move, and then each level's."""
    return [turn.move, *(Opponent(level, seed).choose(turn.board) for level in LEVELS)]


def wins_within_two(board: Board) -> bool:
    return not board.outcome and ENGINE.search(board, nodes=10**6, depth=1, win_within=2).win_in in (1, 2)


def must_answer_a_three(board: Board) -> bool:
    """Whether an open three would win within two moves, and something can be done about it."""
    found = threats(board)
    if any(each.wins for each in found) or not any(e.kind == "three" and e.player is not board.turn for e in found):
        return False
    stones = ([point for point in board if board[point] is player] for player in Player)
    captured = [board.captured(player) for player in Player]
    passed = Board.from_stones(*stones, turn=board.turn.other, captured=captured, rules=board.rules)
    if wins_within_two(board) or not wins_within_two(passed):
        return False
    return not all(wins_within_two(board_after(board, move)) for move in ENGINE.policy(board))


def chance(board: Board, nodes: int, moves: list[Point] | None = None) -> float:
    ENGINE.clear()
    return ENGINE.search(board, nodes=nodes, moves=moves).chance


@click.group()
def main() -> None:
    """DATA is a folder with `games.txt` and `ratings.txt`.

    A line of the first is a 19x19 game: four words on its result, and then its moves. The same line of the second has
    the ratings of the first and the second player.
    """


@main.command()
@data_folder
@click.option("--positions", default=1500, show_default=True)
def threes(data: Path, positions: int) -> None:
    """How often each lets an open three win within two moves, where there was a defence."""
    sample = itertools.islice((t for t in turns(data) if must_answer_a_three(t.board)), positions)
    rows = [
        [wins_within_two(board_after(turn.board, move)) for move in moves_of(turn, seed)]
        for seed, turn in enumerate(sample)
    ]
    for name, lapses in zip(["people", *(f"level {level}" for level in LEVELS)], zip(*rows, strict=True), strict=True):
        click.echo(f"{name}: {statistics.fmean(lapses):.1%} of {len(lapses)}")


@main.command()
@data_folder
@click.option("--positions", default=1400, show_default=True)
@click.option("--nodes", default=5_000, show_default=True, help="For judging each move.")
def errors(data: Path, positions: int, nodes: int) -> None:
    """The chance that each gives away by a move, and where that puts people among the levels."""
    undecided = (turn for turn in turns(data) if UNDECIDED[0] < chance(turn.board, SCREENING_NODES) < UNDECIDED[1])
    ratings, rows = [], []
    for seed, turn in enumerate(itertools.islice(undecided, positions)):
        moves = moves_of(turn, seed)
        chances = {move: chance(turn.board, nodes, [move]) for move in set(moves)}
        ratings.append(turn.rating)
        rows.append([100 * (max(chances.values()) - chances[move]) for move in moves])
    peoples, *others = zip(*rows, strict=True)
    for low, high in itertools.pairwise(BANDS):
        if band := [(rating, loss) for rating, loss in zip(ratings, peoples, strict=True) if low <= rating < high]:
            rating, loss = map(statistics.fmean, zip(*band, strict=True))
            click.echo(f"people rated about {rating:.0f}: {loss:.1f} points in {len(band)} positions")
    losses = [statistics.fmean(each) for each in others]
    for level, loss in zip(LEVELS, losses, strict=True):
        click.echo(f"level {level}: {loss:.1f} points")
    loss = statistics.fmean(peoples)
    alike = np.interp(loss, losses[::-1], STRENGTHS[: len(LEVELS)][::-1])
    click.echo(f"all people: {loss:.1f} points, rated {statistics.fmean(ratings):.0f}, and {alike:.0f} on our scale")


if __name__ == "__main__":
    main()
