"""What differs between Windows and the other systems, as real processes and real files."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import records
from pente_core.game import SavedStreak
from pente_core.learn import read_shards, self_play
from pente_core.support import system
from tests.learn.runs import QUICK, contents

PENTE = [sys.executable, "-m", "pente_cli"]
GAME = '[Game "Pente"]\n[Black "Łukasz 王"]\n[White "Łukasz 王"]\n\n1. K10 L9 2. K11 L8 *\n\n'


def pente(*arguments, typed=""):
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONUTF8", "PYTHONIOENCODING")}
    return subprocess.run([*PENTE, *arguments], input=typed.encode(), capture_output=True, env=environment)


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        command = [*PENTE, "analyze", "-", "--nodes", "100"]
        result = subprocess.run(command, input=GAME.encode(), stdout=closed, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"")


def test_the_null_device_is_not_a_terminal():
    nothing = subprocess.DEVNULL
    result = subprocess.run([*PENTE, "play"], stdin=nothing, stdout=nothing, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_redirected_report_is_utf8():
    assert "Łukasz 王" in pente("analyze", "-", "--nodes", "100", typed=GAME).stdout.decode()


def test_piped_lines_are_utf8():
    assert "próximo王" in pente("play", typed="próximo王\n").stdout.decode()


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
@pytest.mark.parametrize("console", ["escapes", "records"])
def test_the_clickable_screen_in_a_windows_console(console, tmp_path, pente_home):
    report = tmp_path / "screen.txt"
    command = [sys.executable, "-m", "tests.cli.windows_console", console, report]
    status = subprocess.run(
        command, cwd=Path(__file__).parents[2], creationflags=subprocess.CREATE_NO_WINDOW
    ).returncode
    screen = report.read_text(encoding="utf-8")
    assert status == 130, screen
    assert re.search(r"^ *11\D*[●▝]", screen, re.MULTILINE), screen
    assert [str(move) for move in SavedStreak(pente_home).board.moves[::2]] == ["C11", "N1"]


def test_a_game_file_is_written_back_to_its_path(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(GAME * 2, encoding="utf-8")
    records.write(records.GameFile(path), path)
    assert [len(game.board.moves) for game in records.read(path)] == [4, 4]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
class TestAnOpenFile:
    def test_is_replaced_when_its_reader_has_finished(self, tmp_path, monkeypatch):
        self_play(tmp_path, games=1, **QUICK)
        with (tmp_path / "shard-00000000.npz").open("rb") as reader:
            monkeypatch.setattr(system.time, "sleep", lambda _: reader.close())
            self_play(tmp_path, games=2, **QUICK)
        assert set(next(read_shards(tmp_path)).game) == {0, 1}

    def test_is_named_and_kept_when_it_stays_open(self, tmp_path, monkeypatch):
        monkeypatch.setattr(system, "_REPLACE_TRIES", 2)
        self_play(tmp_path, games=1, **QUICK)
        before, shard = contents(tmp_path), tmp_path / "shard-00000000.npz"
        with shard.open("rb"), pytest.raises(PermissionError, match="open in a program") as raised:
            self_play(tmp_path, games=2, **QUICK)
        assert raised.value.filename == str(shard)
        assert contents(tmp_path) == before


def test_a_failed_replacement_names_only_the_file_that_was_asked_for(tmp_path):
    path = tmp_path / "game.pgn"
    with pytest.raises(OSError, match=r"game\.pgn'$") as raised, system.whole_file(path):
        path.mkdir()
    assert ".tmp" not in str(raised.value)
    assert list(tmp_path.iterdir()) == [path]


def test_bench_names_the_instruction_set(monkeypatch):
    monkeypatch.setattr("pente_core.engine.speed.search_speed", lambda: (1, 1.0, 1))
    monkeypatch.setattr("pente_core.engine.speed.perft_speed", lambda: 1)
    monkeypatch.setattr("pente_core.engine.speed.playout_speed", lambda: 1)
    name = json.loads(CliRunner().invoke(main, ["bench", "--json"]).output)["instruction_set"]
    found_by_numpy = (np.core if np.__version__.startswith("1.") else np._core)._multiarray_umath.__cpu_features__
    if sys.platform == "darwin":
        found_by_numpy = found_by_numpy | {"AVX512BW": False}  # macOS hides those registers until they are used.
    names = {"AVX512BW": "AVX-512", "AVX2": "AVX2", "SSE2": "SSE2", "NEON": "NEON"}
    assert name == next((names[feature] for feature in names if found_by_numpy.get(feature)), "generic")
    assert name in CliRunner().invoke(main, ["bench"]).output


def test_bench_writes_its_figures_as_the_language_does(monkeypatch):
    monkeypatch.setattr("pente_core.engine.speed.search_speed", lambda: (1_234_567, 1.5, 1))
    monkeypatch.setattr("pente_core.engine.speed.perft_speed", lambda: 1)
    monkeypatch.setattr("pente_core.engine.speed.playout_speed", lambda: 1)
    assert "(1,234,567 in 1.50 s)" in CliRunner().invoke(main, ["bench"]).output
    assert "(1.234.567 em 1,50 s)" in CliRunner().invoke(main, ["--lang", "pt", "bench"]).output
