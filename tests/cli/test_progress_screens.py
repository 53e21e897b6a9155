"""Kept practice games, the rating and the statistics, as the player sees them."""

import json
import re

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_cli.reports.rating import mistake_lines, rating_lines
from pente_core import Board, Opponent, Point, records
from pente_core.game import Rating, Save, SavedPractice
from pente_core.game.storage.tables import FILE_NAME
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
    assert ("Welcome back" if resumes else "replaces your unfinished game") in practise("quit", *arguments)[0]
    assert SavedPractice.resume(pente_home).board == Board("G7 H8")


def test_a_move_is_saved_before_the_ai_replies(script):
    script("")
    with pytest.raises(StopIteration):
        practise("G7")
    script("H8")
    assert "AI plays H8" in practise("quit")[0]


def test_the_end_offers_review_retry_and_save(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script("G7 H7 J7 K7 L7")
    shown = practise("A1 review A3 A5 A7 help review close retry close save quit", "--colour", "white")
    assert "once the game is over" in shown[2]
    assert "Your first rating is" in shown[5]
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
    assert re.search(r"Level +1 .* won 1 of 1", pente("stats"))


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


def test_the_chart_shows_each_rating_at_its_height(monkeypatch):
    monkeypatch.setattr("pente_cli.reports.rating.has_symbols", lambda: True)
    lines = rating_lines([Rating(value, 100, 3) for value in (1450, 1700, 1900)], 79)
    assert [re.sub(r"\x1b\[\d+m", "", line) for line in lines[2:7]] == [
        "  1900 ┤      ███",
        "  1800 ┤      ███",
        "  1700 ┤   ██████",
        "  1600 ┤   ██████",
        "  1500 ┤▄▄▄██████",
    ]


def test_each_mistake_says_whether_it_is_getting_rarer():
    lines = mistake_lines([MistakeTrend("loose_pair", 9, 7, 2, "rarer")], 20, 79)
    assert "Getting rarer: 7 in the earlier 10 games, 2 in the last 10." in lines[2]
