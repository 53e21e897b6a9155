"""The person's rating."""

import itertools
import math
import random

import pytest

from benchmarks.ratings import LEAST_COVERAGE, MOST_BIAS, coverage_and_bias, predicted
from pente_core import Player, Rules
from pente_core.game.rating import STRENGTHS, Rating, RatingHistory, opposition

AS_BLACK = opposition(Player.BLACK, Rules())


def test_one_game_gives_the_posterior_that_bayes_gives():
    ratings = range(400, 3601, 20)
    priors = [math.exp(-(((rating - 1250) / 350) ** 2) / 2) + 0.02 for rating in ratings]
    weights = [prior / (1 + 10 ** ((1800 - rating) / 400)) for prior, rating in zip(priors, ratings, strict=True)]
    mean, square = (sum(w * r**power for w, r in zip(weights, ratings, strict=True)) / sum(weights) for power in (1, 2))
    rating = RatingHistory([(1800, 1)]).now()
    assert (rating.value, rating.deviation) == pytest.approx((mean, math.sqrt(square - mean**2)), abs=1)


def test_a_win_raises_the_rating_and_a_loss_lowers_it():
    earlier = [(1800, 1), (1800, 0)] * 5
    start = RatingHistory(earlier).now()
    won, drawn, lost = (RatingHistory([*earlier, (1800, score)]).now() for score in (1, 0.5, 0))
    assert won.value > max(start.value, drawn.value) >= min(start.value, drawn.value) > lost.value
    assert (won.games, won.deviation < start.deviation) == (11, True)
    assert (won.change, RatingHistory(earlier).after(1).change) == (round(won.value) - round(start.value), 0)


def test_winning_and_losing_in_turn_settles_at_that_level():
    history = RatingHistory([(AS_BLACK[7], 1), (AS_BLACK[7], 0)] * 5000)
    errors = [abs(history.after(games).value - AS_BLACK[7]) for games in (1, 2, 3, 4, 10_000)]
    assert max(errors) < 500
    assert errors[-1] < 20


def test_the_rating_follows_a_player_who_improves():
    assert RatingHistory([(1400, 1), (1400, 0)] * 500 + [(1800, 1), (1800, 0)] * 50).now().value > 1750


def test_the_first_move_is_worth_more_to_a_stronger_black():
    leads = [even - strength for even, strength in zip(opposition(Player.WHITE, Rules()), STRENGTHS, strict=True)]
    assert leads == sorted(leads)
    assert leads[8] - leads[6] > leads[6] - leads[4] > leads[4] - leads[2]


def test_a_win_as_white_is_worth_more_than_one_as_black():
    assert opposition(Player.WHITE, Rules())[4] > AS_BLACK[4]


@pytest.mark.parametrize("rules", [Rules(size=5), Rules(variant="keryo"), Rules(opening="d"), Rules(opening="swap2")])
def test_unmeasured_rules_rate_no_game_but_have_an_even_level(rules):
    assert (opposition(Player.BLACK, rules), Rating(STRENGTHS[4], 100, 10).even_level(rules=rules)) == (None, 5)


@pytest.mark.parametrize("colour", list(Player))
def test_the_even_level_moves_one_level_at_a_time(colour):
    rng = random.Random(1)
    history = RatingHistory([(AS_BLACK[11], 1)] * 12 + [(rng.choice(AS_BLACK), rng.random() < 0.2) for _ in range(60)])
    levels = [history.after(games).even_level(colour) for games in range(73)]
    assert levels[:5] == [1, 2, 3, 4, 5]
    assert {after - before for before, after in itertools.pairwise(levels)} == {-1, 0, 1}


def test_the_even_level_rises_with_the_rating_and_is_lower_with_white():
    assert Rating().even_level() == 1
    levels = [Rating(value, 100, 30).even_level() for value in range(0, 4000, 10)]
    assert levels == sorted(levels)
    assert set(levels) == set(range(1, 13))
    assert Rating(2000, 100, 10).even_level(Player.WHITE) < Rating(2000, 100, 10).even_level(Player.BLACK)


def test_the_tournament_rule_takes_away_some_of_blacks_lead():
    free, tournament = (opposition(Player.BLACK, Rules(tournament=is_on))[8] for is_on in (False, True))
    assert free < tournament < STRENGTHS[8]


@pytest.mark.parametrize("way", ["streak", "auto"])
@pytest.mark.parametrize("level", [1, 5, 10])
def test_after_thirty_games_the_truth_is_within_the_deviation(level, way):
    coverage, bias = coverage_and_bias(level, way, predicted(level), players=100)
    assert coverage >= LEAST_COVERAGE
    assert abs(bias) < MOST_BIAS
