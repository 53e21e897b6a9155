"""A damaged, emptied or deleted save."""

import io
import random
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pente_core import Board, Opponent, PenteError, records
from pente_core.game import Save, SavedPractice, Totals
from pente_core.game.save.playing import save_step
from pente_core.game.save.tables import SCHEMA
from pente_core.support.database import Database
from tests.game.saves import LOST, WON, backup_of, copy_release, execute, files_beside

# This fails with the same error as a cell whose length is garbled.
TOO_BIG = "CREATE TRIGGER big BEFORE UPDATE ON rounds BEGIN SELECT zeroblob(3e9); END"


def replace_bytes(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def counts_in(troubles):
    return [trouble.values["kept"].values for trouble in troubles]


@pytest.mark.parametrize("where", ["query", "migration"])
def test_a_mistake_in_our_own_sql_is_not_damage(path, play, troubles, where):
    play(WON)
    contents, wrong = path.read_bytes(), "DELETE FROM runs WHERE winz = 1"
    schema = SCHEMA._replace(migrations=(*SCHEMA.migrations, ("DROP TABLE milestones", wrong)))
    with pytest.raises(sqlite3.OperationalError, match="winz"):
        Database(path, SCHEMA if where == "query" else schema, troubles.append).write(lambda db: db.execute(wrong))
    assert (troubles, files_beside(path), path.read_bytes()) == ([], set(), contents)


def test_a_mistake_in_our_own_python_is_not_damage(path, play, troubles):
    play(WON)
    with pytest.raises(KeyError, match="winz"):
        Database(path, SCHEMA, troubles.append).read(lambda _: {}["winz"])
    assert (troubles, files_beside(path)) == ([], set())


@pytest.mark.parametrize("has_backup", [True, False])
@pytest.mark.parametrize(
    ("damage", "rounds_readable"),
    [
        (lambda path: execute(path, "UPDATE rounds SET ended = '25/12/2026' WHERE id = 1"), 3),
        (lambda path: execute(path, "UPDATE rounds SET level = 'x', number = -1 WHERE id = 2"), 3),
        (lambda path: execute(path, "UPDATE rounds SET result = 'drawn' WHERE id = 2"), 3),
        (lambda path: execute(path, "UPDATE rounds SET moves = 'G7 G7' WHERE id = 1"), 3),
        (lambda path: execute(path, "UPDATE rounds SET moves = CAST(x'ff' AS TEXT) WHERE id = 3"), 3),
        (lambda path: execute(path, "UPDATE runs SET wins = 'many', seed = 'x'"), 4),
        (lambda path: execute(path, "DROP TABLE runs"), 4),
        (lambda path: execute(path, "DELETE FROM runs"), 4),
        (lambda path: execute(path, TOO_BIG), 4),
        (lambda path: execute(path, "PRAGMA user_version = 0"), 4),
        (lambda path: replace_bytes(path, b" id INTEGER", b" ix INTEGER"), 4),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), 4),
    ],
)
def test_a_damaged_save_comes_back_and_is_kept(save, path, play, resume, troubles, damage, rounds_readable, has_backup):
    play(WON, WON, LOST, WON, "G7 H8")
    if not has_backup:
        backup_of(path).unlink()
    damage(path)
    damaged = path.read_bytes()
    assert len(list(save.rounds())) == (4 if has_backup else rounds_readable)
    run = resume()
    assert (save.totals().best, run.wins, run.board) == (2, 1, Board("G7 H8"))
    run.play("A1")
    assert [trouble.values["path"].read_bytes() for trouble in troubles] == [damaged]


@pytest.mark.parametrize("contents", [b"", bytes(8192), b"not a database" * 99], ids=["empty", "zeros", "text"])
def test_an_unreadable_save_comes_back_as_the_last_game_left_it(save, path, play, resume, troubles, contents):
    play(WON, WON, LOST, WON, "G7 H8")
    totals, rating = save.totals(), save.rating()
    path.write_bytes(contents)
    assert (resume().wins, resume().board, save.totals(), save.rating()) == (1, Board(), totals, rating)
    (trouble,) = troubles
    assert "4 of its rounds came back from its backup" in str(trouble)
    assert trouble.values["path"].read_bytes() == contents


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_release_s_save_is_backed_up_when_it_is_first_read(save, path, troubles, version):
    copy_release(path, version)
    games = list(save.games())
    path.write_bytes(b"")
    assert (list(save.games()), len(troubles)) == (games, 1)


def test_a_save_that_is_emptied_before_its_first_backup_is_reported(path, resume, troubles):
    path.parent.mkdir()
    path.touch()
    assert (resume().wins, counts_in(troubles)) == (0, [{"rounds": 0}])
    assert "backup" not in troubles[0].template


def test_deleting_the_save_starts_again_for_good(save, path, play, resume, troubles):
    play(WON, WON, LOST)
    path.unlink()
    assert (save.totals().rounds, resume().best, troubles) == (0, 0, [])
    path.write_bytes(b"")
    assert save.totals() == Totals(*[0] * 7)


@pytest.mark.parametrize("contents", [b"", b"not a database" * 99], ids=["empty", "text"])
def test_a_damaged_backup_is_replaced_when_a_game_ends(save, path, play, contents):
    play(WON)
    backup_of(path).write_bytes(contents)
    play(LOST)
    path.write_bytes(b"")
    assert save.totals().rounds == 2


@pytest.mark.parametrize("cell", ["moves = 'G7 G7'", "ended = 'never'", "result = 'drawn'"])
def test_a_garbled_game_that_nothing_reads_never_reaches_the_backup(save, path, play, troubles, cell):
    run = play(LOST, WON)
    lost = save.round(1)
    execute(path, f"UPDATE rounds SET {cell} WHERE id = 1")
    play(WON, run=run)
    assert (counts_in(troubles), save.round(1)) == ([{"rounds": 3}], lost)


