from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Board, Engine, PenteError, Player, Point, Rules, learn
from pente_core.arena import play_match
from pente_core.engine.network.weights import SHIPPED_WEIGHTS, pack_weights, read_weights
from pente_core.learn import read_shards, self_play
from pente_core.learn.model import real_arrays
from pente_core.learn.samples import read_dataset
from pente_core.learn.trainer import Trainer
from pente_core.learn.training import Checkpoint
from tests.positions import set_up
from tools.hand_set import hand_set_weights
from tools.side_lines import play_side_lines
from tools.training_rounds import Round, train


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    self_play(folder, games=30, nodes=100, size=9)
    return folder


@pytest.fixture(scope="module")
def trained(games):
    trainer, samples = Trainer(), read_dataset([games]).samples
    before = trainer.measure(samples)
    trainer.plan(samples, 10)
    trainer.fit(samples, 10)
    return trainer, samples, before


def test_training_lowers_both_losses(trained):
    trainer, samples, before = trained
    after = trainer.measure(samples)
    assert after.value_loss < before.value_loss - 0.01
    assert after.policy_loss < 0.7 * before.policy_loss


@pytest.mark.parametrize("turn", [np.rot90, np.fliplr, np.transpose])
def test_the_target_move_must_turn_with_the_board(trained, turn):
    trainer, samples, _ = trained
    turned = samples.copy()
    turned["stones"][:, :81] = [turn(stones[:81].reshape(9, 9)).ravel() for stones in samples["stones"]]
    expected = trainer.measure(samples).policy_loss
    assert trainer.measure(turned).policy_loss > expected + 1
    turned["best"] = np.argsort(turn(np.arange(81).reshape(9, 9)).ravel())[samples["best"]]
    assert trainer.measure(turned).policy_loss == pytest.approx(expected, rel=1e-4)


def test_the_engine_plays_the_moves_that_the_trainer_learned(trained, games, tmp_path):
    trainer, samples, _ = trained
    (tmp_path / "weights.bin").write_bytes(trainer.weights("pente"))
    engine, (shard,) = Engine(weights=tmp_path / "weights.bin"), read_shards(games)
    hits = []
    for stones, pairs, best in zip(shard.stones, shard.pairs, shard.best, strict=True):
        own, enemy = (" ".join(str(Point(x, y)) for y, x in np.argwhere(stones == side).tolist()) for side in (1, -1))
        board = set_up(own, enemy, turn=Player.BLACK, pairs=pairs.tolist(), size=9)
        column, row = engine.search(board, nodes=1).move
        hits.append(row * 9 + column == best)
    assert np.mean(hits) > trainer.measure(samples).best_found - 0.1 > 0.2


def test_the_shipped_weights_beat_the_hand_set_ones(tmp_path):
    (tmp_path / "hand.bin").write_bytes(hand_set_weights())
    assert (
        play_match("engine:nodes=300", f"engine:nodes=300,weights={tmp_path / 'hand.bin'}", games=40, seed=1).score
        > 0.7
    )


def test_rounds_resume_and_keep_the_stronger_weights(tmp_path):
    rounds, reports = [Round(4, nodes=50, passes=1, side_lines=side_lines) for side_lines in (False, True)], []
    train(tmp_path, reports.append, rounds[:1], hand_set_weights(), match_games=6)
    best = train(tmp_path, reports.append, rounds, hand_set_weights(), match_games=6)
    assert [line[:7] for line in reports if line.startswith("Round")] == ["Round 1", "Round 2"]
    # One step of training is no match for the hand-set weights.
    assert best.read_bytes() == hand_set_weights()


