from itertools import islice

import pytest

from pente_core import Board, Engine, Rules
from pente_core.game.ai import openings
from pente_core.game.ai.openings import even_openings, evenly_extended


def first(count, rules, seed=1):
    return list(islice(even_openings(rules, seed), count))


@pytest.mark.parametrize(
    "rules",
    [Rules(size=size) for size in range(5, 20)] + [Rules(size=size, tournament=True) for size in range(7, 20, 2)],
)
def test_openings_are_legal_and_distinct(rules):
    boards = first(4, rules)
    assert len({board.canonical()[0].key() for board in boards}) == 4
    for board in boards:
        assert Board(board.moves, rules) == board
        assert (len(board.moves), board.outcome) == (4, None)


def test_the_seed_decides():
    assert first(3, Rules()) == first(3, Rules()) != first(3, Rules(), seed=2)


def test_a_seed_draws_the_stones_that_it_drew_in_the_second_release(monkeypatch):
    # Which of them is kept depends on the network.
    monkeypatch.setattr(openings, "EVEN_SCORE", 40_000)
    monkeypatch.setattr(openings, "_steady_score", lambda *_: 0)
    assert first(1, Rules()) == [Board("E5 F9 H4 H6")]
    assert evenly_extended(Board("F6 F4 J10"), 5, seed=1) == Board("F6 F4 J10 H3 G11")


def test_screening_makes_openings_more_even(monkeypatch):
    def total_lead():
        return sum(abs(Engine(hash_mb=1).search(board, nodes=1000).score) for board in first(30, Rules()))

    screened = total_lead()
    monkeypatch.setattr(openings, "EVEN_SCORE", 10**6)
    assert screened < total_lead()


def test_openings_grow_when_the_short_ones_run_out(monkeypatch):
    monkeypatch.setattr(openings, "STONES", 1)
    monkeypatch.setattr(openings, "EVEN_SCORE", 10**6)
    assert [len(board.moves) for board in first(8, Rules(size=5))] == [1] * 6 + [2] * 2
