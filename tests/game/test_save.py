import contextlib
import os
import sqlite3
import subprocess
import sys

import pytest

from pente_core import Board, PenteError
from pente_core.game import SavedPractice, StaleError, Totals
from pente_core.game.save.tables import SCHEMA
from tests.game.saves import LOST, WON, copy_release, execute, files_beside

FIRST_RELEASE_TOTALS = Totals(best=2, streak=1, rounds=5, won=3, lost=2, drawn=0, runs=2)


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


def test_a_run_tells_what_it_did_to_the_rating(save, play, resume):
    assert [rating.games for rating in resume().run_ratings()] == [0, 0]
    play(WON, LOST, WON)
    run = play(WON, LOST)
    assert run.run_ratings() == (save.ratings()[1], save.ratings()[4])
    assert save.results_by_level() == {1: (2, 2), 2: (1, 2), 3: (0, 1)}
    run.new_run()
    run.resign()
    assert run.run_ratings() == (save.rating(), save.rating())
    assert [game.id for game in save.recent_games(2)] == [5, 4]


def test_the_tournament_streak_has_its_own_run_and_best(save, play, resume):
    play(WON, "G7 H8")
    play(WON, WON, WON, LOST, WON, tournament=True)
    assert (save.totals().best, save.totals(tournament=True)[:3]) == (1, (3, 1, 5))
    assert (resume().board, resume().best, resume(tournament=True).best) == (Board("G7 H8"), 1, 3)
    assert [each.board.rules.tournament for each in save.rounds()] == [False, *[True] * 5]
    with pytest.raises(PenteError, match="centre"):
        resume(tournament=True).play("A1")


def test_the_newest_game_is_the_one_that_ended_last(save, path, resume):
    copy_release(path, 3)
    for table in ("rounds", "practice"):
        execute(path, f"UPDATE {table} SET ended = '2020-01-01T00:00:00+00:00' WHERE result IS NOT NULL")
    resume().resign()
    assert [game.id for game in save.rounds(newest_first=True)] == [5, 6, 4, 3, 2, 1]
    assert save.recent_games(1) == [save.round(5)] == [next(save.rounds(newest_first=True, lost_only=True))]


def test_beating_the_top_level_is_news_only_once(play):
    run, news = play(), []
    for moves in [*[WON] * 13, LOST, *[WON] * 12]:
        news.append(play(moves, run=run).is_first_top_win)
    assert [index for index, is_news in enumerate(news) if is_news] == [11]


def test_each_won_round_is_read_once(play, monkeypatch):
    play(WON, WON, LOST)
    counts = []
    monkeypatch.setattr("pente_core.game.ai.memory.Memory.add", lambda _, boards: counts.append(len(boards)))
    play(WON, WON, LOST, WON)
    assert counts == [0, 2, 1, 1, 0]


def test_a_slow_reader_sees_every_round_and_blocks_no_writer(save, play, monkeypatch):
    monkeypatch.setattr("pente_core.game.save.history._BATCH", 2)
    play(WON, WON, WON)
    rounds = save.rounds()
    next(rounds)
    play(LOST)
    assert [each.id for each in rounds] == [2, 3]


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
    copy_release(path, 1)
    with contextlib.closing(sqlite3.connect(path)) as connection:
        before = connection.execute("SELECT moves FROM rounds ORDER BY id").fetchall()
    assert save.totals() == FIRST_RELEASE_TOTALS
    boards = [*(each.board for each in save.rounds()), resume().board]
    assert [(" ".join(map(str, board.moves)),) for board in boards] == before
    with contextlib.closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (len(SCHEMA.migrations),)
    assert (troubles, files_beside(path)) == ([], set())


def test_the_second_release_s_save_is_migrated_whole(save, path, resume, troubles):
    copy_release(path, 2)
    before = rows_in(path, "runs", "rounds", "milestones")
    assert (save.totals(), save.totals(tournament=True)) == (Totals(1, 1, 3, 2, 1, 0, 1), Totals(1, 0, 2, 1, 1, 0, 1))
    assert [(each.id, each.level, each.result, len(each.board.moves)) for each in save.rounds()] == [
        (1, 1, "won", 15),
        (2, 2, "lost", 20),
        (3, 1, "won", 19),
        (5, 1, "won", 11),
        (6, 2, "resigned", 6),
    ]
    run = resume()
    assert (run.seed, run.wins, len(run.board.moves), save.rating().games) == (11, 1, 4, 5)
    assert (rows_in(path, "runs", "rounds", "milestones"), list(save.practice_games()), troubles) == (before, [], [])


def test_the_third_release_s_save_is_migrated_whole(save, path, pente_home, troubles):
    copy_release(path, 3)
    before = rows_in(path, "runs", "rounds", "milestones", "practice")
    assert save.totals(practice=True).rounds == sum(row[7] is not None for row in before[-1]) > 0
    assert SavedPractice.resume(pente_home).board.moves == Board(before[-1][-1][2]).moves
    before[-1] = [(*row, None) for row in before[-1]]
    assert (rows_in(path, "runs", "rounds", "milestones", "practice"), troubles) == (before, [])


def rows_in(path, *tables):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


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


@pytest.mark.parametrize("statement", [0, 3, 5, 7, 8, 9, 10])
def test_a_kill_during_a_migration_loses_nothing(save, path, troubles, statement):
    copy_release(path, 1)
    assert subprocess.run([sys.executable, "-c", KILLED_MIGRATION, path.parent, str(statement)]).returncode == 9
    assert (save.totals(), troubles) == (FIRST_RELEASE_TOTALS, [])


def test_a_newer_save_is_refused_and_left_alone(save, path, play, resume):
    play(WON)
    execute(path, f"PRAGMA user_version = {len(SCHEMA.migrations) + 1}")
    contents = path.read_bytes()
    for action in (resume, save.totals, lambda: save.round(1)):
        with pytest.raises(PenteError, match="newer version"):
            action()
    assert (files_beside(path), path.read_bytes()) == (set(), contents)


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_read_only_save_goes_on_in_memory_with_one_warning(path, play, resume, troubles, monkeypatch, mode):
    copy_release(path, 1)
    execute(path, f"PRAGMA journal_mode = {mode}")
    contents = path.read_bytes()
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    run = resume()
    run.resign()
    play(WON, WON, WON, run=run)
    assert (run.wins, run.best_before, run.is_saving, len(troubles)) == (3, 2, False, 1)
    assert path.read_bytes() == contents


def test_a_save_that_cannot_be_opened_is_refused_in_one_line(save, path, resume, troubles):
    path.mkdir(parents=True)
    for action in (resume, save.totals):
        with pytest.raises(PenteError, match="cannot be opened"):
            action()
    assert troubles == []


def test_a_folder_that_cannot_be_made_warns_once(pente_home, play, troubles):
    pente_home.write_text("a file")
    assert (play(WON, LOST, WON).best_before, len(troubles)) == (1, 1)
