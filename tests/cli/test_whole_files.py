"""Commands under a full disk and a lack of memory, as real processes."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.check_kills import PENTE
from pente_core import records
from pente_core.support.system import whole_addition

resource = pytest.importorskip("resource", reason="needs resource limits")


def limited(limit, value, *arguments, **options):
    return subprocess.run(
        [*PENTE, *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(limit, (value, value)),
        capture_output=True,
        text=True,
        **options,
    )


def test_a_full_disk_leaves_only_whole_games_in_the_pgn(tmp_path):
    path = tmp_path / "games.pgn"
    result = limited(resource.RLIMIT_FSIZE, 1000, "match", "level:1", "level:1", "--games", 20, "--pgn", path)
    games = list(records.read(path))
    assert (result.returncode, result.stderr.splitlines()[-1]) == (1, f"Error: {path}: File too large")
    assert games
    assert all(game.board.outcome for game in games)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_the_error_of_a_failed_addition_holds_no_view_of_its_stream():
    with pytest.raises(OSError, match="/dev/full") as raised, whole_addition(Path("/dev/full")) as stream:
        stream.write(b"1. K10")
    # A stream with a view refuses to grow.
    assert (raised.value.errno, stream.write(b" L9")) == (errno.ENOSPC, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is sure to take a limit on addresses")
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer reserves terabytes of addresses")
@pytest.mark.parametrize(
    "command", ["analyze - --nodes 500 --workers 16", "selfplay --games 20 --nodes 50 --workers 32"]
)
def test_many_workers_in_little_memory_end_without_a_traceback(tmp_path, command):
    arguments = [*command.split(), *["--out", tmp_path] * command.startswith("selfplay")]
    result = limited(resource.RLIMIT_AS, 10**9, *arguments, input='[Game "Pente"]\n1. K10 L9 *\n\n' * 40)
    assert "Traceback" not in result.stderr
    assert result.returncode == 0 or result.stderr.splitlines()[-1].startswith("Error: ")
