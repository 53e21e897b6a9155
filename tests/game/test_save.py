import contextlib
import io
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from pente_core import Board, PenteError, records
from pente_core.game import Save, SavedStreak, StaleError, Totals
from pente_core.game.storage.tables import FILE_NAME, SCHEMA
from pente_core.support.database import Database
from pente_core.support.schema import Schema

FIRST_RELEASE_SAVE = Path(__file__).with_name("save-version-1.sqlite3")
FIRST_RELEASE_TOTALS = Totals(best=2, streak=1, rounds=5, won=3, lost=2, drawn=0, runs=2)
WON = "G7 A13 K2 A11 L3 A9 M4 A7 N5 C1 J1"
LOST = "G7 J1 A11 K2 A9 L3 A7 M4 A5 N5"


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def save(pente_home, troubles):
    return Save(pente_home, troubles.append)


@pytest.fixture
def path(pente_home):
    return pente_home / FILE_NAME


@pytest.fixture
def resume(pente_home, troubles):
    return lambda **options: SavedStreak(pente_home, troubles.append, **{"seed": 2**64 - 1, **options})


@pytest.fixture
def play(monkeypatch, resume):
    """Plays both sides of these rounds, each in the run that the one before left."""
    replies = []
    monkeypatch.setattr("pente_core.game.opponent.Opponent.choose", lambda *_, **__: replies.pop())

    def play_rounds(*rounds, run=None, **options):
        run = run or resume(**options)
        for moves in rounds:
            if run.over:
                run.new_run()
            for index, move in enumerate(moves.split()):
                replies.append(move)
                run.reply() if index % 2 else run.play(move)
        return run

    return play_rounds


