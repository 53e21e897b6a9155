import re
import subprocess
import sys

import pytest

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.home_screen import HomeSession
from pente_cli.sessions.session import Turn
from pente_core import Player, Rules
from pente_core.game import Save, SavedPractice, SavedStreak
from pente_core.study.puzzles import Tutorial
from tests.cli.test_layout import LOOK, Drawn
from tests.cli.typist import pente
from tests.scripted import LOSS, WIN, script_the_ai, store_round


@pytest.fixture
def home(monkeypatch):
    """What `pente` shows before each prompt, at a plain terminal."""
    monkeypatch.setattr("pente_cli.terminal.at_a_terminal", lambda: True)

    def screens(*lines, options=()):
        output = pente("--plain", *options, typed="".join(f"{line}\n" for line in lines))
        # The arrows round a setting are no prompt.
        return re.sub("< (.*?) >", r"\1", output).split(" > ")

    return screens


def is_home(screen):
    return "6  Progress" in screen


def suggested(screen):
    return re.search(r"> \d  (\S+( \S+)*)", screen)[1]


def test_a_newcomer_is_led_to_the_lessons_and_a_player_to_what_is_unfinished(home, pente_home):
    menu, opened = home("")[:2]
    labels = ["Play the streak", "Lessons", "Practice", "Puzzles", "Review", "Progress", "Tournament", "Past games"]
    assert all(f"{number}  {label}" in menu for number, label in enumerate(labels, 1))
    assert (suggested(menu), "Lesson 1" in opened) == ("Lessons", True)
    Tutorial(pente_home).finish(1)
    shown = filter(is_home, home("3", "", "G7", "menu", "1", "G7", "menu"))
    assert list(map(suggested, shown)) == ["Play the streak", "Practice", "Resume the streak"]
    assert "Next: Threes and fours" in home()[0]


