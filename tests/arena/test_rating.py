import math
import random
from collections import Counter

import pytest

from pente_core import PenteError
from pente_core.arena import Sprt
from pente_core.arena.rating import ELO_LIMIT, elo_of, estimate_elo, expected_score, log_likelihood_ratio


def pairs(*counts):
    return {(halves / 2, 2): count for halves, count in enumerate(counts)}


def test_elo_of_known_scores():
    assert estimate_elo(pairs(0, 0, 50, 0, 50))[0] == pytest.approx(190.85, abs=0.01)
    assert expected_score(400) == pytest.approx(10 / 11)


def test_single_games_get_wilsons_interval():
    _, low, high = estimate_elo({(1, 1): 81, (0, 1): 182})
    assert (expected_score(low), expected_score(high)) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_same_games_say_more_when_each_opening_is_split():
    split, swept = estimate_elo(pairs(5, 0, 90, 0, 5)), estimate_elo(pairs(50, 0, 0, 0, 50))
    assert split[0] == swept[0] == 0
    assert 0 < split[2] < swept[2] / 2


@pytest.mark.parametrize("count", [1, 10, 500_000])
def test_a_sweep_is_finite_and_has_one_real_limit(count):
    elo, low, high = estimate_elo(pairs(0, 0, 0, 0, count))
    assert low < elo < high == ELO_LIMIT
    assert estimate_elo(pairs(count, 0, 0, 0, 0)) == pytest.approx((-elo, -high, -low))


@pytest.mark.parametrize("chances", [(0.1, 0, 0.7, 0, 0.2), (0.02, 0, 0.3, 0, 0.68), (0.2, 0.2, 0.2, 0.2, 0.2)])
def test_the_interval_holds_the_truth_95_times_in_100(chances):
    chance = random.Random(1)
    truth = elo_of(sum(share * halves / 4 for halves, share in enumerate(chances)))
    estimates = [estimate_elo(Counter(chance.choices(list(pairs(*chances)), chances, k=100))) for _ in range(1000)]
    assert 930 <= sum(low <= truth <= high for _, low, high in estimates) <= 980


def test_the_ratio_for_two_outcomes_is_walds():
    better = expected_score(20)
    walds = 60 * math.log(better / 0.5) + 40 * math.log((1 - better) / 0.5)
    assert log_likelihood_ratio({(1, 1): 60, (0, 1): 40}, Sprt(0, 20)) == pytest.approx(walds, abs=1e-3)


def test_the_ratio_for_many_pairs_nears_the_normal_approximation():
    mean, low, high = 0.51, 0.5, expected_score(5)
    variance = (1400 * mean**2 + 7000 * (0.5 - mean) ** 2 + 1600 * (1 - mean) ** 2) / 10_000
    normal = 10_000 * (high - low) * (2 * mean - low - high) / (2 * variance)
    assert log_likelihood_ratio(pairs(1400, 0, 7000, 0, 1600), Sprt(0, 5)) == pytest.approx(normal, rel=0.01)


@pytest.mark.parametrize("values", [(5, 5), (5, 0), (math.nan, 5), (0, math.inf), ("0", 5), (0, 5, 0), (0, 5, 0.5)])
def test_a_senseless_test_is_refused(values):
    with pytest.raises(PenteError, match="must be a number"):
        Sprt(*values)
