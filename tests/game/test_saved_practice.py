"""Practice games in the save, and the rating that they share with the streak."""

import io

import pytest

from pente_core import Board, Opponent, PenteError, Player, Rules, records
from pente_core.game import SavedPractice, Totals
from pente_core.game.rating import RatingHistory, opposition
from pente_core.study.puzzles.collection import shipped_puzzles
from tests.game.saves import LOST, WON

OPEN_FOUR = "A1 E7 A13 F7 C1 G7 C13 H7"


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


@pytest.mark.parametrize(("seed", "is_resumed", "is_new"), [(None, False, True), (9, True, True), (9, False, False)])
def test_a_new_game_has_new_replies_unless_a_seed_is_given(pente_home, seed, is_resumed, is_new):
    game, replies = pushed(SavedPractice(pente_home, start=Board(), opponent=Opponent(3, seed)), "G7"), set()
    game = SavedPractice.resume(pente_home) if is_resumed else game
    for _ in range(10):
        game.restart()
        reply = pushed(game, "G7").reply()
        assert SavedPractice.resume(pente_home).reply() == reply
        replies.add(reply)
    assert (len(replies) > 1) == is_new


def test_a_game_resumes_in_the_middle_of_a_swap(begin, pente_home):
    pushed(begin(Board(rules=Rules(opening="swap2"))), "G7 H8")
    assert SavedPractice.resume(pente_home).stones_to_place == 1


def test_a_game_gives_way_once_the_person_has_moved_in_another_and_is_kept(begin, save, pente_home):
    pushed(begin(), "G7 H8 J7 F6")
    other = pushed(begin(colour=Player.WHITE), "F6")
    assert SavedPractice.resume(pente_home).board == Board("G7 H8 J7 F6")
    pushed(other, "A1")
    assert SavedPractice.resume(pente_home).board == Board("F6 A1")
    (left,) = save.games()
    assert (left.result, left.board, left.record().result) == ("left", Board("G7 H8 J7 F6"), "*")
    assert (save.rating().games, save.totals(practice=True).rounds, save.results_by_level()) == (0, 0, {})


def restart(game, begin):
    game.restart()
    return game.save()


def start_another(game, begin):
    other = begin(level=5)
    other.play("G7")
    return other.save()


def resign(game, begin):
    game.resign()
    return game.save()


def ask_for_a_hint(game, begin):
    game.is_helped = True
    return game.save()


def undo(game, begin):
    game.undo()
    return game.save()


@pytest.mark.parametrize("way_out", [restart, start_another, resign, ask_for_a_hint, undo])
@pytest.mark.parametrize("moves", [OPEN_FOUR, f"{OPEN_FOUR} C3"], ids=["the person's turn", "the AI's"])
def test_a_game_that_is_already_lost_counts_as_lost_once(begin, save, pente_home, way_out, moves):
    pushed(begin(), moves)
    game = SavedPractice.resume(pente_home)
    assert save.rating().games == 0
    rating = way_out(game, begin)
    loss = RatingHistory([(opposition(Player.BLACK, Rules())[2], 0)]).now()
    assert rating == save.rating() == loss
    assert (start_another(game, begin), save.rating()) == (None, loss)
    assert save.practice_game(1).board.moves[:6] == Board(OPEN_FOUR).moves[:6]


@pytest.mark.parametrize("way_out", [restart, start_another, ask_for_a_hint, undo])
def test_an_open_game_costs_nothing(begin, save, way_out):
    assert (way_out(pushed(begin(), "G7 H8 J7 F6"), begin), save.rating().games) == (None, 0)


def test_help_in_a_lost_game_stays_a_loss_even_after_a_win(begin, save, pente_home):
    game = pushed(begin(), OPEN_FOUR)
    while game.undo():
        game.save()
    rating, game = save.rating(), SavedPractice.resume(pente_home)
    assert game.is_conceded
    pushed(game, WON)
    assert (save.practice_game(1).result, save.ratings()) == ("won", [rating])


