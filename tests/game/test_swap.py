"""Practice under the openings D and Swap2."""

import pytest

from pente_core import Board, Engine, Opponent, PenteError, Player, Rules
from pente_core.game import Practice
from pente_core.study import analyze
from tests.cli.typist import typed_into


def practice(opening, colour, seed=1, variant="pente"):
    return Practice(Board(rules=Rules(opening=opening, variant=variant)), Opponent(1, seed), colour)


def place(game, moves):
    for move in moves.split():
        assert game.stones_to_place
        game.board.push(move)


@pytest.mark.parametrize(("opening", "variant", "stones"), [("d", "pente", 4), ("swap2", "keryo", 3)])
def test_the_ai_offers_varied_and_even_openings(opening, variant, stones):
    games = [practice(opening, Player.WHITE, seed, variant) for seed in range(4)]
    for game in games:
        game.reply()
        assert (len(game.board.moves), game.choices[:2]) == (stones, ("black", "white"))
    # Black's lead from the empty board is over 600.
    assert sum(abs(Engine().search(game.board, nodes=100_000).score) for game in games) / len(games) < 200
    # Few shapes of three stones are even, so two seeds may meet.
    assert len({game.board.canonical()[0].key() for game in games}) >= len(games) - (stones == 3)


@pytest.mark.parametrize(("moves", "left"), [("G7 A1 J7 A13", Player.WHITE), ("A1 G7 A13 J7", Player.BLACK)])
def test_the_ai_takes_the_better_colour(moves, left):
    game = practice("d", Player.BLACK)
    place(game, moves)
    assert game.reply() is None
    assert (game.colour, game.stones_to_place, game.choices) == (left, 0, ())
    assert game.undo()
    assert game.stones_to_place == 1


def test_in_swap2_the_ai_adds_two_stones_to_an_even_opening(monkeypatch):
    monkeypatch.setattr("pente_core.game.ai.openings.lead_of_black", lambda board: 0)
    game = practice("swap2", Player.BLACK)
    place(game, "F6 F4 J10")
    game.reply()
    assert (len(game.board.moves), game.choices) == (5, ("black", "white"))
    assert game.undo()
    assert game.stones_to_place == 1


def test_asking_for_more_and_taking_it_all_back():
    game = practice("swap2", Player.WHITE)
    game.reply()
    game.choose("more")
    with pytest.raises(PenteError, match="cannot be chosen"):
        game.choose("black")
    place(game, "A1 A13")
    while game.awaits_reply:
        game.reply()
    steps = []
    while game.undo():
        steps.append((len(game.board.moves), game.stones_to_place, len(game.choices)))
    assert steps == [(4, 1, 0), (3, 2, 0), (3, 0, 3)]
    game.restart()
    assert (game.board.moves, game.awaits_reply) == ((), True)


def test_the_screens():
    shown = typed_into("practice", "g7 a1 j7 a13", "--opening", "d", "--variant", "keryo")
    assert "Place 4 more stones, now X" in shown[0]
    assert all(text in shown[4] for text in ("Keryo   D rule", "You 0/15", "The AI takes X, so you play O."))
    shown = typed_into("practice", "a1 white", "--opening", "swap2", "--colour", "white")
    assert "Choose black, white or more" in shown[0]
    assert "Choose your colour first" in shown[1]
    assert "Your move (O)" in shown[2]


def test_the_stones_of_a_swap_are_no_mistakes():
    moments = [analyze(Board("A1 G7 A13 J7", Rules(opening=opening)), nodes=2000).moments for opening in ("free", "d")]
    assert [bool(each) for each in moments] == [True, False]
