"""A damaged save."""

import io
import random
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pente_core import Board, Opponent, PenteError, records
from pente_core.game import Save, SavedPractice
from pente_core.game.storage.runs import save_step
from pente_core.game.storage.tables import SCHEMA
from pente_core.support.database import Database
from pente_core.support.schema import Schema
from tests.game.saves import LOST, WON, execute, files_beside


def replace_bytes(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize("where", ["query", "migration"])
def test_a_mistake_in_our_own_sql_is_not_damage(path, play, troubles, where):
    play(WON)
    contents, wrong = path.read_bytes(), "DELETE FROM runs WHERE winz = 1"
    schema = Schema((*SCHEMA.migrations, ("DROP TABLE milestones", wrong)), SCHEMA.recover)
    with pytest.raises(sqlite3.OperationalError, match="winz"):
        Database(path, SCHEMA if where == "query" else schema, troubles.append).write(lambda db: db.execute(wrong))
    assert (troubles, files_beside(path), path.read_bytes()) == ([], set(), contents)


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
    whole, rng = path.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[rng.choice(used)] = rng.randrange(256)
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


@pytest.fixture
def long_history(path, play, pente_home):
    """The bytes of a save with 256 finished rounds, a run under way and a practice game."""
    play(WON, LOST)
    copies = """INSERT INTO rounds
        SELECT NULL, run, number + (SELECT max(number) FROM rounds), moves, result, level, ended, 0 FROM rounds;"""
    execute(path, copies * 7)
    play("G7 H8")
    game = SavedPractice(pente_home, start=Board(), opponent=Opponent(1))
    game.board = Board(WON)
    game.save()
    return path.read_bytes()


def counts_in(troubles):
    return [trouble.values["kept"].values for trouble in troubles]


@pytest.mark.parametrize("length", [16, 100, 4096])
def test_the_history_survives_a_zeroed_start(long_history, path, save, resume, troubles, length):
    path.write_bytes(bytes(length) + long_history[length:])
    assert (resume().board, save.totals().rounds, save.totals(practice=True).won) == (Board("G7 H8"), 256, 1)
    assert counts_in(troubles) == [{"rounds": 256, "games": 1}]


# The last byte of the version is left out: a higher one is a newer release's.
@pytest.mark.parametrize("place", [0, 15, *range(16, 24), 28, 31, 35, 39, 47, 55, 59, 60, 62, 67, 100, 104, 108])
def test_the_history_survives_a_wrong_byte_in_the_header(long_history, path, save, resume, troubles, place):
    path.write_bytes(long_history[:place] + bytes([long_history[place] ^ 0x15]) + long_history[place + 1 :])
    run = resume()
    run.resign()
    assert (run.is_saving, save.totals().rounds) == (True, 257)
    assert counts_in(troubles) in ([], [{"rounds": 256, "games": 1}])


def test_the_message_counts_what_is_left_after_any_lost_page(long_history, path, save, troubles):
    for start in range(0, len(long_history), 4096):
        path.write_bytes(long_history[:start] + bytes(4096) + long_history[start + 4096 :])
        left = save.totals().rounds
        assert counts_in(troubles)[-1]["rounds"] == left > 200
    assert len(troubles) == len(long_history) // 4096


def test_recovery_waits_for_a_move_that_is_being_saved(path, play, save, resume, troubles, monkeypatch):
    run = play(WON, "G7 H8")
    execute(path, "UPDATE rounds SET ended = 'never' WHERE id = 1")
    reader = threading.Thread(target=lambda: list(save.rounds()))

    def save_step_beside_a_reader(*arguments):
        save_step(*arguments)
        reader.start()
        # Time for a recovery that does not wait to replace the file. One that waits passes however long this is.
        reader.join(0.3)

    monkeypatch.setattr("pente_core.game.saved_streak.save_step", save_step_beside_a_reader)
    run.play("A1")
    reader.join()
    assert (resume().board, len(troubles)) == (Board("G7 H8 A1"), 1)


def test_of_several_that_find_the_damage_only_one_recovers(long_history, path, pente_home, troubles):
    path.write_bytes(bytes(4096) + long_history[4096:])
    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(lambda _: Save(pente_home, troubles.append).totals().rounds, range(4)))
    assert (counts, len(troubles), files_beside(path)) == ([256] * 4, 1, {f"{path.name}.damaged-1"})
