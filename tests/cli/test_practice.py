import re

import pytest

from pente_cli.home import home_folder, open_save
from pente_core import Board, Opponent, Player, Point, Rules
from pente_core.study import turning_point
from tests.cli.typist import refusal, typed_into
from tests.positions import random_board, set_up
from tests.scripted import store_round

LOST = "G5 E5 E7 F6 H9 G7 A1 H8 A13 J9"


def screens(words, *arguments):
    return typed_into("practice", words, *arguments)


def script_the_ai(monkeypatch, moves):
    replies = iter(moves.split())
    monkeypatch.setattr(Opponent, "choose", lambda self, board, cancel: Point.parse(next(replies)))


def stones(screen):
    return screen.replace("(", " ").replace(")", " ").splitlines()[3:17]


def test_it_starts_at_once_and_saves_nothing_before_a_move(pente_home):
    screens("hint quit")
    assert not pente_home.exists()
    shown = screens("G7 hint threats undo resign quit")
    assert shown[0].startswith("Practice   Level 3\nYou 0/5   AI 0/5")
    assert "AI plays" in shown[1]


def test_undo_takes_back_a_whole_turn_with_its_captures(monkeypatch):
    script_the_ai(monkeypatch, "H7 J7 A5")
    shown = screens("G7 A1 K7 undo undo undo undo")
    assert "You 1/5" in shown[3]
    assert "You 0/5" in shown[4]
    assert "AI plays" not in shown[4]
    assert "Took back K7 and A5." in shown[4]
    assert [stones(screen) for screen in shown[4:7]] == [stones(screen) for screen in shown[2::-1]]
    assert shown[7].startswith("There is no move of yours")


def test_as_white_the_ai_opens_under_the_tournament_rule():
    shown = screens("undo", "--colour", "white", "--size", "19", "--tournament")
    assert "AI plays K10." in shown[0]
    assert shown[0].endswith("Your move (O) ")
    assert "no move of yours" in shown[1]


def test_two_people_play_to_the_end_and_can_go_back():
    shown = screens("J1 A13 K2 A11 L3 A9 M4 A7 N5 G7 hint undo new", "--two-players")
    assert "X 0/5   O 0/5" in shown[1]
    assert shown[1].endswith("X plays J1.\nO to move ")
    assert "X wins with five in a row: J1 K2 L3 M4 N5." in shown[9]
    assert all("game is over" in screen for screen in shown[10:12])
    assert stones(shown[12]) == stones(shown[8])
    assert stones(shown[13]) == stones(shown[0])


@pytest.mark.parametrize(
    ("word", "language", "text"),
    [
        ("hint", "en", "with the four E7-H7. J7 blocks the four E7-H7."),
        ("dica", "pt", "com a quadra E7-H7. J7 bloqueia a quadra E7-H7."),
    ],
)
def test_a_hint_gives_a_move_and_its_reason(word, language, text):
    board = set_up("D7", "E7 F7 G7 H7", turn=Player.BLACK)
    shown = screens(word, "--moves", board.position(), "--lang", language)[1]
    assert text in " ".join(shown.split())
    assert "X{O O O O}+" in shown


@pytest.mark.parametrize("word", ["threats", "ameaças", "AMEACAS"])
def test_threats_are_marked_for_both_sides(word):
    board = set_up("C3 D3 E3 H8 H9", "H10 K2 K3 K4 K5", turn=Player.BLACK)
    shown = screens(word, "--moves", board.position())[1]
    assert "You: open three C3-E3.\nAI: four K2-K5 (wins at K1 or K6); can capture H8-H9 at H7." in shown
    assert "3 . +{X X X}+ . . .{O}." in shown
    assert shown.count("!") == 3


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize("size", [5, 13, 16, 19])
def test_every_screen_fits(size, language):
    board = random_board(size, size, size * size // 2)
    shown = screens("threats hint help", "--moves", board.position(), "--two-players", "--lang", language)
    assert max(len(screen.splitlines()) for screen in shown) <= 24


def test_retry_resumes_just_before_the_turning_point():
    store_round(home_folder(), LOST, "lost", 5)
    before = open_save().totals()
    shown = screens("H8", "--retry")
    assert shown[0].startswith("Practice   Level 5")
    assert "Here you played A1" in shown[0]
    assert open_save().totals() == before


def test_any_round_can_be_retried_and_one_with_no_moves_is_not_the_last_lost():
    for moves, result, level in (
        ("G7 A1 H7 A3 J7 A5 K7 A7 L7", "won", 2),
        ("G7 H8", "resigned", 4),
        ("", "resigned", 1),
    ):
        store_round(home_folder(), moves, result, level)
    assert screens("", "--retry")[0].startswith("Practice   Level 4")
    assert screens("", "--round", "1")[0].startswith("Practice   Level 2")
    assert "near its end" in screens("", "--round", "3")[0]
    assert "no finished round 9" in refusal("practice", "--round", "9")


def test_a_hint_names_the_danger_first_and_closed_threes_show():
    hinted = " ".join(screens("hint", "--moves", "A1 E5 A13 F6 N1 G7")[1].split())
    assert "Hint: Your opponent can turn the open three E5-G7 into an open four. " in hinted
    assert "You: closed three E7-G7." in screens("threats", "--moves", "E7 D7 F7 A1 G7 A13")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--retry"], "no lost round"),
        (["--retry", "--size", "9"], "its own board"),
        (["--retry", "--colour", "white"], "its own board"),
        (["--level", "13"], "'12', 'auto'"),
        (["--level", "easy"], "'auto'"),
        (["--size", "4"], "from 5 to 19"),
        (["--size", "8", "--tournament"], "odd size"),
        (["--moves", "G7 G7"], "occupied"),
        (["--moves", "A1", "--tournament"], "the centre"),
        (["--moves", Board("G7").position(), "--tournament"], "not a position"),
        (["--two-players", "--level", "2"], "no AI"),
    ],
)
def test_bad_options_get_one_line(arguments, cause):
    assert cause in refusal("practice", *arguments)


