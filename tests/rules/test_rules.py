from dataclasses import replace

import numpy as np
import pytest

from pente_core import Board, Rules

TOURNAMENT = Rules(tournament=True)


@pytest.mark.parametrize(
    ("rules", "change", "opening"),
    [
        (Rules(), {"opening": TOURNAMENT.opening}, "tournament"),
        (TOURNAMENT, {"opening": "free"}, "free"),
        (TOURNAMENT, {"opening": Rules().opening}, "free"),
        (TOURNAMENT, {"opening": "g"}, "g"),
        (TOURNAMENT, {"size": 19}, "tournament"),
        (Rules(), {"tournament": True}, "tournament"),
        (Rules(opening="g"), {"tournament": False}, "g"),
    ],
)
def test_replace_gives_what_it_says(rules, change, opening):
    changed = replace(rules, **change)
    assert (changed.opening, changed.tournament) == (opening, opening == "tournament")


def test_is_legal_agrees_with_legal_moves():
    for board in (Board("G7 H8", TOURNAMENT), Board("G7 A1 H7 A3 J7 A5 K7 A7 L7"), Board("G7")):
        points = [(column, row) for row in range(13) for column in range(13)]
        assert {point for point in points if board.is_legal(point)} == set(board.legal_moves())
    assert [Board("G7").is_legal(move) for move in ("A1", "g7", np.array([1, 2]), "T19")] == [True, False, True, False]
    assert not Board().is_legal("seven")