def test_a_game_that_had_help_before_it_was_lost_is_not_rated(begin, save):
    game = begin()
    game.is_helped = True
    assert (restart(pushed(game, OPEN_FOUR), begin), save.practice_game(1).result) == (None, "resigned")


@pytest.mark.parametrize(("level", "result"), [(1, "left"), (9, "resigned")])
def test_a_long_win_counts_only_for_a_level_that_would_find_it(begin, save, level, result):
    puzzle = next(each for each in shipped_puzzles() if each.length == 5)
    game = pushed(begin(puzzle.board(), level, Player.WHITE), " ".join(map(str, puzzle.line[:2])))
    restart(game, begin)
    assert save.practice_game(1).result == result


@pytest.mark.parametrize(("level", "colour", "score"), [(3, "black", "0-1"), (3, "white", "1-0"), (None, "", "0-1")])
def test_a_resignation_ends_the_game_and_stands(begin, save, pente_home, level, colour, score):
    game = pushed(begin(level=level, colour=Player(colour or "white")), "G7 H8 J7 F6")
    assert bool(resign(game, begin)) == bool(level)
    assert (game.over, game.awaits_reply, game.record().result) == (True, False, score)
    assert SavedPractice.resume(pente_home) is None
    for action in (lambda: game.play("A1"), game.resign):
        with pytest.raises(PenteError, match="over"):
            action()
    assert (game.undo(), game.over, len(game.board.moves), game.save()) == (True, False, 4, None)
    assert [(each.result, each.record().result) for each in save.practice_games()] == [("resigned", score)]


def test_two_terminals_lose_no_game_and_rate_each_once(begin, save, pente_home):
    first, second = pushed(begin(), "G7 A13"), pushed(begin(level=4), "G7 J1")
    pushed(first, WON.removeprefix("G7 A13"))
    pushed(second, "A11 K2")
    twin = SavedPractice.resume(pente_home)
    for game in (second, twin):
        pushed(game, LOST.removeprefix("G7 J1 A11 K2"))
    games = [(game.level, game.result, game.is_helped) for game in save.practice_games()]
    assert (games, save.rating().games) == ([(3, "won", False), (4, "lost", False), (4, "lost", True)], 2)


def test_a_second_terminal_takes_back_no_lost_game(begin, save, pente_home):
    first = pushed(begin(), "A1 E7 A13 F7 C1 G7")
    second = SavedPractice.resume(pente_home)
    pushed(first, "C13 H7")
    pushed(second, "H7")
    assert [(game.result, game.board) for game in save.practice_games()] == [("resigned", Board(OPEN_FOUR))]
    assert (second.is_helped, save.rating().games, SavedPractice.resume(pente_home).board) == (True, 1, second.board)


def test_a_second_terminal_overwrites_neither_moves_nor_help(begin, save, pente_home):
    first = pushed(begin(), "G7 A13")
    second, third = SavedPractice.resume(pente_home), SavedPractice.resume(pente_home)
    ask_for_a_hint(first, begin)
    assert pushed(second, "K2 A11").is_helped
    pushed(third, "B2")
    assert [(game.result, game.board) for game in save.practice_games()] == [("left", second.board)]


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


@pytest.mark.parametrize("is_helped", [False, True])
@pytest.mark.parametrize(
    "start",
    [
        Board(),
        Board("A1 A2"),
        Board(rules=Rules(size=19)),
        Board(rules=Rules(size=9)),
        Board(rules=Rules(variant="keryo")),
    ],
)
def test_can_be_rated_foretells_the_rating(tmp_path, start, is_helped):
    game = SavedPractice(tmp_path, start=start, opponent=Opponent(1, seed=1))
    for _ in range(2):
        game.play(game.board.legal_moves()[0])
        game.reply()
    game.is_helped = is_helped
    is_rated = game.can_be_rated
    game.resign()
    assert is_rated == (game.save() is not None)