def test_the_example_point_can_be_played():
    shown = " ".join(typed_into("practice", ["nonsense"], "--moves", "G7 F7", "--tournament"))
    examples = re.findall(r"such as (\w+)", shown)
    assert len(examples) == 2
    assert Board(["G7", "F7", examples[0]], Rules(tournament=True)).moves[-1] == Point.parse(examples[1])


@pytest.mark.parametrize(
    ("language", "verdicts"),
    [
        ("en", ["That is the same move", "That is not it. N13 loses", "is the best move."]),
        ("pt", ["Essa é a mesma jogada", "Ainda não é essa. N13 perde", "é a melhor jogada."]),
    ],
)
def test_each_try_gets_its_own_verdict_and_play_goes_on(language, verdicts):
    store_round(home_folder(), LOST, "lost", 1)
    best = str(turning_point(Board(LOST))[1].best.move)
    shown = typed_into("practice", f"A1 undo N13 undo {best} N1", "--retry", "--seed", "1", "--lang", language)
    assert max(len(screen.splitlines()) for screen in shown) <= 24
    same, undone, bad, _, good, later = (" ".join(screen.split()) for screen in shown[1:7])
    for screen, own in ((same, 0), (bad, 1), (good, 2), (undone, None), (later, None)):
        assert [verdict in screen for verdict in verdicts] == [index == own for index in range(3)]


def test_undo_brings_the_task_back_and_another_line_gets_no_verdict():
    store_round(home_folder(), LOST, "lost", 1)
    shown = typed_into("practice", "N13 undo undo N1 N13", "--retry", "--seed", "1")
    assert ["Find a better move" in screen for screen in shown[:6]] == [True, False, True, False, False, False]
    assert ["That is" in screen for screen in shown[:6]] == [False, True, False, False, False, False]


@pytest.mark.parametrize("opening", ["d", "swap2"])
@pytest.mark.parametrize(("colour", "keys"), [("white", "black A1"), ("white", "white A1"), ("black", "G7 H8 J7 H7")])
def test_the_same_command_resumes_a_game_whatever_colour_was_chosen(opening, colour, keys):
    options = "--opening", opening, "--colour"
    screens(keys, *options, colour, "--seed", "1")
    assert "Welcome back" in screens("quit", *options, colour)[0]
    assert "Welcome back" not in screens("quit", *options, Player(colour).other.value)[0]


@pytest.mark.parametrize("stones", ["G7 H8 J7", "G7 A1 J7", "A1 G7 A13"])
def test_a_stone_that_is_left_after_undoing_a_swap_is_saved(stones):
    screens(f"{stones} undo undo quit", "--opening", "swap2", "--seed", "1")
    assert "Welcome back" in screens("quit")[0]


def test_the_screens_say_what_is_not_rated():
    shown = screens(["help", "", "G7", "threats", "help", "", "resign", "undo"])
    assert "It is rated unless you use hint, threats or undo" in shown[1]
    assert "This game is not rated" in shown[5]
    assert "A game with hint, threats or undo is not rated" in shown[7]
    assert "That game stays as it ended" in shown[8]
    assert "This game is not rated" in screens("help", "--variant", "keryo")[1]
