"""How soon `pente` and `pente play` show their first screen and a click, and how soon the AI first replies."""

import contextlib
import os
import sqlite3
import statistics
import subprocess
import sys
import sysconfig
import timeit
from pathlib import Path

import pytest

from benchmarks.check_kills import read_to_prompt
from pente_core import Opponent
from pente_core.game import SavedStreak
from pente_core.game.save.tables import FILE_NAME
from tools.emulator import Terminal

REPEATS = 30
PLAY = [str(Path(sysconfig.get_path("scripts"), "pente")), "play"]


def fill(folder, rounds):
    """Saves one won round, and copies it into runs of their own."""
    run = SavedStreak(folder, seed=1)
    while not run.wins:
        run.play(Opponent(9, seed=1).choose(run.board))
        run.reply()
    copies = [(number,) for number in range(2, rounds + 1)]
    with contextlib.closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute("DELETE FROM rounds WHERE result IS NULL")
        connection.executemany("INSERT INTO runs SELECT ?, seed, started, wins, 0 FROM runs WHERE id = 1", copies)
        connection.executemany(
            "INSERT INTO rounds SELECT NULL, ?, number, moves, result, level, ended, 0 FROM rounds WHERE id = 1", copies
        )


@pytest.fixture
def closing():
    """What is entered here is closed between one timed call and the next."""
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def against_importing(benchmark, capsys, closing):
    """Times a start and an import of these modules in turn, since a shared machine's speed changes by the second."""

    def measure(start, modules):
        imports = []

        def time_an_import():
            closing.close()
            command = [sys.executable, "-c", f"import {modules}"]
            imports.append(timeit.timeit(lambda: subprocess.check_call(command), number=1))

        shown = benchmark.pedantic(start, setup=time_an_import, rounds=REPEATS, warmup_rounds=1)
        ratio = statistics.median(ours / bare for ours, bare in zip(benchmark.stats["data"], imports[1:], strict=True))
        with capsys.disabled():
            print(f"\n{benchmark.name}: {ratio:.2f} times the import of {modules}")
        return shown

    return measure


@pytest.mark.benchmark(group="plain start")
@pytest.mark.parametrize("rounds", [0, 10_000])
def test_first_prompt(against_importing, tmp_path, closing, rounds):
    if rounds:
        fill(tmp_path, rounds)

    def start():
        game = subprocess.Popen(PLAY, stdin=-1, stdout=-1, env=os.environ | {"PENTE_HOME": str(tmp_path)})
        closing.callback(game.communicate)
        return read_to_prompt(game.stdout.fileno())

    assert against_importing(start, "click, sqlite3").endswith("> ")


@pytest.mark.benchmark(group="clickable start")
@pytest.mark.parametrize(("command", "prompt"), [(PLAY, "Your move"), (PLAY[:1], "Choose")], ids=["play", "home"])
def test_first_screen(against_importing, tmp_path, closing, command, prompt):
    def start():
        terminal = closing.enter_context(Terminal(command, environment={"PENTE_HOME": str(tmp_path)}))
        terminal.wait_for_output(prompt)
        return terminal.output

    assert b"[quit]" in against_importing(start, "click, sqlite3, prompt_toolkit")


@pytest.mark.benchmark(group="a click is drawn")
@pytest.mark.parametrize(("size", "stone"), [((80, 24), "●"), ((200, 50), "▆")], ids=["80x24", "200x50"])
def test_click(benchmark, tmp_path_factory, closing, size, stone):
    def start():
        closing.close()
        environment = {"PENTE_HOME": str(tmp_path_factory.mktemp("home")), "LC_ALL": "C.UTF-8"}
        terminal = closing.enter_context(Terminal(PLAY, *size, environment))
        terminal.wait_for("Your move")
        terminal.mouse("G7", "press")
        terminal.wait_for("> G7 <")
        x, y = terminal.place_of("G7")
        return (terminal, f"\x1b[<0;{x + 1};{y + 1}m"), {}

    def release(terminal, keys):
        terminal.send(keys)
        terminal.wait_for_output(stone)
        return terminal

    benchmark.pedantic(release, setup=start, rounds=10).wait_for("AI plays")


@pytest.mark.benchmark(group="the first reply of a process, and of a later round")
@pytest.mark.parametrize("is_first", [True, False])
def test_first_reply_with_10_000_stored_rounds(benchmark, tmp_path, is_first):
    fill(tmp_path, 10_000)
    runs = [SavedStreak(tmp_path)]

    def open_a_round():
        if runs[-1].board.moves:
            runs[-1].resign()
            runs.append(SavedStreak(tmp_path)) if is_first else runs[-1].new_run()
        runs[-1].play("G7")

    assert benchmark.pedantic(lambda: runs[-1].reply(), setup=open_a_round, rounds=10, warmup_rounds=1)
