"""Kept practice games, the rating and the statistics, as the player sees them."""

import json
import re
import threading

import pytest
from click.testing import CliRunner

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.main import main
from pente_cli.reports.progress import console
from pente_cli.reports.stats import mistakes_part, rating_chart, report_page
from pente_core import Board, Opponent, Point, records
from pente_core.game import Save, SavedPractice
from pente_core.game.save.tables import FILE_NAME
from pente_core.study import MistakeTrend
from tests.cli.typist import pente, typed_into
from tests.game.saves import execute
from tests.scripted import store_round

WIN, WINS_REPLIES = "G7 H7 J7 K7 L7", "A1 A3 A5 A7"


@pytest.fixture
def script(monkeypatch):
    def script_the_ai(moves):
        replies = iter(moves.split())
        monkeypatch.setattr(Opponent, "choose", lambda self, board, cancel: Point.parse(next(replies)))

    return script_the_ai


def practise(words, *arguments):
    return [" ".join(screen.split()) for screen in typed_into("practice", words, *arguments)]


@pytest.mark.parametrize(
    ("arguments", "resumes"),
    [
        ([], True),
        (["--level", "2"], True),
        (["--level", "1"], False),
        (["--new"], False),
        (["--moves", "A1 B2"], False),
    ],
)
def test_an_unfinished_game_resumes_unless_another_is_asked_for(script, pente_home, arguments, resumes):
    script("H8")
    assert "'pente practice' resumes it" in practise("G7 quit", "--level", "2")[-1]
    assert ("Welcome back" if resumes else "kept for review") in practise("quit", *arguments)[0]
    assert SavedPractice.resume(pente_home).board == Board("G7 H8")


def test_a_game_left_for_other_options_is_kept_and_reviewable(script, pente_home):
    script("H8 B2")
    practise("G7", "--level", "2")
    practise("A1", "--level", "1")
    assert re.search(r"1 .* 2 +2 +left unfinished", pente("stats", "--practice", "--rounds"))
    assert (Save(pente_home).practice_game(1).board, Save(pente_home).ratings()) == (Board("G7 H8"), [])


@pytest.mark.parametrize("word", ["resign", "desistir"])
def test_resigning_is_one_rated_loss(script, pente_home, word):
    script("G7 H7")
    shown = practise(f"A1 A3 {word} A5 hint new quit")
    (rating,) = Save(pente_home).ratings()
    assert f"You resigned the game. Rating {rating.value:.0f}" in shown[3]
    assert ["game is over" in screen for screen in shown[4:7]] == [True, True, False]
    assert Save(pente_home).practice_game(1).result == "resigned"


def test_a_terminal_asks_before_resigning(script, pente_home, monkeypatch):
    monkeypatch.setattr("pente_cli.terminal.at_a_terminal", lambda: True)
    script("G7")
    assert "Resign this game?" in pente("practice", "--plain", typed="A1\nresign\nno\n")
    assert SavedPractice.resume(pente_home).board == Board("A1 G7")


def test_of_two_people_the_one_to_move_resigns():
    assert "O resigned the game." in practise("G7 resign", "--two-players")[2]


@pytest.mark.parametrize("way_out", ["new", "hint", "threats", "undo"])
def test_a_game_that_is_already_lost_counts_however_it_ends(script, pente_home, way_out):
    script("F7 G7 H7 J7")
    practise("A1 A13 N1 N13 quit")
    assert Save(pente_home).ratings() == []
    shown = practise(way_out)[1]
    (rating,) = Save(pente_home).ratings()
    assert f"counts as a loss. Your rating is now {rating.value:.0f}." in shown


def test_a_move_is_saved_before_the_ai_replies(script):
    script("")
    with pytest.raises(StopIteration):
        practise("G7")
    script("H8")
    assert "AI plays H8" in practise("quit")[0]


def test_the_end_offers_review_retry_and_save(script, tmp_path, monkeypatch, pente_home):
    monkeypatch.chdir(tmp_path)
    script("G7 H7 J7 K7 L7")
    shown = practise("A1 review A3 A5 A7 help review close retry close save quit", "--colour", "white")
    assert "once the game is over" in shown[2]
    assert f"Rating {Save(pente_home).rating().value:.0f}" in shown[5]
    assert all(f" {word} " in shown[6] for word in ("review", "retry", "save"))
    assert "Practice" not in shown[7].partition("You")[0]
    assert "Here you played" in shown[9]
    assert "Saved as 'practice.pgn'" in shown[11]
    (saved,) = records.read("practice.pgn")
    assert (len(saved.board.moves), saved.tags["Player 1 Name"]) == (9, "AI level 3")


