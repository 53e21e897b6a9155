import math

import pytest

from pente_core import Board, Engine, PenteError, Point
from pente_core.study import Choice, is_poor, practical_chance
from pente_core.study.choices import choice_of, proof

LINE = (Point(0, 0),)


def estimate(score):
    return Choice(LINE[0], score, None, LINE)


@pytest.mark.parametrize(("engine", "people"), [(0.57, 0.5), (0.73, 0.55), (0.89, 0.64), (0.99, 0.78)])
def test_an_estimate_is_worth_what_people_make_of_it(engine, people):
    choice = estimate(round(200 * math.log(engine / (1 - engine))))
    assert choice.chance == pytest.approx(engine, abs=0.001)
    assert practical_chance(choice) == pytest.approx(people, abs=0.05)


@pytest.mark.parametrize(("win_in", "people"), [(35, 0.84), (8, 0.86), (5, 0.95), (2, 0.99)])
def test_a_long_proof_is_worth_less_than_a_short_one(win_in, people):
    assert practical_chance(proof(win_in, LINE)) == pytest.approx(people, abs=0.05)


def test_a_better_move_never_has_less_chance_and_the_two_sides_share_it():
    good = [*map(estimate, range(0, 3001, 50)), *(proof(count, LINE) for count in range(40, 0, -1))]
    bad = [Choice(each.move, -each.score, each.win_in and -each.win_in, LINE) for each in good]
    chances = list(map(practical_chance, good))
    assert (chances, chances[0], chances[-1]) == (sorted(chances), 0.5, 1)
    assert [1 - practical_chance(each) for each in bad] == pytest.approx(chances)


def test_it_takes_a_search_result_or_a_choice():
    result = Engine().search(Board("G7 H8"), nodes=500)
    assert 0.5 < practical_chance(result) == practical_chance(choice_of(result)) < result.chance
    with pytest.raises(PenteError, match="expected a SearchResult or a Choice"):
        practical_chance(0.9)


def test_a_poor_move_costs_ten_points_or_is_the_one_that_loses():
    pairs = (estimate(-100), estimate(100)), (estimate(-200), estimate(200)), (proof(-30, LINE), estimate(-3000))
    assert [is_poor(*pair) for pair in pairs] == [False, True, True]
    assert not is_poor(proof(-9, LINE), proof(-30, LINE))
