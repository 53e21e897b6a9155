"""Elo, its interval, and the sequential test.

The two games of one opening are not independent, so the sample here is the opening. `Samples` counts
the openings by `(points, games)`: two games give five kinds, which is the pentanomial model.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

from pente_core.arena.checks import number_between

Samples = Mapping[tuple[float, int], int]

# Stands for "no limit", which JSON cannot say.
ELO_LIMIT = 3000.0

_DEVIATIONS = NormalDist().inv_cdf(0.975)
# A few openings that all ended alike must not pass for certainty, so this many are added at the widest spread.
_DOUBTFUL_OPENINGS = 2
_UNSEEN_WEIGHT = 1e-3
_BISECTIONS = 50


def expected_score(elo: float) -> float:
    """The share of the points that a player takes when it is this much stronger."""
    return 1 / (1 + math.pow(10, -elo / 400))


def elo_of(score: float) -> float:
    """The difference in strength that gives this share of the points."""
    if not expected_score(-ELO_LIMIT) < score < expected_score(ELO_LIMIT):
        return math.copysign(ELO_LIMIT, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def estimate_elo(samples: Samples) -> tuple[float, float, float]:
    """The Elo difference, and the low and high ends of its 95% interval."""
    openings = sum(samples.values())
    if not openings:
        return 0.0, -ELO_LIMIT, ELO_LIMIT
    total = sum(games * count for (_, games), count in samples.items())
    score = sum(points * count for (points, _), count in samples.items()) / total

    # Wilson's interval, for as many coin tosses as would scatter like these openings.
    widest = score * (1 - score)
    scatter = sum(count * (points - score * games) ** 2 for (points, games), count in samples.items())
    spread = scatter * (openings / total) ** 2 / widest if widest else openings
    tosses = openings * (openings + _DOUBTFUL_OPENINGS) / (spread + _DOUBTFUL_OPENINGS)
    pull = _DEVIATIONS**2 / tosses
    centre = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * widest + pull**2 / 4) / (1 + pull)

    # A clean sweep has no finite Elo, so it is rated as if a quarter of a point had gone the other way.
    margin = 0.25 / total
    return elo_of(min(max(score, margin), 1 - margin)), elo_of(centre - reach), elo_of(centre + reach)


@dataclass(frozen=True)
class Sprt:
    """A sequential test of "A is `elo1` stronger than B" (H1) against "A is `elo0` stronger" (H0).

    `error` is the chance of accepting either one when the other is true.
    """

    elo0: float
    elo1: float
    error: float = 0.05

    def __post_init__(self) -> None:
        number_between("elo0", self.elo0, -1000, 1000)
        number_between("elo1", self.elo1, self.elo0, 1000)
        number_between("error", self.error, 0, 0.5)

    @property
    def bound(self) -> float:
        """The log-likelihood ratio at which H1 is accepted. H0 is accepted at its negative."""
        return math.log((1 - self.error) / self.error)


def log_likelihood_ratio(samples: Samples, test: Sprt) -> float:
    """How far the samples favour H1 over H0."""
    # Giving both extremes some weight lets every mean be fitted.
    weights = {0.0: _UNSEEN_WEIGHT, 1.0: _UNSEEN_WEIGHT}
    for (points, games), count in samples.items():
        weights[points / games] = weights.get(points / games, 0) + count
    return _best_fit(weights, expected_score(test.elo1)) - _best_fit(weights, expected_score(test.elo0))


def _best_fit(weights: Mapping[float, float], mean: float) -> float:
    """The log-likelihood, up to a constant, of the likeliest distribution of scores that has this mean.

    That distribution divides each observed share by `1 + tilt * (score - mean)`, for one value of `tilt`.
    """
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_BISECTIONS):
        tilt = (low + high) / 2
        excess = sum(weight * (score - mean) / (1 + tilt * (score - mean)) for score, weight in weights.items())
        low, high = (tilt, high) if excess > 0 else (low, tilt)
    return -sum(weight * math.log(1 + tilt * (score - mean)) for score, weight in weights.items())
