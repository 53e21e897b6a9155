"""The mistakes in a player's own games, and their cache."""

import contextlib
import shutil
import sqlite3
from datetime import datetime
from pathlib import Path

import pytest

from pente_core import Board, Player
from pente_core.game import PracticeGame
from pente_core.records import Record
from pente_core.study import MistakeTrend, Summary, analyze, common_mistakes, mistake_trends
from pente_core.study.history import Notebook, Notes
from pente_core.study.review_cache import FILE_NAME, ReviewCache

HERE = Path(__file__).parent
# White leaves the open three of move 5 unanswered.
IGNORED_THREE = "G7 G8 H7 H8 J7 N1 K7 L7 F7"


def practice(colour, given=0):
    return PracticeGame(1, 3, colour, "lost", datetime(2026, 1, 1), Board(IGNORED_THREE), given, False)


def test_only_the_moves_that_the_person_played_count():
    assert common_mistakes([practice(Player.WHITE)])
    assert common_mistakes([practice(Player.WHITE, given=8)]) == []


@pytest.mark.parametrize(
    ("counts", "trend"),
    [
        ([0, 1, 7, 2, 3], (13, 5, 1, "rarer")),
        ([3, 2, 1, 0], (6, 1, 5, "commoner")),
        ([1, 1, 1, 2], (5, 3, 2, "steady")),
        ([0, 0, 9], (9, 9, 0, None)),
    ],
)
def test_a_trend_compares_the_later_games_with_the_earlier(monkeypatch, counts, trend):
    monkeypatch.setattr(Notebook, "_recall", lambda _, count: Notes(["fork"] * count, []))
    assert mistake_trends(counts) == [MistakeTrend("fork", *trend)]


def test_the_second_release_s_cache_is_read(tmp_path):
    shutil.copy(HERE / "reviews-version-1.sqlite3", tmp_path / FILE_NAME)
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        keys = [key for (key,) in connection.execute("SELECT game FROM reviews")]
    assert any("loose_pair" in ReviewCache(tmp_path).get(key) for key in keys)


@pytest.mark.parametrize(
    "damage",
    [
        lambda old: b"damaged" * 99,
        lambda old: old[:5000],
        lambda old: old.replace(b"reviews", b"revue\xff\xff"),
        lambda old: old.replace(b"the notes", b"the votes"),
    ],
)
def test_a_damaged_cache_is_filled_again(tmp_path, damage):
    cache, path = ReviewCache(tmp_path), tmp_path / FILE_NAME
    cache.put("game", "the notes")
    path.write_bytes(damage(path.read_bytes()))
    assert cache.get("game") is None
    cache.put("game", "the notes")
    assert (cache.get("game"), list(tmp_path.iterdir())) == ("the notes", [path])


def test_a_newer_cache_is_left_alone(tmp_path):
    path = tmp_path / FILE_NAME
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    contents = path.read_bytes()
    ReviewCache(tmp_path).put("game", "the notes")
    assert (ReviewCache(tmp_path).get("game"), path.read_bytes()) == (None, contents)


def test_a_summary_counts_one_persons_results_and_mistakes_and_joins_mirror_images():
    summary, names = Summary("ANA"), {"Player 1 Name": "rui", "Player 2 Name": "Ana"}
    for number, board in ((3, Board(IGNORED_THREE)), (7, Board(IGNORED_THREE).transform(1))):
        summary.add(analyze(Record(board, names), nodes=1000), number)
    total = summary.tally()
    assert (summary.name, len(summary), total.games, total.won, total.lost) == ("Ana", 2, [3, 7], 0, 2)
    assert (summary.tally("threes").games, summary.tally("missed_fours").games) == ([3, 7], [])
    assert [(side, tally) for (_moves, side), tally in summary.openings().items()] == [(Player.WHITE, total)]