def execute(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def copy_first_release(path):
    path.parent.mkdir(exist_ok=True)
    shutil.copy(FIRST_RELEASE_SAVE, path)


def replace_bytes(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def test_reading_creates_nothing(save, pente_home):
    assert (save.totals(), list(save.rounds())) == (Totals(0, 0, 0, 0, 0, 0, 0), [])
    assert not pente_home.exists()


def test_rounds_and_runs_come_back(save, play, resume):
    play(WON, WON, LOST, WON, "G7")
    assert save.totals() == Totals(best=2, streak=1, rounds=4, won=3, lost=1, drawn=0, runs=1)
    assert [(each.level, each.result) for each in save.rounds()] == [(1, "won"), (2, "won"), (3, "lost"), (1, "won")]
    assert [each.id for each in save.rounds(newest_first=True)] == [4, 3, 2, 1]
    assert [(each.streak, each.number) for each in save.rounds(lost_only=True)] == [(2, 3)]
    assert save.round(3).board.moves == Board(LOST).moves
    run = resume(seed=5)
    assert (run.seed, run.wins, run.best_before, run.board, run.is_resumed) == (2**64 - 1, 1, 2, Board("G7"), True)
    with pytest.raises(PenteError, match="no finished round 5"):
        save.round(5)


def test_the_tournament_streak_has_its_own_run_and_best(save, play, resume):
    play(WON, "G7 H8")
    play(WON, WON, WON, LOST, WON, tournament=True)
    assert (save.totals().best, save.totals(tournament=True)[:3]) == (1, (3, 1, 5))
    assert (resume().board, resume().best, resume(tournament=True).best) == (Board("G7 H8"), 1, 3)
    assert [each.board.rules.tournament for each in save.rounds()] == [False, *[True] * 5]
    with pytest.raises(PenteError, match="centre"):
        resume(tournament=True).play("A1")


def test_beating_the_top_level_is_news_only_once(play):
    run, news = play(), []
    for moves in [*[WON] * 13, LOST, *[WON] * 12]:
        news.append(play(moves, run=run).is_first_top_win)
    assert [index for index, is_news in enumerate(news) if is_news] == [11]


def test_each_won_round_is_read_once(play, monkeypatch):
    play(WON, WON, LOST)
    counts = []
    monkeypatch.setattr("pente_core.game.losses.Losses.add", lambda _, boards: counts.append(len(boards)))
    play(WON, WON, LOST, WON)
    assert counts == [0, 2, 1, 1, 0]


def test_a_slow_reader_sees_every_round_and_blocks_no_writer(save, play, monkeypatch):
    monkeypatch.setattr("pente_core.game.save._BATCH", 2)
    play(WON, WON, WON)
    rounds = save.rounds()
    next(rounds)
    play(LOST)
    assert [each.id for each in rounds] == [2, 3, 4]


@pytest.mark.parametrize("moves", [WON, LOST, "G7 H8 A1"])
def test_the_second_of_two_writers_is_refused(save, play, resume, moves):
    play(WON)
    late = resume()
    play(moves)
    totals = save.totals()
    with pytest.raises(StaleError):
        late.play("B2")
    assert (save.totals(), late.board) == (totals, resume().board)


def test_the_first_release_s_save_is_migrated_whole(save, path, resume, troubles):
    copy_first_release(path)
    with contextlib.closing(sqlite3.connect(path)) as connection:
        before = connection.execute("SELECT moves FROM rounds ORDER BY id").fetchall()
    assert save.totals() == FIRST_RELEASE_TOTALS
    boards = [*(each.board for each in save.rounds()), resume().board]
    assert [(" ".join(map(str, board.moves)),) for board in boards] == before
    with contextlib.closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (SCHEMA.version,)
    assert (troubles, list(path.parent.iterdir())) == ([], [path])


KILLED_MIGRATION = """
import os, sqlite3, sys
from pente_core.game import Save

connect, statements = sqlite3.connect, iter(range(int(sys.argv[2]), -1, -1))
def doomed(*arguments, **options):
    connection = connect(*arguments, **options)
    if arguments[0] != ":memory:":
        connection.execute("PRAGMA cache_size = 1")
        connection.set_trace_callback(lambda sql: sql.startswith(("ALTER", "CREATE", "COMMIT", "PRAGMA user_version ="))
                                      and not next(statements) and os._exit(9))
    return connection
sqlite3.connect = doomed
Save(sys.argv[1]).totals()
"""


@pytest.mark.parametrize("statement", range(5))
def test_a_kill_during_a_migration_loses_nothing(save, path, troubles, statement):
    copy_first_release(path)
    assert subprocess.run([sys.executable, "-c", KILLED_MIGRATION, path.parent, str(statement)]).returncode == 9
    assert (save.totals(), troubles) == (FIRST_RELEASE_TOTALS, [])


@pytest.mark.parametrize("where", ["query", "migration"])
def test_a_mistake_in_our_own_sql_is_not_damage(path, play, troubles, where):
    play(WON)
    contents, wrong = path.read_bytes(), "DELETE FROM runs WHERE winz = 1"
    schema = Schema((*SCHEMA.migrations, ("DROP TABLE milestones", wrong)), SCHEMA.rescue)
    with pytest.raises(sqlite3.OperationalError, match="winz"):
        Database(path, SCHEMA if where == "query" else schema, troubles.append).write(lambda db: db.execute(wrong))
    assert (troubles, list(path.parent.iterdir()), path.read_bytes()) == ([], [path], contents)


@pytest.mark.parametrize(
    ("damage", "rounds_left"),
    [
        (lambda path: execute(path, "UPDATE rounds SET ended = '25/12/2026' WHERE id = 1"), 4),
        (lambda path: execute(path, "UPDATE rounds SET level = 'x', number = -1 WHERE id = 2"), 4),
        (lambda path: execute(path, "UPDATE rounds SET result = 'drawn' WHERE id = 2"), 4),
        (lambda path: execute(path, "UPDATE rounds SET moves = 'G7 G7' WHERE id = 1"), 3),
        (lambda path: execute(path, "UPDATE rounds SET moves = CAST(x'ff' AS TEXT) WHERE id = 3"), 3),
        (lambda path: execute(path, "UPDATE runs SET wins = 'many', seed = 'x'"), 4),
        (lambda path: execute(path, "DROP TABLE runs"), 4),
        (lambda path: execute(path, "DELETE FROM runs"), 4),
        (lambda path: execute(path, "PRAGMA user_version = 0"), 4),
        (lambda path: replace_bytes(path, b" id INTEGER", b" ix INTEGER"), 4),
        (lambda path: replace_bytes(path, b"moves TEXT", b"mover TEXT"), 4),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), 4),
    ],
)
def test_a_damaged_save_is_kept_and_what_can_be_read_is_carried_over(
    save, path, play, resume, troubles, damage, rounds_left
):
    play(WON, WON, LOST, WON, "G7 H8")
    damage(path)
    damaged = path.read_bytes()
    assert len(list(save.rounds())) == rounds_left
    run = resume()
    assert (save.totals().best, run.wins, run.board) == (2, 1, Board("G7 H8"))
    run.play("A1")
    assert [trouble.values["path"].read_bytes() for trouble in troubles] == [damaged]


