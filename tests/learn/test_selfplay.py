import errno
import json
import random
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Engine, PenteError, Point, Rules
from pente_core.learn import read_shards, self_play
from pente_core.learn.selfplay import opening
from tests.learn.runs import PENTE, QUICK, QUICK_OPTIONS, blank_weights, contents, wait_until


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    self_play(folder, games=112, workers=1, **QUICK)
    return folder


def board_at(shard, row):
    """Rebuild a game's opening from its seed, and replay the stored moves up to a row."""
    number = shard.game[row]
    board = opening(Rules(size=shard.size), random.Random(f"{QUICK['seed']} {number}"))
    for action in shard.played[:row][shard.game[:row] == number]:
        board.push(Point(action % shard.size, action // shard.size))
    return board


def test_rows_describe_real_games_from_the_side_to_move(finished):
    shard = next(read_shards(finished))
    for row in range(len(shard)):
        board = board_at(shard, row)
        is_white = board.turn.value == "white"
        assert shard.turn[row] == is_white
        assert (shard.stones[row] == board.to_numpy() * (-1 if is_white else 1)).all()
        assert shard.pairs[row].tolist() == [board.pairs(board.turn), board.pairs(board.turn.other)]
        assert shard.stones[row].flat[shard.best[row]] == 0
        if row + 1 == len(shard) or shard.game[row + 1] != shard.game[row]:
            board.push(Point(*divmod(shard.played[row], shard.size)[::-1]))
            assert shard.result[row] == (board.outcome.winner is not None)
        else:
            assert shard.result[row] == -shard.result[row + 1]
    assert shard.pairs.any()


def test_scores_and_best_moves_are_those_of_a_new_engine(finished):
    shard = next(read_shards(finished))
    for row in np.unique(shard.game, return_index=True)[1][:10]:
        found = Engine(hash_mb=2).search(board_at(shard, row), nodes=QUICK["nodes"])
        assert (shard.score[row], shard.best[row]) == (found.score, found.move.row * shard.size + found.move.column)


def test_a_few_moves_stray_but_never_from_a_proof(finished):
    shards = list(read_shards(finished))
    strays = np.concatenate([shard.best != shard.played for shard in shards])
    scores = np.concatenate([shard.score for shard in shards])
    assert 0.01 < strays.mean() < 0.06
    assert abs(scores[strays]).max() < 29000


def test_openings_are_small_clusters_and_mostly_central():
    openings = [np.array(opening(Rules(), random.Random(seed)).moves) for seed in range(400)]
    assert {len(moves) for moves in openings} == set(range(1, 9))
    assert all(np.ptp(moves, axis=0).max() <= 8 for moves in openings)
    assert 0.03 < np.mean([np.isin(moves, (0, 12)).any() for moves in openings]) < 0.2


@pytest.mark.parametrize("size", [5, 19])
def test_the_extreme_sizes(tmp_path, size):
    totals = self_play(tmp_path, games=5, size=size, nodes=20)
    assert next(read_shards(tmp_path)).stones.shape == (totals.positions, size, size)


def test_every_game_is_there_once(finished):
    games = [np.unique(shard.game).tolist() for shard in read_shards(finished)]
    assert games == [list(range(50)), list(range(50, 100)), list(range(100, 112))]


def test_more_workers_and_extending_give_the_same_bytes(tmp_path, finished):
    assert self_play(tmp_path, games=53, workers=3, **QUICK).played == 53
    reports = []
    totals = self_play(tmp_path, games=112, workers=2, progress=reports.append, **QUICK)
    assert (totals.games, totals.shards, totals.played) == (112, 3, 59)
    assert totals.positions == sum(map(len, read_shards(finished)))
    assert (reports[0], reports[-1]) == (53, 112)
    assert contents(tmp_path) == contents(finished)


def test_many_workers_give_the_same_bytes(tmp_path, finished, monkeypatch):
    monkeypatch.setattr("pente_core.support.pool.usable_cores", lambda: 8)
    self_play(tmp_path, games=112, workers=8, **QUICK)
    assert contents(tmp_path) == contents(finished)


def test_another_seed_gives_other_games(tmp_path):
    for seed in (1, 2):
        self_play(tmp_path / str(seed), games=3, **QUICK | {"seed": seed})
    assert contents(tmp_path / "1")["shard-00000000.npz"] != contents(tmp_path / "2")["shard-00000000.npz"]


def test_weights_are_used_and_known_by_their_content(tmp_path):
    self_play(tmp_path / "shipped", games=2, **QUICK)
    self_play(tmp_path / "blank", games=1, weights=blank_weights(tmp_path / "a.bin"), **QUICK)
    assert self_play(tmp_path / "blank", games=2, weights=blank_weights(tmp_path / "b.bin"), **QUICK).played == 1
    shipped, blank = (next(read_shards(tmp_path / name)).score.tolist() for name in ("shipped", "blank"))
    assert shipped != blank
    with pytest.raises(PenteError, match="other weights"):
        self_play(tmp_path / "blank", games=2, **QUICK)


@pytest.fixture
def copy(tmp_path, finished):
    return shutil.copytree(finished, tmp_path / "copy")


def test_asking_for_fewer_games_keeps_them_all(copy, finished):
    totals = self_play(copy, games=7, **QUICK)
    assert (totals.games, totals.played) == (112, 0)
    assert contents(copy) == contents(finished)


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:200])])
def test_a_lost_or_damaged_shard_is_played_again(copy, finished, harm):
    harm(copy / "shard-00000002.npz")
    (copy / ".draft").write_bytes(b"left by a killed run")
    assert self_play(copy, games=112, **QUICK).played == 12
    assert contents(copy) == contents(finished)