def test_side_lines_resume_and_no_line_runs_on_into_the_next(tmp_path):
    settings = {"seed": 1, "rules": Rules(size=9), "nodes": 60, "weights": SHIPPED_WEIGHTS["pente"]}
    for name, games in (("whole", 5), ("parts", 2), ("parts", 5)):
        play_side_lines(tmp_path / name, games=games, **settings)
    assert read_dataset([tmp_path / "whole"]).samples.tobytes() == read_dataset([tmp_path / "parts"]).samples.tobytes()
    (shard,) = read_shards(tmp_path / "whole")
    is_sequel = []
    for row in range(len(shard) - 1):
        board = shard.board(row)
        board.push(learn.point_of(int(shard.best[row]), 9))
        is_sequel.append(board == shard.board(row + 1))
    follows_on = (shard.best == shard.played)[:-1]
    assert np.array(is_sequel)[follows_on].all()
    assert 0.2 < follows_on.mean() < 0.8
    wins = [Engine(hash_mb=1).search(shard.board(row), depth=1, win_within=2).win_in for row in range(len(shard))]
    assert {1, 2}.isdisjoint(wins)
    assert -1 in wins


def test_dead_channels_and_units_learn_again_and_no_score_changes(games, tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.learn.trainer._CENSUS", 200)
    (tmp_path / "hand.bin").write_bytes(hand_set_weights())
    start, samples = real_arrays(read_weights(tmp_path / "hand.bin")), read_dataset([games]).samples
    trainer = Trainer(start=start)
    before = trainer.measure(samples)
    trainer.revive(samples)
    assert trainer.measure(samples) == before
    learn.train(games, tmp_path / "a.bin", epochs=30, start=tmp_path / "hand.bin")
    learned = real_arrays(read_weights(tmp_path / "a.bin"))
    assert [np.count_nonzero(each["features"].max(axis=0)) for each in (start, learned)] == [7, 32]
    assert np.count_nonzero(start["value"]) == 2 < 16 < np.count_nonzero(learned["value"])


def test_training_resumes_after_an_interruption_and_ends_the_same(games, tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.learn.training._CHECKPOINT_SECONDS", 0)
    steps, totals = [], []

    def interrupt(done, total):
        steps.append(done)
        if steps == [1, 2, 3]:
            totals.append(total)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn.train(games, tmp_path / "broken.bin", epochs=1, progress=interrupt)
    learn.train([games], tmp_path / "broken.bin", epochs=1, progress=interrupt)
    (tmp_path / "whole.bin.checkpoint").write_bytes(b"damaged")
    result = CliRunner().invoke(main, ["train", str(games), "--out", str(tmp_path / "whole.bin"), "--epochs", "1"])
    assert (result.exit_code, steps) == (0, list(range(1, totals[0] + 1)))
    assert (tmp_path / "broken.bin").read_bytes() == (tmp_path / "whole.bin").read_bytes() != Trainer().weights("pente")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken.bin", "whole.bin"]
    assert "The checkpoint is damaged, so training starts again.\n" in result.output


def test_no_flipped_bit_in_a_checkpoint_is_believed_or_raises(tmp_path):
    path, trainer = (
        tmp_path / "checkpoint",
        SimpleNamespace(step=7, batch=9, memory=np.arange(6, dtype=np.float32).reshape(3, 2)),
    )
    Checkpoint(path).begin("a run", trainer)
    whole, damaged = path.read_bytes(), 0
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        checkpoint, restored = Checkpoint(path), SimpleNamespace(step=0, batch=0, memory=np.zeros((3, 2)))
        checkpoint.save = lambda _: None
        checkpoint.begin("a run", restored)
        damaged += checkpoint.was_damaged
        assert (restored.step, restored.batch, restored.memory.sum()) == (
            (0, 0, 0) if checkpoint.was_damaged else (7, 9, 15)
        )
    assert damaged > len(whole) / 2


def test_a_checkpoint_of_version_1_goes_on_with_full_batches_and_a_newer_one_is_left_alone(games, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    def restamp(version):
        with path.open("wb") as file:
            np.savez(file, run=version + str(stored["run"])[1:], step=1, memory=stored["memory"])

    out, path, steps = tmp_path / "a.bin", tmp_path / "a.bin.checkpoint", []
    with pytest.raises(KeyboardInterrupt):
        learn.train(games, out, epochs=3, progress=interrupt)
    with np.load(path) as arrays:
        stored = dict(arrays)
    restamp("3")
    with pytest.raises(PenteError, match="needs a newer"):
        learn.train(games, out, epochs=3)
    restamp("1")
    learn.train(games, out, epochs=3, progress=lambda *at: steps.append(at))
    assert steps == [(2, 3), (3, 3)]


def test_many_positions_and_trained_weights_keep_the_full_batch():
    new, trained = Trainer(), Trainer(start=real_arrays(read_weights(SHIPPED_WEIGHTS["pente"])))
    new.plan(range(1_000_000), 1)
    trained.plan(range(5000), 10)
    assert (new.batch, trained.batch) == (4096, 4096)


def test_the_command_keeps_the_file_that_it_replaces_and_refuses_the_save(games, tmp_path):
    def train_to(name):
        command = ["train", str(games), "--epochs=0.1", f"--out={tmp_path / name}"]
        return CliRunner().invoke(main, command, env={"PENTE_HOME": str(tmp_path)})

    (tmp_path / "notes.txt").write_text("mine")
    assert "notes.old-1.txt" in train_to("notes.txt").output
    assert ((tmp_path / "notes.old-1.txt").read_text(), read_weights(tmp_path / "notes.txt").variant) == (
        "mine",
        "pente",
    )
    assert "saved progress" in train_to("streak.sqlite3").output
    assert not (tmp_path / "streak.sqlite3").exists()


def test_the_defaults_learn_from_few_games_and_are_measured_on_games_that_were_not_learned(games, tmp_path):
    reports = []
    learned = learn.train(games, tmp_path / "a.bin", report=reports.append)
    first, last, (shard,) = reports[0], reports[-1], read_shards(games)
    assert [report.epochs for report in reports] == pytest.approx(range(11), abs=0.15)
    assert (last.learned, last.learned + last.held_out + last.with_a_four) == (learned, len(shard))
    assert 0 < last.held_out <= np.isin(shard.game, (1, 21)).sum()
    assert last.best_found > 0.25 > first.best_found
    assert last.policy_loss < 0.7 * first.policy_loss


def test_the_command_prints_the_losses(games, tmp_path):
    reports = []
    learn.train(games, tmp_path / "a.bin", epochs=0.5, report=reports.append)
    last = reports[-1]
    result = CliRunner().invoke(main, ["train", str(games), "--out", str(tmp_path / "b.bin"), "--epochs", "0.5"])
    assert f"Left out: {last.with_a_four}, since" in result.output
    assert [f"{last.value_loss:.4f}", f"{last.policy_loss:.3f}"] == result.output.splitlines()[-2].split()[1:3]


def test_training_goes_on_from_the_very_network_of_its_start(games, tmp_path):
    shipped = read_weights(SHIPPED_WEIGHTS["pente"])
    assert Trainer(start=real_arrays(shipped)).weights("pente") == pack_weights(shipped)
    reports = {None: [], SHIPPED_WEIGHTS["pente"]: []}
    for start, own in reports.items():
        learn.train(games, tmp_path / "a.bin", epochs=20 if start else 1, start=start, report=own.append)
    new, continued = (own[-1].policy_loss for own in reports.values())
    assert continued < 0.7 * new
    assert read_weights(tmp_path / "a.bin").arrays[0] != shipped.arrays[0]
    with pytest.raises(PenteError, match="for Keryo, not Pente"):
        learn.train(games, tmp_path / "a.bin", start=SHIPPED_WEIGHTS["keryo"])


def test_games_with_no_scores_teach_their_results(tmp_path):
    game = Board("G7 A1 H7 A3 J7 A5 K7 A7 L7")
    learn.Shard.from_games([game]).save(tmp_path)
    assert read_dataset([tmp_path]).samples["chance"].tolist() == [1, 0, 1, 0, 1, 0, 1]
    assert learn.train(tmp_path, tmp_path / "a.bin", epochs=1) == 7


def test_training_refuses_bad_input_before_it_starts(games, tmp_path):
    for folders, out, epochs, message in (
        (tmp_path, "a.bin", 1, "no self-play positions"),
        (games, "", 1, "is a folder"),
        (games, "a.bin", 0, "epochs must be"),
        (7, "a.bin", 1, "expected a path"),
    ):
        with pytest.raises(PenteError, match=message):
            learn.train(folders, tmp_path / out, epochs=epochs, progress=pytest.fail)