def test_rounds_beyond_a_damaged_page_are_carried_over(save, path, play):
    play(WON, LOST)
    copies = "INSERT INTO rounds SELECT NULL, run, number + id * 1000, moves, result, level, ended, 0 FROM rounds;"
    execute(path, "DROP INDEX runs_by_wins;" + copies.replace("id * 1000", "(SELECT max(number) FROM rounds)") * 9)
    pages = bytearray(path.read_bytes())
    middle = pages.index(b"G7 A13", len(pages) // 2) // 4096 * 4096
    pages[middle : middle + 4096] = bytes(4096)
    path.write_bytes(pages)
    assert 950 < save.totals().rounds < 1024


def test_each_damaged_file_is_kept_under_its_own_name(path, play, troubles):
    path.parent.mkdir()
    for number in range(2):
        path.write_bytes(b"not a database" * (99 + number))
        assert play(WON).wins == 1
    assert [len(trouble.values["path"].read_bytes()) for trouble in troubles] == [14 * 99, 14 * 100]


def test_random_damage_never_escapes_as_another_error(path, play, resume, save, troubles):
    play(WON, LOST, WON, "G7 H8")
    whole, chance = path.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.choice(used)] = chance.randrange(256)
        path.write_bytes(damaged)
        try:
            resume().resign(), list(save.rounds()), save.totals()
        except PenteError as error:
            assert re.search("newer version|damaged save still held", str(error))  # noqa: PT017
    assert len(troubles) > 30


def test_the_run_under_way_outlives_its_save(path, play, resume):
    run = play(WON, WON)
    path.write_bytes(b"damaged during play" * 99)
    run.play("G7")
    assert (resume().wins, resume().board) == (2, Board("G7"))


def test_a_newer_save_is_refused_and_left_alone(save, path, play, resume):
    play(WON)
    execute(path, f"PRAGMA user_version = {SCHEMA.version + 1}")
    contents = path.read_bytes()
    for action in (resume, save.totals, lambda: save.round(1)):
        with pytest.raises(PenteError, match="newer version"):
            action()
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], contents)


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_read_only_save_goes_on_in_memory_with_one_warning(path, play, resume, troubles, monkeypatch, mode):
    copy_first_release(path)
    execute(path, f"PRAGMA journal_mode = {mode}")
    contents = path.read_bytes()
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    run = resume()
    run.resign()
    play(WON, WON, WON, run=run)
    assert (run.wins, run.best_before, run.is_saving, len(troubles)) == (3, 2, False, 1)
    assert path.read_bytes() == contents


def test_a_folder_that_cannot_be_made_warns_once(pente_home, play, troubles):
    pente_home.write_text("a file")
    assert (play(WON, LOST, WON).best_before, len(troubles)) == (1, 1)


@pytest.mark.parametrize("damage", ["UPDATE rounds SET moves = 'x' WHERE id = 2", "DROP TABLE rounds"])
def test_a_damaged_save_never_replaces_a_good_export(save, path, play, tmp_path, damage):
    play(WON, WON, LOST)
    export = tmp_path / "rounds.pgn"
    assert save.export(export) == 3
    execute(path, damage)
    for message in ("nothing was exported", "more games than the save"):
        with pytest.raises(PenteError, match=message):
            save.export(export)
    assert len(list(records.read(export))) == 3
    assert save.export(io.StringIO()) == save.totals().rounds
