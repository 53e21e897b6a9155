"""The person's rating."""

import random

import pytest

from benchmarks.ratings import by_lot, rating_in_practice, rating_in_streak
from pente_core import Player, Rules
from pente_core.game.rating import Encounter, Rating, rating_after, rating_history
from pente_core.game.strength import STRENGTHS, opposition


def as_black(level, result, rules=None):
    return Encounter(level, Player.BLACK, rules or Rules(), result)


def test_a_win_raises_the_rating_and_a_loss_or_a_resignation_lowers_it():
    start = Rating(1800, 100, 10)
    won, drawn, lost, resigned = (rating_after(start, as_black(5, r)) for r in ("won", "drawn", "lost", "resigned"))
    assert won.value > max(start.value, drawn.value) >= min(start.value, drawn.value) > lost.value
    assert resigned == lost
    assert (won.games, won.deviation < start.deviation) == (11, True)


def test_a_win_as_white_is_worth_more_than_one_as_black():
    black, white = (rating_after(Rating(), Encounter(5, colour, Rules(), "won")) for colour in Player)
    assert white.value > black.value


@pytest.mark.parametrize("rules", [Rules(size=5), Rules(variant="keryo"), Rules(opening="d"), Rules(opening="swap2")])
def test_games_under_unmeasured_rules_do_not_count(rules):
    games = [as_black(1, "won"), as_black(9, "won", rules), as_black(2, "lost")]
    assert rating_history(games) == rating_history(games[::2])
    assert [rating.games for rating in rating_history(games)] == [1, 2]


def test_the_even_level_rises_with_the_rating_and_is_lower_with_white():
    assert Rating().even_level() == 1
    levels = [Rating(value, 100, 10).even_level() for value in range(0, 4000, 10)]
    assert levels == sorted(levels)
    assert set(levels) == set(range(1, 13))
    assert Rating(2000, 100, 10).even_level(Player.WHITE) < Rating(2000, 100, 10).even_level(Player.BLACK)


def test_the_tournament_rule_takes_away_some_of_blacks_lead():
    free, tournament = (opposition(Player.BLACK, Rules(tournament=is_on))[8] for is_on in (False, True))
    assert free < tournament < STRENGTHS[8]


@pytest.mark.parametrize("rating_of", [rating_in_practice, rating_in_streak])
@pytest.mark.parametrize("truth", [1150, 1500, 1900])
def test_after_thirty_games_four_ratings_in_five_are_within_150(rating_of, truth):
    plays = by_lot(truth, random.Random(1))
    assert sum(abs(rating_of(plays) - truth) <= 150 for _ in range(100)) >= 80
