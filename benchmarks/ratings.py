"""Measure what the person's rating rests on: python -m benchmarks.ratings leads|simulate"""

import itertools
import math
import random
import statistics
from collections.abc import Callable

import click
import numpy as np

from benchmarks.ladder import score_between
from pente_core import Board, Opponent, Player, Rules
from pente_core.arena.rating import expected_score
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.rating import Encounter, Rating, rating_after
from pente_core.game.strength import MEASURED_SIZES, STRENGTHS, opposition, skill

OPENINGS = "free", "tournament", "g"
# Black's level and white's. White is often the stronger, which keeps the games even and so tells the most.
PAIRINGS = [(1, 1), (2, 2), (2, 3), (3, 3), (4, 4), (4, 5), (5, 6), (6, 6), (6, 7), (7, 8), (7, 9), (8, 9)]
# Most games are played under the default rules, so those get this many times the games.
DEFAULT_RULES_WEIGHT = 3
GAMES, TOLERANCE = 30, 150

# Whether the player wins against this level with this colour.
Plays = Callable[[int, Player], bool]


@click.group()
def main() -> None:
    """Both commands compare with the constants in pente_core/game/strength.py."""


@main.command()
@click.option("--games", default=40, show_default=True, help="For each pairing of levels.")
@click.option("--workers", type=int)
def leads(games: int, workers: int | None) -> None:
    """What moving first is worth under each opening rule, on both sizes together. The same command resumes."""
    for opening in OPENINGS:
        matches = []
        for size, (seed, pair) in itertools.product(MEASURED_SIZES, enumerate(PAIRINGS)):
            rules = Rules(size=size, opening=opening)
            count = DEFAULT_RULES_WEIGHT * games if rules == Rules() else games
            score = score_between(*pair, workers, games=count, rules=rules, seed=seed, empty_board=True)
            matches.append((pair, count, score.share))
        pairs, counts, shares = map(np.array, zip(*matches, strict=True))
        (weak, strong), (weak_error, strong_error) = fitted_leads(pairs, counts, shares)
        click.echo(
            f"{opening}: {weak:.0f} ± {weak_error:.0f} among beginners, "
            f"{strong:.0f} ± {strong_error:.0f} among experts, in {counts.sum()} games"
        )


def fitted_leads(pairs: np.ndarray, games: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The two leads that best explain black's scores, and their standard errors, by logistic regression."""
    strengths = np.array(STRENGTHS)[pairs - 1]
    weights = np.array([[1 - skill(mean), skill(mean)] for mean in strengths.mean(axis=1)])
    slope, found = math.log(10) / 400, np.zeros(2)
    for _ in range(20):
        expected = 1 / (1 + np.exp(-slope * (strengths[:, 0] - strengths[:, 1] + weights @ found)))
        covariance = np.linalg.inv(slope**2 * (weights.T * games * expected * (1 - expected)) @ weights)
        found += covariance @ (slope * weights.T @ (games * (shares - expected)))
    return found, np.sqrt(covariance.diagonal())


def rating_in_practice(plays: Plays, colours: tuple[Player, ...] = (Player.BLACK,)) -> float:
    """The rating after some games, each against the level that it calls even."""
    rating = Rating()
    for colour in itertools.islice(itertools.cycle(colours), GAMES):
        level = rating.even_level(colour)
        rating = rating_after(rating, Encounter(level, colour, Rules(), "won" if plays(level, colour) else "lost"))
    return rating.value


def rating_in_streak(plays: Plays) -> float:
    """The rating after some rounds of the streak, which starts again from level 1 after each loss."""
    rating, level = Rating(), 1
    for _ in range(GAMES):
        has_won = plays(level, Player.BLACK)
        rating = rating_after(rating, Encounter(level, Player.BLACK, Rules(), "won" if has_won else "lost"))
        level = min(level + 1, TOP_LEVEL) if has_won else 1
    return rating.value


WAYS: dict[str, Callable[[Plays], float]] = {
    "auto": rating_in_practice,
    "both-colours": lambda plays: rating_in_practice(plays, tuple(Player)),
    "streak": rating_in_streak,
}


def by_lot(strength: float, rng: random.Random) -> Plays:
    """A player who wins exactly as often as this strength predicts."""
    return lambda level, colour: rng.random() < expected_score(strength - opposition(colour, Rules())[level - 1])


def on_the_board(own_level: int, rng: random.Random) -> Plays:
    """A level that takes the person's place."""

    def plays(level: int, colour: Player) -> bool:
        board, own, other = Board(), Opponent(own_level, rng.getrandbits(31)), Opponent(level, rng.getrandbits(31))
        while not board.outcome:
            board.push((own if board.turn is colour else other).choose(board))
        return board.outcome.winner is colour

    return plays


def noting(plays: Plays, wins: list[bool]) -> Plays:
    def noted(level: int, colour: Player) -> bool:
        wins.append(plays(level, colour))
        return wins[-1]

    return noted


@main.command()
@click.argument("levels", type=click.IntRange(1, TOP_LEVEL), nargs=-1)
@click.option("--players", default=1000, show_default=True, help="Of each level's strength.")
@click.option("--way", "ways", type=click.Choice(list(WAYS)), multiple=True, help="By default, all.")
@click.option("--played", is_flag=True, help="The level plays real games, where by default results are drawn by lot.")
def simulate(levels: tuple[int, ...], players: int, ways: tuple[str, ...], played: bool) -> None:
    """How often the rating of a player as strong as each level is within 150 of the truth after 30 games."""
    for level in levels or range(1, 10):
        truth, rng, texts = STRENGTHS[level - 1], random.Random(level), []
        plays = on_the_board(level, rng) if played else by_lot(truth, rng)
        for name in ways or WAYS:
            wins: list[bool] = []
            errors = [WAYS[name](noting(plays, wins)) - truth for _ in range(players)]
            share = statistics.fmean(abs(error) <= TOLERANCE for error in errors)
            bias, won = statistics.fmean(errors), statistics.fmean(wins)
            texts.append(f"{name} {share:.0%} (off by {bias:+.0f} on average, wins {won:.0%})")
        click.echo(f"level {level}: {', '.join(texts)}")


if __name__ == "__main__":
    main()
