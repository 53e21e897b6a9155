"""What the second release wrote in self-play, training and proving still opens, and goes on where it stopped."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from pente_core import Board, Rules, learn, proof

KERYO = Rules(size=9, variant="keryo", opening="tournament")
# What that release called four epochs on these games. The arrays of a checkpoint are too large to keep here.
RUN = "1 4.0 0 116673 7969af792b8d442dd1f340f76139ce5f934507f4712b4f4e34d5c04ec042db01"


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(Path(__file__).with_name("released"), tmp_path / "released")


def test_a_self_play_folder(released):
    totals = learn.self_play(released / "self-play-2", games=3, nodes=50, seed=4, rules=KERYO)
    assert (totals.games, totals.positions, totals.played) == (3, 121, 0)
    (shard,) = learn.read_shards(released / "self-play-2")
    assert shard.score.sum() == 90177
    assert shard.board(5).position() == "pente/2 9 keryo tournament 9/4X4/9/6X2/4X1O2/5O3/4O4/3X5/9 0-0 white"


def test_a_checkpoint(released):
    with (released / "out.bin.checkpoint").open("wb") as file:
        np.savez(file, run=RUN, step=2, memory=np.full((3, 116673), 0.01, np.float32))
    steps = []
    learned = learn.train(
        released / "self-play-2", released / "out.bin", epochs=4, progress=lambda *at: steps.append(at)
    )
    assert (learned, steps) == (98, [(3, 4), (4, 4)])


def test_a_proof_and_the_journals_of_its_search_and_its_check(released):
    folder, reports = released / "proof-1", []
    saved = proof.load(folder / "win.proof")
    assert (saved.start, saved.longest) == (Board("G7 A1 E7 N2"), 19)
    assert (proof.prove(saved.start, folder=folder, progress=reports.append).longest, reports) == (19, [])
    assert proof.check(saved, folder=folder, progress=reports.append).parts == 164
    assert reports[0] == proof.Progress(2, 162)
