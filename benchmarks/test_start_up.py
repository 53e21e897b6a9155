"""The time from starting `pente play` to its first prompt, beside that of importing Click and SQLite."""

import contextlib
import os
import sqlite3
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from benchmarks.check_kills import read_to_prompt
from pente_core import Board
from pente_core.game.save import FILE_NAME, Store
from pente_core.game.standing import Standing

pytestmark = pytest.mark.benchmark(group="start-up")
REPEATS = 30


def fill(folder, rounds):
    """Saves one won round, and copies it into runs of their own."""
    Store(folder, pytest.fail).save(Standing(1), Board("J1 A13 K2 A11 L3 A9 M4 A7 N5"), "won", 1)
    copies = [(number,) for number in range(2, rounds + 1)]
    with contextlib.closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute("DELETE FROM rounds WHERE result IS NULL")
        connection.executemany("INSERT INTO runs SELECT ?, seed, started, wins FROM runs WHERE id = 1", copies)
        connection.executemany(
            "INSERT INTO rounds SELECT NULL, ?, number, moves, result, level, ended FROM rounds WHERE id = 1", copies
        )


def test_importing_click_and_sqlite(benchmark):
    benchmark.pedantic(subprocess.check_call, [[sys.executable, "-c", "import click, sqlite3"]], rounds=REPEATS)


@pytest.mark.parametrize("rounds", [0, 10_000])
def test_first_prompt(benchmark, tmp_path, rounds):
    if rounds:
        fill(tmp_path, rounds)
    command = [Path(sysconfig.get_path("scripts"), "pente"), "play"]
    environment = os.environ | {"PENTE_HOME": str(tmp_path)}
    games = []

    def start():
        games.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment))
        return read_to_prompt(games[-1].stdout.fileno())

    def end_the_last():
        while games:
            games.pop().communicate()

    screen = benchmark.pedantic(start, setup=end_the_last, rounds=REPEATS, warmup_rounds=1)
    end_the_last()
    assert screen.endswith("> ")
