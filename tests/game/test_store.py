import contextlib
import os
import random
import sqlite3

import pytest

from pente_core import Board, PenteError
from pente_core.game.save import FILE_NAME, StaleError, Store, Totals
from pente_core.game.standing import Standing, result_of

WON = Board("J1 A13 K2 A11 L3 A9 M4 A7 N5")
LOST = Board("A13 J1 A11 K2 A9 L3 A7 M4 A5 N5")
SEED = 2**64 - 1


@pytest.fixture
def notices():
    return []


@pytest.fixture
def store(pente_home, notices):
    return Store(pente_home, notices.append)


@pytest.fixture
def path(pente_home):
    return pente_home / FILE_NAME


def record(store, *boards):
    for board in boards:
        before = store.resume() or Standing(SEED)
        store.save(before, board, result_of(board), before.wins + 1)


def execute(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_reading_creates_nothing(store, pente_home):
    assert (store.totals(), store.last_round(), list(store.rounds())) == (Totals(0, 0, 0, 0, 0, 0, 0), None, [])
    assert not pente_home.exists()


def test_rounds_and_runs_come_back(store):
    record(store, WON, WON, LOST, WON, Board("G7"))
    assert store.totals() == Totals(best=2, streak=1, rounds=4, won=3, lost=1, drawn=0, runs=1)
    assert [(each.level, each.result) for each in store.rounds()] == [(1, "won"), (2, "won"), (3, "lost"), (1, "won")]
    assert [each.id for each in store.rounds(result="won", newest_first=True)] == [4, 2, 1]
    assert (store.last_round().board.moves, store.last_lost_round().board.moves) == (WON.moves, LOST.moves)
    assert [(run.wins, run.last_round.number) for run in store.recent_runs(5)] == [(2, 3)]
    assert store.resume() == Standing(SEED, wins=1, number=2, moves=Board("G7").moves)


def test_a_slow_reader_sees_every_round_and_blocks_no_writer(store, monkeypatch):
    monkeypatch.setattr("pente_core.game.save._BATCH", 2)
    record(store, WON, WON, WON)
    rounds = store.rounds()
    next(rounds)
    record(store, LOST)
    assert [each.id for each in rounds] == [2, 3, 4]


@pytest.mark.parametrize("board", [WON, LOST, Board("G7 H8 A1")])
def test_the_second_of_two_writers_is_refused(store, board):
    record(store, Board("G7 H8"))
    before = store.resume()
    record(store, board)
    totals = store.totals()
    with pytest.raises(StaleError):
        store.save(before, board, result_of(board), 1)
    assert store.totals() == totals


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: execute(path, "DROP TABLE runs"),
        lambda path: execute(path, "DELETE FROM runs"),
        lambda path: execute(path, "PRAGMA user_version = 0"),
        lambda path: execute(path, "UPDATE rounds SET moves = 'G7 G7'"),
        lambda path: execute(path, "UPDATE rounds SET moves = CAST(x'ff' AS TEXT)"),
        lambda path: execute(path, "UPDATE runs SET wins = 'many'"),
    ],
)
def test_a_damaged_save_is_moved_aside_and_never_overwritten(store, path, notices, damage):
    damaged = []
    for _ in range(2):
        record(store, WON)
        damage(path)
        damaged.append(path.read_bytes())
        assert store.resume() is None
    assert [notice.values["path"].read_bytes() for notice in notices] == damaged


def test_random_damage_never_escapes_as_another_error(store, path, pente_home, notices):
    record(store, WON, LOST, WON, Board("G7"))
    whole, chance = path.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(100):
        damaged = bytearray(whole)
        damaged[chance.choice(used)] = chance.randrange(256)
        path.write_bytes(damaged)
        fresh = Store(pente_home, notices.append)
        with contextlib.suppress(PenteError):
            fresh.resume(), fresh.best_finished(), list(fresh.rounds()), fresh.recent_runs(5), fresh.totals()
    assert len(notices) > 30


def test_the_run_under_way_outlives_its_save(store, path):
    record(store, WON, WON)
    before = store.resume()
    path.write_bytes(b"damaged during play" * 99)
    store.save(before, Board("G7"), None, 3)
    assert store.resume() == before._replace(moves=Board("G7").moves)


def test_a_newer_save_is_refused_and_left_alone(store, path, pente_home):
    record(store, WON)
    execute(path, "PRAGMA user_version = 2")
    contents = path.read_bytes()
    for action in (store.resume, store.totals, store.last_round):
        with pytest.raises(PenteError, match="newer version"):
            action()
    assert (list(pente_home.iterdir()), path.read_bytes()) == ([path], contents)


def test_a_read_only_save_goes_on_in_memory_with_one_warning(store, path, notices, monkeypatch):
    record(store, WON)
    contents = path.read_bytes()
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    record(store, WON, WON)
    assert (store.totals().streak, len(notices), path.read_bytes()) == (3, 1, contents)


def test_a_folder_that_cannot_be_made_warns_once(store, pente_home, notices):
    pente_home.write_text("a file")
    record(store, WON, LOST)
    assert (store.totals().rounds, len(notices)) == (2, 1)