@pytest.mark.parametrize(
    ("choice", "sign", "way_back"),
    [
        ("1", "Streak 0", "menu"),
        ("2", "Lesson 1", "menu"),
        ("3", "Practice", "menu"),
        ("4", "Puzzle ", "menu"),
        ("5", "A B C", "close"),
        ("6", "Best streak", ""),
        ("7", "on the centre", "menu"),
        ("8", "Lost: level 1", "close"),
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
    first, second = Save(pente_home).ratings()
    assert "Resume the streak  You are at level 2" in going_on
    assert f"Streak 1   Best 1   Rating {first.value:.0f}   Lessons 0/10" in going_on
    assert f"Streak 0   Best 1   Rating {second.value:.0f} {second.change:+}" in ended
    assert "Your last game: lost by five in a row." in ended
    assert "A new run. Your best is 1" in ended
    assert "Streak 0   Best 1" in shown[-2]
    assert Save(pente_home).totals().rounds == 2


def test_the_menu_tells_of_an_unfinished_practice_game(home):
    fresh, later = filter(is_home, home("3", "", "G7", "menu"))
    assert ("unfinished" in fresh, "unfinished" in later, "unfinished" in home()[0]) == (False, True, True)


def test_quitting_says_its_last_words_once(home):
    assert home("1", "menu", "1", "quit")[-1].count("Your game is saved") == 1


def test_review_with_no_game_and_a_wrong_choice_get_one_line(home):
    _menu, review, wrong = home("5", "9")[:3]
    assert "Finish a game first" in review
    assert "from 1 to 8" in wrong


def test_it_speaks_portuguese(home):
    menu, lesson = home("lições", options=["--lang", "pt"])[:2]
    assert "Jogar a sequência" in menu
    assert "Lição 1: As regras" in lesson


def test_practice_is_set_up_by_stepping_or_typing_and_the_settings_are_remembered(home, pente_home):
    shown = home("3", "2", "2", "colour", "size -", "size 19", "size 4", "rules", "opening +", "", "A1")
    assert "Type one of: 9×9, 11×11, 13×13, 15×15, 17×17 or 19×19." in shown[7]
    game = SavedPractice.resume(pente_home)
    assert (game.level, game.colour) == (2, Player.WHITE)
    assert game.board.rules == Rules(size=19, variant="keryo", opening="tournament")
    _menu, settings, resumed = home("3", "")[:3]
    assert all(word in settings for word in ("White", "19×19", "Keryo", "Tournament"))
    assert (suggested(settings), "Welcome back" in resumed) == ("Resume", True)


def test_a_setting_can_be_typed_in_portuguese(home):
    assert "Brancas" in home("3", "cor brancas", options=["--lang", "pt"])[2]


def test_two_people_can_play_from_home(home):
    assert "Two players" in home("3", "level -", "")[3]


def test_a_game_left_for_other_settings_can_be_reviewed_from_home(home):
    shown = home("3", "", "G7", "close", "level 5", "start", "A1", "menu", "8", "1")
    assert "kept for review" in shown[6]
    assert "1  Left: level 1, practice" in shown[9]
    assert "A B C" in shown[10]


def test_the_tournament_streak_has_its_own_run(home, pente_home):
    assert "'pente play --tournament' resumes it" in home("7", "G7", "quit")[-1]
    assert (len(SavedStreak(pente_home, tournament=True).board.moves), SavedStreak(pente_home).board.moves) == (2, ())


def test_the_end_of_a_run_tells_its_length_the_record_the_rating_and_one_thing_to_learn(home, monkeypatch, pente_home):
    store_round(pente_home, "G7 A1 H7 A3", "resigned")
    script_the_ai(monkeypatch, WIN[1], "E5 F6 G7 H8 J9")
    shown = home("1", *WIN[0].split(), "", "G5", "E7", "H9", "A1", "A13", "learn", "play", "", "close", "new")
    before, _won, after = (round(rating.value) for rating in Save(pente_home).ratings())
    *_earlier, ended, lesson, back, retry, _ended, fresh, _farewell = shown
    assert "New record: 1!" in shown[6]
    for words in ("A record run: 1 round won!", f"{after} {after - before:+}", "It slipped away at A1"):
        assert (words in ended, words in back) == (True, True)
    assert ("Lesson 10: Threes and fours" in lesson, "Here you played A1" in retry, "Streak 0" in fresh) == (
        True,
        True,
        True,
    )


@pytest.mark.parametrize("language", [ENGLISH, PORTUGUESE])
def test_the_menus_and_the_end_of_a_run_show_all_their_words_at_80_by_24(language, monkeypatch, pente_home):
    script_the_ai(monkeypatch, WIN[1], "E5 F6 G7 H8 J9")
    with speaking(language):
        driver = Driver(HomeSession(SavedStreak(pente_home), LOOK))
        for line in ("3", "menu", "1", *WIN[0].split(), "", "G5", "E7", "H9", "A1", "A13", "menu", "8"):
            driver.take(line)
            while driver.turn() is Turn.WORK:
                driver.proceed()
            view = driver.view()
            screen, drawn = view.screen, Drawn(view)
            texts = [screen.headline.words, *(text.words for text in screen.paragraphs())]
            texts += [*(item.label for item in screen.menu), *(figure.value for figure in screen.figures)]
            assert [text for text in texts if not drawn.shows(text)] == []


def test_it_appears_without_the_engine_the_coach_or_rich(pente_home):
    store_round(pente_home, "G7 A1 H7 A3", "resigned")
    code = """
import sys
from pente_cli.home import home_folder
from pente_cli.render import Look
from pente_cli.sessions.home_screen import HomeSession
from pente_core.game import SavedStreak
HomeSession(SavedStreak(home_folder()), Look()).screen()
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "pente_core.study.puzzles.tutorial" in loaded
    assert not {"pente_core.engine", "pente_core.study.coach", "pente_core.records", "rich", "numpy"} & set(loaded)


def test_a_menu_has_help(home):
    shown = home("help", "", "practice", "help", "", "rules")
    assert "Make five or more in a row" in shown[1]
    assert "A setting can also be typed" in shown[4]
    assert "Keryo" in re.search("Rules +(.*?)  ", shown[6])[1]