def test_a_backup_that_gave_nothing_gets_no_credit(save, path, play, troubles):
    play(WON, LOST)
    backup_of(path).write_bytes(b"")
    execute(path, "DROP TABLE runs")
    assert (len(list(save.rounds())), "backup" in troubles[0].template) == (2, False)


def test_a_backup_that_cannot_be_written_stops_no_game(path, play, troubles):
    run = play(WON)
    backup_of(path).unlink()
    backup_of(path).mkdir()
    assert (play(WON, run=run).wins, troubles) == (2, [])


def test_each_damaged_file_is_kept_under_its_own_name(path, play, troubles):
    path.parent.mkdir()
    for number in range(2):
        path.write_bytes(b"not a database" * (99 + number))
        assert play(WON).wins == number + 1
    assert [len(trouble.values["path"].read_bytes()) for trouble in troubles] == [14 * 99, 14 * 100]


def test_random_damage_never_escapes_as_another_error(path, play, resume, save, troubles):
    play(WON, LOST, WON, "G7 H8")
    whole, backup, rng = path.read_bytes(), backup_of(path).read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(100):
        damaged = bytearray(whole)
        damaged[rng.choice(used)] = rng.randrange(256)
        path.write_bytes(damaged)
        backup_of(path).write_bytes(backup) if rng.random() < 0.5 else backup_of(path).unlink()
        try:
            resume().resign(), list(save.rounds()), save.totals(), save.rating(), save.results_by_level()
        except PenteError as error:
            assert re.search("newer version|moved on", str(error))  # noqa: PT017
    assert len(troubles) > 20


@pytest.mark.parametrize("earlier", [(), (WON, WON), (WON, LOST)])
@pytest.mark.parametrize("accident", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_the_run_under_way_outlives_its_save(path, play, resume, earlier, accident):
    run = play(*earlier, "G7 H8")
    accident(path)
    run.play("A1")
    assert (resume().wins, resume().board) == (run.wins, Board("G7 H8 A1"))


@pytest.mark.parametrize("damage", ["UPDATE rounds SET moves = 'x' WHERE id = 2", "DROP TABLE rounds"])
def test_what_is_left_of_a_save_never_replaces_a_fuller_export(save, path, play, tmp_path, damage):
    play(WON, WON, LOST)
    export = tmp_path / "rounds.pgn"
    assert save.export(export) == 3
    backup_of(path).unlink()
    execute(path, damage)
    for _ in range(2):
        with pytest.raises(PenteError, match="more games than the save"):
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


# The last byte of the version is left out: a higher one is a newer release's.
@pytest.mark.parametrize("place", [0, 15, *range(16, 24), 28, 31, 35, 39, 47, 55, 59, 60, 62, 67, 100, 104, 108])
def test_the_history_survives_a_wrong_byte_in_the_header(long_history, path, save, resume, troubles, place):
    path.write_bytes(long_history[:place] + bytes([long_history[place] ^ 0x15]) + long_history[place + 1 :])
    run = resume()
    run.resign()
    assert (run.is_saving, save.totals().rounds) == (True, 257)
    assert (save.totals(practice=True).won, len(troubles) <= 1) == (1, True)


def test_the_history_survives_any_lost_page(long_history, path, save, resume, troubles):
    for start in range(0, len(long_history), 4096):
        path.write_bytes(long_history[:start] + bytes(4096) + long_history[start + 4096 :])
        assert (save.totals().rounds, resume().board, save.totals(practice=True).won) == (256, Board("G7 H8"), 1)
    assert counts_in(troubles) == [{"rounds": 256, "games": 1}] * (len(long_history) // 4096)


def test_with_no_backup_the_rounds_on_both_sides_of_a_lost_page_are_kept(long_history, path, save, troubles):
    backup_of(path).unlink()
    pages = [start for start in range(0, len(long_history), 4096) if long_history.count(b"G7 A13", start, start + 4096)]
    middle = pages[len(pages) // 2]
    path.write_bytes(long_history[:middle] + bytes(4096) + long_history[middle + 4096 :])
    assert 190 < save.totals().rounds == counts_in(troubles)[0]["rounds"] < 256


def test_a_restore_waits_for_a_move_that_is_being_saved(path, play, save, resume, troubles, monkeypatch):
    run = play(WON, "G7 H8")
    execute(path, "UPDATE rounds SET ended = 'never' WHERE id = 1")
    reader = threading.Thread(target=lambda: list(save.rounds()))

    def save_step_beside_a_reader(*arguments):
        run_id = save_step(*arguments)
        reader.start()
        # Time for a restore that does not wait to replace the file. One that waits passes however long this is.
        reader.join(0.3)
        return run_id

    monkeypatch.setattr("pente_core.game.save.playing.save_step", save_step_beside_a_reader)
    run.play("A1")
    reader.join()
    assert (resume().board, len(troubles)) == (Board("G7 H8 A1"), 1)


def test_of_several_that_find_the_damage_only_one_restores(long_history, path, pente_home, troubles):
    path.write_bytes(bytes(4096) + long_history[4096:])
    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(lambda _: Save(pente_home, troubles.append).totals().rounds, range(4)))
    assert (counts, len(troubles), files_beside(path)) == ([256] * 4, 1, {f"{path.name}.damaged-1"})


def test_several_that_start_together_find_no_empty_save(resume, troubles):
    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(lambda _: resume().is_saving, range(4))), troubles) == ([True] * 4, [])
