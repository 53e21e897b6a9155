import contextlib
import dataclasses
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pente_core import Board, PenteError
from pente_core.learn import Shard, read_shard, read_shards, self_play
from pente_core.learn.shards import shard_bytes

FIRST_RELEASE = Path(__file__).with_name("shard-version-1.npz")


def test_a_shard_of_the_first_release_opens():
    shard = read_shard(FIRST_RELEASE)
    assert (shard.size, len(shard), np.bincount(shard.game).tolist()) == (7, 78, [40, 38])
    assert np.argwhere(shard.stones[0] == -1).tolist() == [[3, 4]]
    last = [getattr(shard, name)[-1].tolist() for name in ("pairs", "turn", "score", "best", "played", "result")]
    assert last == [[4, 1], 0, 29999, 22, 22, 1]


def test_plain_numpy_reads_what_is_written(tmp_path):
    shard = read_shard(FIRST_RELEASE)
    (tmp_path / "a.npz").write_bytes(shard_bytes(shard))
    with np.load(tmp_path / "a.npz") as arrays, zipfile.ZipFile(tmp_path / "a.npz") as archive:
        assert set(arrays) == {"version", *vars(shard)}
        expected = vars(shard) | {"version": 2, "variant": 0, "opening": 0}
        assert all(np.array_equal(arrays[name], expected[name]) for name in arrays)
        stamps = {(entry.date_time, entry.compress_type) for entry in archive.infolist()}
    assert stamps == {((1980, 1, 1, 0, 0, 0), zipfile.ZIP_DEFLATED)}


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("version", lambda _: 3, "version 3, which needs a newer"),
        ("version", lambda _: 0, "damaged"),
        ("version", lambda _: [1, 1], "damaged"),
        ("size", lambda size: size + 1, "damaged"),
        ("score", lambda score: score[1:], "damaged"),
        ("score", lambda score: score.astype(np.int64), "damaged"),
        ("score", lambda score: score.astype(object), "damaged"),
        ("best", lambda best: best + 400, "damaged"),
        ("stones", lambda stones: stones * 2, "damaged"),
    ],
)
def test_a_wrong_array_is_refused(tmp_path, name, change, message):
    with np.load(FIRST_RELEASE) as arrays:
        np.savez(tmp_path / "a.npz", **dict(arrays) | {name: change(arrays[name])})
    with pytest.raises(PenteError, match=message):
        read_shard(tmp_path / "a.npz")


def test_a_header_cannot_ask_for_all_memory(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive, archive.open("version.npy", "w") as member:
        np.lib.format.write_array_header_1_0(member, {"descr": "<i4", "fortran_order": False, "shape": (10**13,)})
    with pytest.raises(PenteError, match="damaged"):
        read_shard(tmp_path / "a.npz")


@given(data=st.data())
def test_a_changed_byte_is_refused_or_harmless(tmp_path_factory, data):
    content = bytearray(FIRST_RELEASE.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    path = tmp_path_factory.getbasetemp() / "changed.npz"
    path.write_bytes(content)
    with contextlib.suppress(PenteError):
        assert shard_bytes(read_shard(path)) == shard_bytes(read_shard(FIRST_RELEASE))


def test_a_missing_folder_is_not_an_empty_one(tmp_path):
    assert list(read_shards(tmp_path)) == []
    for read in (read_shards, read_shard):
        with pytest.raises(PenteError, match="there is no"):
            read(tmp_path / "missing")


def test_only_the_run_s_own_shards_are_read(tmp_path):
    self_play(tmp_path, games=2, nodes=10)
    for name in ("shard-00000000 (copy).npz", "shard-0.npz", "shard-000000001.npz", "shard-00000001.npz.bak"):
        shutil.copy(tmp_path / "shard-00000000.npz", tmp_path / name)
    assert len(list(read_shards(tmp_path))) == 1


def test_saved_shards_follow_those_of_self_play_and_outlive_its_next_run(tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.learn.shards._ROWS_PER_SAVED_FILE", 5)
    self_play(tmp_path, games=1, nodes=10)
    own = Shard.from_games([Board("G7 A1 H7 A3 J7 A5 K7 A7 L7")])
    own.save(tmp_path)
    dataclasses.replace(own, score=[7.0] * 9).save(tmp_path)
    assert self_play(tmp_path, games=2, nodes=10).games == 2
    _, *saved = read_shards(tmp_path)
    assert [shard.score.tolist() for shard in saved] == [[0] * 5, [0] * 4, [7] * 5, [7] * 4]
    assert np.array_equal(np.concatenate([shard.stones for shard in saved[:2]]), own.stones)
    assert repr(own) == "<Shard of 9 positions of Pente on 13×13>"


@pytest.mark.parametrize(
    "change", [{"score": [0.5] * 9}, {"score": [40_000] * 9}, {"best": [169] * 9}, {"turn": [0]}, {"variant": "go"}]
)
def test_a_shard_that_could_not_be_read_back_is_not_saved(tmp_path, change):
    shard = dataclasses.replace(Shard.from_games([Board("G7 A1 H7 A3 J7 A5 K7 A7 L7")]), **change)
    with pytest.raises(PenteError):
        shard.save(tmp_path)
    assert list(tmp_path.iterdir()) == []
