"""Measure what the person's rating rests on: python -m benchmarks.ratings leads|simulate"""

import itertools
import math
import random
import statistics
from collections.abc import Callable

import click
import numpy as np

from benchmarks.ladder import score_between
from pente_core import Player, Rules
from pente_core.arena.rating import expected_score
from pente_core.game.ai.levels import TOP_LEVEL
from pente_core.game.rating import MEASURED_SIZES, STRENGTHS, Rating, RatingHistory, opposition, skill

OPENINGS = "free", "tournament", "g"
# Black's level and white's. White is often the stronger, which keeps the games even and so tells the most.
PAIRINGS = [(1, 1), (2, 2), (2, 3), (3, 3), (4, 4), (4, 5), (5, 6), (6, 6), (6, 7), (7, 8), (7, 9), (8, 9)]
# Most games are played under the default rules, so those get this many times the games.
DEFAULT_RULES_WEIGHT = 3
GAMES = 30
# The ways to get a rating, with the colours that the player takes in turn.
WAYS = {"streak": [Player.BLACK], "auto": [Player.BLACK], "both-colours": list(Player)}
# The targets: the share of players whose strength is within the "give or take", and the mean error.
LEAST_COVERAGE, MOST_BIAS = 0.6, 60
# With `--played`, games are played against the levels this near, but for the top one, which takes too long.
PLAYED_BELOW, PLAYED_ABOVE = 1, 2

# The player's chance against this level with this colour.
Chance = Callable[[int, Player], float]


@click.group()
def main() -> None:
    """Both commands compare with the constants in pente_core/game/rating.py."""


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
    weights = np.array([[1 - skill(black), skill(black)] for black in strengths[:, 0]])
    slope, found = math.log(10) / 400, np.zeros(2)
    for _ in range(20):
        expected = 1 / (1 + np.exp(-slope * (strengths[:, 0] - strengths[:, 1] + weights @ found)))
        covariance = np.linalg.inv(slope**2 * (weights.T * games * expected * (1 - expected)) @ weights)
        found += covariance @ (slope * weights.T @ (games * (shares - expected)))
    return found, np.sqrt(covariance.diagonal())


def rating_after_games(way: str, chance: Chance, rng: random.Random) -> Rating:
    """A new player's rating after some games, each won or lost by lot.

    The streak starts again from level 1 after each loss. The other ways play the level that the rating calls even.
    """
    games, rating, wins_in_a_row = [], Rating(), 0
    for colour in itertools.islice(itertools.cycle(WAYS[way]), GAMES):
        level = min(wins_in_a_row + 1, TOP_LEVEL) if way == "streak" else rating.even_level(colour)
        has_won = rng.random() < chance(level, colour)
        games.append((opposition(colour, Rules())[level - 1], float(has_won)))
        rating, wins_in_a_row = RatingHistory(games).now(), (wins_in_a_row + 1) * has_won
    return rating


def predicted(own_level: int) -> Chance:
    """A player who wins exactly as often as this level's strength predicts."""
    return lambda level, colour: expected_score(STRENGTHS[own_level - 1] - opposition(colour, Rules())[level - 1])


def measured(own_level: int, games: int, workers: int | None) -> Chance:
    """A player who wins as black against the nearby levels as often as this level does in real games."""
    shares = {
        level: score_between(own_level, level, workers, games=games, seed=own_level, empty_board=True).share
        for level in range(max(own_level - PLAYED_BELOW, 1), min(own_level + PLAYED_ABOVE + 1, TOP_LEVEL))
    }
    usual = predicted(own_level)
    return lambda level, colour: shares[level] if colour is Player.BLACK and level in shares else usual(level, colour)


def coverage_and_bias(own_level: int, way: str, chance: Chance, players: int) -> tuple[float, float]:
    rng, truth = random.Random(own_level), STRENGTHS[own_level - 1]
    ratings = [rating_after_games(way, chance, rng) for _ in range(players)]
    coverage = statistics.fmean(abs(rating.value - truth) <= rating.deviation for rating in ratings)
    return coverage, statistics.fmean(rating.value for rating in ratings) - truth


@main.command()
@click.argument("levels", type=click.IntRange(1, TOP_LEVEL), nargs=-1)
@click.option("--players", default=2000, show_default=True, help="Of each level's strength.")
@click.option("--way", "ways", type=click.Choice(list(WAYS)), multiple=True, help="By default, all.")
@click.option("--played", type=int, metavar="GAMES", help="Measure the chances against nearby levels by real games.")
@click.option("--workers", type=int)
def simulate(levels: tuple[int, ...], players: int, ways: tuple[str, ...], played: int, workers: int | None) -> None:
    """For players as strong as each level: how often the truth is within the "give or take" after 30 games.

    Results are drawn by lot, at the chances that the levels' ratings predict. That tests the estimate, and not those
    ratings. `--played` tests both, with the noise of its matches, which are kept so that the same command resumes.
    """
    misses = 0
    for level in levels or range(1, 11):
        chance, texts = measured(level, played, workers) if played else predicted(level), []
        for way in ways or WAYS:
            coverage, bias = coverage_and_bias(level, way, chance, players)
            is_miss = coverage < LEAST_COVERAGE or abs(bias) >= MOST_BIAS
            texts.append(f"{way} {coverage:.0%}, bias {bias:+3.0f}{' (missed)' * is_miss}")
            misses += is_miss
        click.echo(f"level {level:2}: {'; '.join(texts)}")
    if misses:
        raise click.ClickException(f"{misses} missed a coverage of {LEAST_COVERAGE:.0%} or a bias under {MOST_BIAS}")


if __name__ == "__main__":
    main()
