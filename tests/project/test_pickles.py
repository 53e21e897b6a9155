"""The pickles of each release load, hold what they held then, and work.

Beside each is a JSON file of its objects' public attributes, as the second release showed them.
"""

import enum
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from pente_core import Board, Opponent, Point, Streak, proof, records
from pente_core.game import Practice

RELEASED = Path(__file__).with_name("released")
pytest.importorskip("numpy._core", reason="NumPy before 1.26 cannot read the arrays that NumPy 2 pickled")


def released(number):
    return pickle.loads((RELEASED / f"objects-{number}.pickle").read_bytes())


@pytest.fixture
def objects():
    return released(1)


def shown(value, depth=2):
    """An object as JSON: its public attributes, and theirs."""
    if isinstance(value, enum.Enum | Point | np.ndarray):
        return str(value.tolist() if isinstance(value, np.ndarray) else value)
    if isinstance(value, Board):
        return f"{value.position()}: {' '.join(map(str, value.moves))}"
    if isinstance(value, str | int | float | None):
        return value
    if type(value) in (list, tuple, set, frozenset):
        return [shown(each, depth) for each in (value if isinstance(value, list | tuple) else sorted(value, key=str))]
    if isinstance(value, dict):
        return {str(key): shown(each, depth) for key, each in value.items()}
    attributes = {name: getattr(value, name) for name in dir(value) if depth and not name.startswith("_")}
    return {name: shown(each, depth - 1) for name, each in attributes.items() if not callable(each)}


def without_new_names(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_new_names(now[name], then[name]) for name in now if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_names, now, then))
    return now


def only(objects, kind):
    (found,) = (value for value in objects if type(value) is kind)
    return found


@pytest.mark.parametrize("number", [1, 2])
def test_every_object_holds_what_it_held_and_can_be_pickled_again(number):
    # The last digit of exp() differs between systems.
    text = (RELEASED / f"objects-{number}.json").read_text()
    expected = json.loads(text, parse_float=lambda digits: pytest.approx(float(digits), rel=1e-12))
    assert len(expected) >= 30
    for loaded in (released(number), pickle.loads(pickle.dumps(released(number)))):
        for value, (kind, then) in zip(loaded, expected, strict=True):
            assert (type(value).__name__, without_new_names(shown(value), then)) == (kind, then)
            assert len(repr(value)) < 2000


def test_the_games_of_the_second_release_go_on():
    objects = released(2)
    streak, practice = only(objects, Streak), only(objects, Practice)
    streak.play("A1")
    assert streak.reply() == streak.board.moves[3]
    assert Streak.from_state(streak.state()).board == streak.board
    practice.board.push("G7")
    assert practice.board.moves == (Point.parse("G7"),)
    assert proof.check(only(objects, proof.Proof), workers=1).longest == only(objects, proof.Checked).longest
    record = only(objects, records.Record)
    assert records.parse(str(record)).root.children[0].comment == "a note"


def test_a_streak_goes_on(objects):
    streak = only(objects, Streak)
    assert (streak.wins, streak.board) == (1, Board("G7 E8 E7"))
    assert streak.last_board == Board("G7 G6 J7 H6 H7 J6 F7 K7 E7")
    assert streak.reply() == streak.board.moves[3]


def test_an_opponent_plays(objects):
    board = Board("G7")
    move = only(objects, Opponent).choose(board)
    assert isinstance(move, Point)
    assert move in board.legal_moves()
