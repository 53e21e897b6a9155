import argparse
import runpy
import shlex
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "compare.py"
pytestmark = pytest.mark.skipif(not SCRIPT.exists(), reason="the benchmarks are not installed")


@pytest.mark.parametrize(
    ("given", "ours", "theirs"),
    [
        ({}, "engine:seconds=0.05", "gtp --seconds=0.05"),
        ({"nodes": "9", "threads": "2"}, "engine:nodes=9,threads=2", "gtp --nodes=9 --threads=2"),
        ({"level": "3", "tournament": True}, "level:3", "gtp --level=3 --tournament"),
    ],
)
def test_the_other_side_runs_from_the_commits_folder_with_the_same_settings(given, ours, theirs, tmp_path):
    folder = tmp_path / "an old tree"
    (folder / "pente_cli").mkdir(parents=True)
    (folder / "pente_cli" / "__init__.py").touch()
    (folder / "pente_cli" / "main.py").write_text("import sys\ndef main(): print(*sys.argv[1:])")
    options = dict.fromkeys(["seconds", "nodes", "depth", "threads", "level", "tournament"]) | given
    a, b, *rule = runpy.run_path(str(SCRIPT))["match_arguments"](argparse.Namespace(**options), folder)
    assert (a, bool(rule)) == (ours, "tournament" in given)
    assert subprocess.check_output(shlex.split(b.removeprefix("gtp:")), text=True).strip() == theirs