@pytest.mark.parametrize("aid", ["hint", "threats"])
def test_a_game_with_help_is_kept_but_not_rated(script, pente_home, aid):
    script(WINS_REPLIES)
    assert "not rated" in practise(f"{aid} {WIN}")[6]
    assert (Save(pente_home).practice_game(1).result, Save(pente_home).ratings()) == ("won", [])


def test_practice_feeds_the_rating_and_leaves_the_streak_s_fields(script):
    before = json.loads(pente("stats", "--json"))
    assert before["rating"] is None
    assert "Level 1" in practise("", "--level", "auto")[0]
    script(WINS_REPLIES)
    shown = practise(f"{WIN} new", "--level", "auto")
    after, practice = json.loads(pente("stats", "--json")), json.loads(pente("stats", "--json", "--practice"))
    assert {**after, "rating": None} == before
    assert (list(after["rating"]), after["rating"]["games"]) == (["value", "deviation", "games", "level"], 1)
    assert (list(practice), practice["won"], practice["rating"]) == (list(after), 1, after["rating"])
    assert f"Level {after['rating']['level']}" in shown[6]
    assert re.search(r"1 +9 +won by five in a row", pente("stats", "--practice", "--rounds"))
    assert re.search(r" 1 [■#]+ won 1 of 1", pente("stats"))


def test_practice_goes_on_beside_a_newer_save(script, pente_home):
    store_round(pente_home, "G7 H8", "resigned")
    execute(pente_home / FILE_NAME, "PRAGMA user_version = 99")
    script("H8")
    result = CliRunner().invoke(main, ["practice"], input="G7\n", catch_exceptions=False)
    assert result.exit_code == 0
    assert re.search("AI plays H8.*newer version", " ".join(result.output.split()))


def test_only_a_first_play_offers_the_lessons(script):
    script("H8")
    first, second = typed_into("play", "G7")[:2]
    assert ("pente learn" in first, "pente learn" in second) == (True, False)
    assert "pente learn" not in pente("play", typed="resign\n") + pente("play")


def test_the_chart_s_labels_are_level_with_the_tops_of_their_bars(monkeypatch):
    monkeypatch.setattr("pente_cli.reports.stats.has_symbols", lambda: True)
    assert [line.plain for line in rating_chart([1500, 1700, 1740, 1900], 14, 5)[:5]] == [
        "1900 ┤      ▄▄",
        "1800 ┤      ██",
        "1700 ┤  ▄▄▇▇██",
        "1600 ┤  ██████",
        "1500 ┤▄▄██████",
    ]


def test_mistakes_of_attack_and_defence_are_told_apart_each_with_its_trend(capsys):
    mistakes = [MistakeTrend("threes", 9, 7, 2, "rarer"), MistakeTrend("missed_threes", 4, 2, 2, "steady")]
    console().print(mistakes_part(mistakes, 20))
    _title, defence, trend, attack = capsys.readouterr().out.splitlines()[:4]
    assert (defence.startswith("9  Open three: answer"), attack.startswith("4  Missed open three")) == (True, True)
    assert "Getting rarer: 7 in the earlier 10 games, 2 in the last 10." in trend


@pytest.mark.parametrize("language", [ENGLISH, PORTUGUESE])
def test_the_report_fits_any_window_and_cuts_no_number(pente_home, language, monkeypatch):
    trends = [MistakeTrend("loose_pair", 9, 7, 2, "rarer")]
    monkeypatch.setattr("pente_core.study.progress.mistake_trends", lambda games, **_options: trends)
    for result, moves in [("won", "G7 A1 H7 A3 J7 A5 K7 A7 L7"), ("resigned", "G7 H8 H7 A1")] * 2:
        store_round(pente_home, moves, result)
    with speaking(language):
        draw = report_page(threading.Event())
        for columns in (50, 75, 79, 100, 160):
            lines = draw(columns, 22)
            assert max(map(len, lines)) <= columns
            assert f"{Save(pente_home).rating().value:.0f}" in "".join(lines)
            assert [line for line in lines if "…" in line and re.search(r"\d…", line)] == []
