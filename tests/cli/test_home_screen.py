import subprocess
import sys

import pytest

from pente_core.game import Save
from tests.cli.typist import pente
from tests.scripted import LOSS, WIN, script_the_ai, store_round


@pytest.fixture
def home(monkeypatch):
    """What `pente` shows before each prompt, at a plain terminal."""
    monkeypatch.setattr("pente_cli.terminal.at_a_terminal", lambda: True)
    return lambda *lines, options=(): pente("--plain", *options, typed="".join(f"{x}\n" for x in lines)).split(" > ")


def is_home(screen):
    return "6  Progress" in screen


def test_the_streak_comes_first_and_enter_starts_it(home):
    menu, board = home("")[:2]
    labels = ["Play the streak", "Lessons", "Practice", "Puzzles", "Review", "Progress"]
    assert all(f"{number}  {label}" in menu for number, label in enumerate(labels, 1))
    assert "Streak 0" in board


@pytest.mark.parametrize(
    ("choice", "sign", "way_back"),
    [
        ("1", "Streak 0", "menu"),
        ("2", "Lesson 1", "menu"),
        ("3", "Practice", "menu"),
        ("4", "Puzzle ", "menu"),
        ("5", "A B C", "close"),
        ("6", "Best streak", ""),
    ],
)
def test_each_choice_opens_and_comes_back(home, pente_home, choice, sign, way_back):
    store_round(pente_home, "G7 A1", "resigned")
    _menu, opened, back = home(choice, way_back)[:3]
    assert (sign in opened, is_home(opened), is_home(back)) == (True, False, True)


def test_the_menu_follows_the_run(home, monkeypatch, pente_home):
    script_the_ai(monkeypatch, WIN[1], LOSS[1])
    shown = home("1", *WIN[0].split(), "menu", "1", *LOSS[0].split(), "menu", "1")
    _fresh, going_on, ended = filter(is_home, shown)
    assert "Resume the streak  Streak 1, best 1, level 2" in going_on
    assert "A new run. Your best is 1" in ended
    assert "Streak 0   Best 1" in shown[-2]
    assert Save(pente_home).totals().rounds == 2


def test_the_menu_tells_of_an_unfinished_practice_game(home):
    fresh, later = filter(is_home, home("3", "G7", "menu"))
    assert ("unfinished" in fresh, "unfinished" in later, "unfinished" in home()[0]) == (False, True, True)


def test_quitting_says_its_last_words_once(home):
    assert home("1", "menu", "1", "quit")[-1].count("Your game is saved") == 1


def test_review_with_no_game_and_a_wrong_choice_get_one_line(home):
    _menu, review, wrong = home("5", "9")[:3]
    assert "Finish a game first" in review
    assert "from 1 to 6" in wrong


def test_it_speaks_portuguese(home):
    menu, lesson = home("lições", options=["--lang", "pt"])[:2]
    assert "Jogar a sequência" in menu
    assert "Lição 1: As regras" in lesson


def test_it_loads_nothing_that_the_streak_does_not():
    code = "import sys, pente_cli.main, pente_cli.commands.play; known = set(sys.modules)\n"
    code += "import pente_cli.sessions.home_screen as home; print(*set(sys.modules) - known - {home.__name__})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip() == ""
