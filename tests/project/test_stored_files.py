"""What the releases stored still opens, and goes on where it stopped. A sample bears its release's number."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Board, Point, Rules, Streak, learn, proof, records
from pente_core.game import SavedPractice, SavedStreak

KERYO = Rules(size=9, variant="keryo", opening="tournament")
# What the second release called four epochs on these games. The arrays of a checkpoint are too large to keep here.
RUN = "1 4.0 0 116673 7969af792b8d442dd1f340f76139ce5f934507f4712b4f4e34d5c04ec042db01"


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(Path(__file__).with_name("released"), tmp_path / "released")


@pytest.mark.parametrize("number", [1, 2, 3])
def test_pickled_boards_rules_and_points(released, number):
    game, set_up, rules, point, *keryo = pickle.loads((released / f"boards-{number}.pickle").read_bytes())
    assert repr(game) == repr(Board("K10 L9 N10", Rules(size=19, tournament=True)))
    assert (set_up.pop(), set_up.position()) == ((4, 2), "pente/1 5 standard 5/5/2XO1/5/5 1-2 black")
    assert (rules, point, type(point)) == (Rules(size=9, tournament=True), (6, 6), Point)
    expected = [Board("E5 F5 A1 G5 A3 H5 J5", Rules(variant="keryo", opening="d")), Rules(variant="keryo", opening="g")]
    assert keryo == (expected if number > 1 else [])


def test_a_players_folder(released):
    home, then = released / "home-3", json.loads((released / "stats-3.json").read_text())
    now = json.loads(CliRunner().invoke(main, ["stats", "--json"], env={"PENTE_HOME": str(home)}).stdout)
    # The rating is worked out from the games, by today's method.
    assert now.pop("rating")["games"] == then.pop("rating")["games"]
    assert {name: now[name] for name in then} == then
    run, practice = SavedStreak(home), SavedPractice.resume(home)
    assert (run.wins, run.best, run.board.moves[0], len(run.board.moves)) == (1, 2, (6, 6), 2)
    assert (practice.board, practice.is_helped) == (Board("E5 A1", Rules(size=9, variant="keryo")), True)


def test_a_streaks_text(released):
    run = Streak.from_state((released / "streak-3.txt").read_text())
    assert (run.wins, run.board, len(run.last_board.moves)) == (1, Board("G7"), 19)
    assert run.reply() == run.board.moves[1]


@pytest.mark.parametrize("name", ["games-3.pgn", "games-3.sgf"])
def test_game_files(released, name):
    """The third release wrote them from the second's."""
    source = Path(__file__).parents[1] / "records" / "released" / "games-2.sgf"
    assert [str(game) for game in records.read(released / name)] == [str(game) for game in records.read(source)]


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
    # A check by another release's solver says nothing of this one's, so it starts again.
    assert proof.check(saved, folder=folder, progress=reports.append).longest <= 19
    assert reports[0].done == 0
