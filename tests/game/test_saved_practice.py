"""Practice games in the save, and the rating that they share with the streak."""

import io

import pytest

from pente_core import Board, Opponent, PenteError, Player, Rules, records
from pente_core.game import SavedPractice, Totals
from tests.game.saves import LOST, WON


@pytest.fixture
def begin(pente_home):
    def new_game(start=None, level=3, colour=Player.BLACK):
        return SavedPractice(pente_home, start=start or Board(), opponent=level and Opponent(level, 9), colour=colour)

    return new_game


def pushed(game, moves):
    for move in moves.split():
        game.board.push(move)
        game.save()
    return game


def test_a_game_resumes_with_its_rules_its_colour_and_its_replies(begin, pente_home):
    game = pushed(begin(Board("E5", Rules(size=9, variant="keryo")), colour=Player.WHITE), "D4")
    again = SavedPractice.resume(pente_home)
    assert (again.board, again.colour, again.opponent.level) == (game.board, Player.WHITE, 3)
    assert again.reply() == game.reply()
    again.restart()
    assert again.board == Board("E5", Rules(size=9, variant="keryo"))


def test_a_game_resumes_in_the_middle_of_a_swap(begin, pente_home):
    pushed(begin(Board(rules=Rules(opening="swap2"))), "G7 H8")
    assert SavedPractice.resume(pente_home).stones_to_place == 1


def test_a_new_game_replaces_the_unfinished_one_only_once_the_person_has_moved(begin, pente_home):
    pushed(begin(), "G7 H8")
    other = pushed(begin(colour=Player.WHITE), "F6")
    assert SavedPractice.resume(pente_home).board == Board("G7 H8")
    pushed(other, "A1")
    assert SavedPractice.resume(pente_home).board == Board("F6 A1")


def test_finished_games_are_kept_apart_from_the_streak(begin, save, pente_home):
    pushed(begin(), WON)
    pushed(begin(colour=Player.WHITE), WON).save()
    pushed(begin(level=None), LOST)
    games = [(game.id, game.level, game.result) for game in save.practice_games()]
    assert games == [(1, 3, "won"), (2, 3, "lost"), (3, None, "lost")]
    assert [game.id for game in save.practice_games(lost_only=True)] == [2]
    assert [game.id for game in save.games()] == [2, 1]
    assert save.totals(practice=True) == Totals(best=1, streak=0, rounds=3, won=1, lost=1, drawn=0, runs=1)
    assert (save.totals(), list(save.rounds()), SavedPractice.resume(pente_home)) == (Totals(*[0] * 7), [], None)
    text = io.StringIO()
    assert save.export(text, practice=True) == 3
    second = list(records.read(io.StringIO(text.getvalue())))[1]
    assert (second.board, second.tags["Player 1 Name"]) == (Board(WON), "AI level 3")
    with pytest.raises(PenteError, match="no finished practice game 4"):
        save.practice_game(4)


def test_an_undo_after_the_end_leaves_the_loss_standing(begin, save):
    game = pushed(begin(), LOST)
    rating = save.rating()
    game.undo()
    pushed(game, "N5 H1 A8 B1 A10")
    assert [(each.result, each.given) for each in save.practice_games()] == [("lost", 0), ("won", 8)]
    assert (save.rating(), rating.games) == (rating, 1)


def test_help_is_remembered_after_a_resume(begin, save, pente_home):
    game = pushed(begin(), "G7 A13 B2 B3")
    game.undo()
    game.save()
    pushed(SavedPractice.resume(pente_home), WON.removeprefix("G7 A13"))
    assert (save.practice_game(1).is_helped, save.rating().games) == (True, 0)


def test_only_whole_games_against_a_measured_level_are_rated(begin, save, play):
    pushed(begin(Board("G7 A13")), WON.removeprefix("G7 A13"))
    pushed(begin(Board(rules=Rules(size=5))), "A1 A3 B1 B3 C1 C3 D1 D3 E1")
    pushed(begin(level=None), WON)
    play("G7 H8").resign()
    assert save.ratings() == []
    pushed(begin(), WON)
    play(WON, "G7 H8 G8 H9").resign()
    assert [rating.games for rating in save.ratings()] == [1, 2, 3]
    assert save.rating() == save.ratings()[-1]