@pytest.mark.parametrize("name", ["seed", "size", "nodes"])
def test_other_settings_are_refused(copy, finished, name):
    with pytest.raises(PenteError, match=f"started with {name} {QUICK[name]}, not 11"):
        self_play(copy, games=200, **QUICK | {name: 11})
    assert contents(copy) == contents(finished)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer"),
        ({"version": "1"}, "damaged"),
        ({"weights": "0"}, "other weights"),
        ({"engine": "0"}, "plays differently"),
    ],
)
def test_the_manifest_is_checked(copy, change, message):
    manifest = copy / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(PenteError, match=message):
        self_play(copy, games=200, **QUICK)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_of_version_1_is_extended(copy, encoding):
    manifest, shard = copy / "manifest.json", copy / "shard-00000002.npz"
    with np.load(shard) as arrays:
        stored = [json.loads(manifest.read_text()), dict(arrays)]
    assert [each["version"] for each in stored] == [2, 2]
    for each in stored:
        each["version"] = 1
        del each["variant"], each["opening"]
    manifest.write_text(json.dumps(stored[0]), encoding)
    np.savez(shard, **stored[1])
    assert self_play(copy, games=113, **QUICK).played == 1


@pytest.mark.parametrize("text", [b"", b"[]", b'{"version": 1}', b"\xff\x00\xfe", b"[" * 9999])
def test_a_damaged_manifest_is_refused(tmp_path, text):
    (tmp_path / "manifest.json").write_bytes(text)
    with pytest.raises(PenteError, match="damaged"):
        self_play(tmp_path, games=1, **QUICK)


def test_shards_of_unknown_origin_are_left_alone(copy):
    np.savez(copy / "shard-00000001.npz", version=3)
    with pytest.raises(PenteError, match="newer"):
        self_play(copy, games=112, **QUICK)
    (copy / "manifest.json").unlink()
    with pytest.raises(PenteError, match="no manifest"):
        self_play(copy, games=112, **QUICK)


def test_a_second_run_on_the_folder_is_refused(tmp_path):
    def intrude(_done):
        with pytest.raises(PenteError, match="another self-play run"):
            self_play(tmp_path, games=9, **QUICK)

    assert self_play(tmp_path, games=2, progress=intrude, **QUICK).games == 2


def test_a_full_disk_leaves_the_shorter_shard_whole(copy, finished, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        self_play(copy, games=113, **QUICK)
    assert contents(copy) == contents(finished)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_killed_run_resumes(tmp_path, finished, name, status):
    command = [*PENTE, "selfplay", "--out", tmp_path, "--games", "100000", *QUICK_OPTIONS]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until((tmp_path / "shard-00000000.npz").exists)
            process.send_signal(getattr(signal, name))
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == status
    totals = self_play(tmp_path, games=112, **QUICK)
    assert totals.played <= 62
    for file in ("shard-00000000.npz", "shard-00000001.npz"):
        assert contents(tmp_path)[file] == contents(finished)[file]
    assert np.unique(np.concatenate([shard.game for shard in read_shards(tmp_path)])).tolist() == [*range(totals.games)]


def test_the_command_reports_totals_and_progress(tmp_path):
    command = ["selfplay", "--games", "12", "--out", str(tmp_path), *QUICK_OPTIONS]
    assert re.search(r"5/12 games  \d+:\d\d left.*Games 12 ", CliRunner().invoke(main, command).output, re.DOTALL)
    totals = json.loads(CliRunner().invoke(main, [*command, "--json"]).output)
    assert (totals["games"], totals["played"], totals["positions"]) == (12, 0, len(next(read_shards(tmp_path))))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--games", "0"], "games"),
        (["--size", "4"], "size"),
        (["--nodes", "0"], "nodes"),
        (["--workers", "0"], "workers"),
        (["--weights", "missing.bin"], "missing.bin"),
        (["--weights", __file__], "weights"),
        (["--out", ""], "path"),
        (["--out", __file__], "not a folder"),
        (["--scheduler", " "], "address"),
        (["--scheduler", "nonsense://", "--workers", "2"], "not both"),
    ],
)
def test_bad_options_get_one_line_and_leave_no_folder(tmp_path, options, cause):
    result = CliRunner().invoke(main, ["selfplay", "--games", "1", "--out", str(tmp_path / "new"), *options])
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert cause in line
    assert not (tmp_path / "new").exists()
