"""`pente play` as a real process: kills, pipes, a full disk and a terminal."""

import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from benchmarks.check_kills import PENTE, check_kills, read_to_prompt
from pente_cli.main import main
from pente_core.game.save.tables import FILE_NAME

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's pseudo-terminals and GNU readline")


def play(typed, command=PENTE, **options):
    return subprocess.run([*command, "play"], input=typed, text=True, capture_output=True, **options)


def test_kills_lose_nothing(tmp_path):
    assert check_kills(tmp_path, kills=5, seed=1)["moves"] > 0


def test_the_first_prompt_needs_no_numpy_and_no_engine():
    loaded = play("", [PENTE[0], "-X", "importtime", *PENTE[1:]]).stderr
    assert "pente_core.game.save.playing" in loaded
    assert "numpy" not in loaded
    assert "prompt_toolkit" not in loaded
    assert "pente_core.engine" not in loaded


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*PENTE, "play"], stdin=-1, stdout=-1, stderr=-1) as game:
        read_to_prompt(game.stdout.fileno())
        game.stdout.close()
        game.stdin.write(b"G7\n")
        game.stdin.close()
        assert game.stderr.read() == b""


@posix_only
@pytest.mark.parametrize("room", [0, 6000])
def test_a_full_disk_is_one_line_and_leaves_the_save_whole(pente_home, room):
    import resource

    play("G7\n")
    contents = (pente_home / FILE_NAME).read_bytes()
    result = play("A1\n", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "disk is full" in line) == (1, True)
    assert play("").stderr == ""
    assert (pente_home / FILE_NAME).read_bytes() == contents


@pytest.fixture
def terminal(monkeypatch):
    """Starts the game on a pseudo-terminal, and returns a function that types and reads the answer."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LINES", "24")
    ours, theirs = os.openpty()
    games = []

    def send(keys):
        if not games:
            games.append(subprocess.Popen([*PENTE, "play", "--plain"], stdin=theirs, stdout=theirs, stderr=theirs))
            os.close(theirs)
        os.write(ours, keys)
        return read_to_prompt(ours)

    yield send
    games[0].kill()
    games[0].wait()
    os.close(ours)


@linux_only
def test_the_plain_screen_at_a_terminal_has_colour_and_line_editing(terminal):
    pytest.importorskip("readline")
    assert re.search(r"\x1b\[3\dm", terminal(b""))
    terminal(b"G7\n")
    # Ctrl-A goes to the start of the line.
    assert "G7 is already occupied" in terminal(b"7\x01G\n")


@linux_only
def test_the_counters_stay_in_view_without_escape_codes(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    shown = ""
    for keys in (b"", b"G7\n", *[b"what\n"] * 6, b"help\n", b"\n"):
        shown += terminal(keys)
        assert "You 0/5   AI 0/5" in "".join(shown.splitlines()[-24:])
    assert "\x1b" not in shown


def test_the_shell_completes_commands_and_options():
    def completions(line):
        words = {"_PENTE_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return CliRunner().invoke(main, env=words).output.split()

    assert completions("pente pla") == ["plain,play"]
    assert completions("pente play --s") == ["plain,--seed"]
