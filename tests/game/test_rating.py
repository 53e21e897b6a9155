"""The person's rating."""

from pente_core import Player, Rules
from pente_core.game.rating import Encounter, Rating, rating_after, rating_history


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


def test_games_under_unmeasured_rules_do_not_count():
    games = [as_black(1, "won"), as_black(9, "won", Rules(size=5)), as_black(2, "lost")]
    assert rating_history(games) == rating_history(games[::2])
    assert [rating.games for rating in rating_history(games)] == [1, 2]


def test_the_even_level_rises_with_the_rating_and_is_lower_with_white():
    assert Rating().even_level() == 1
    levels = [Rating(value, 100, 10).even_level() for value in range(0, 4000, 10)]
    assert levels == sorted(levels)
    assert set(levels) == set(range(1, 13))
    assert Rating(2000, 100, 10).even_level(Player.WHITE) < Rating(2000, 100, 10).even_level(Player.BLACK)
