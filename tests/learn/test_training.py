import numpy as np
import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Engine, PenteError, Player, Point, learn
from pente_core.arena import play_match
from pente_core.learn import read_shards, self_play
from pente_core.learn.samples import read_samples
from pente_core.learn.trainer import Trainer
from tests.positions import set_up
from tools.hand_set import hand_set_weights
from tools.training_rounds import Round, train


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    self_play(folder, games=30, nodes=100, size=9)
    return folder


@pytest.fixture(scope="module")
def trained(games):
    trainer, samples = Trainer(), read_samples([games])[0]
    before = trainer.measure(samples)
    trainer.fit(samples, 100)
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
    rounds, reports = [Round(games=4, nodes=50, passes=1)] * 2, []
    train(tmp_path, reports.append, rounds[:1], match_games=6)
    best = train(tmp_path, reports.append, rounds, match_games=6)
    assert [line[:7] for line in reports if line.startswith("Round")] == ["Round 1", "Round 2"]
    # One step of training is no match for the hand-set weights.
    assert best.read_bytes() == hand_set_weights()


def test_training_resumes_after_an_interruption_and_ends_the_same(games, tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.learn.training._CHECKPOINT_SECONDS", 0)
    steps = []

    def interrupt(done, total):
        steps.append(done)
        if steps == [1, 2, 3]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn.train(games, tmp_path / "broken.bin", epochs=6, progress=interrupt)
    learn.train([games], tmp_path / "broken.bin", epochs=6, progress=interrupt)
    (tmp_path / "whole.bin.checkpoint").write_bytes(b"damaged")
    result = CliRunner().invoke(main, ["train", str(games), "--out", str(tmp_path / "whole.bin"), "--epochs", "6"])
    assert (result.exit_code, steps) == (0, [1, 2, 3, 4, 5, 6])
    assert (tmp_path / "broken.bin").read_bytes() == (tmp_path / "whole.bin").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken.bin", "whole.bin"]
    assert Engine(weights=tmp_path / "whole.bin").search(set_up("G7"), nodes=10).move


def test_training_refuses_bad_input_before_it_starts(games, tmp_path):
    for folders, out, epochs, message in (
        (tmp_path, "a.bin", 1, "no self-play positions"),
        (games, "", 1, "is a folder"),
        (games, "a.bin", 0, "epochs must be"),
        (7, "a.bin", 1, "expected a path"),
    ):
        with pytest.raises(PenteError, match=message):
            learn.train(folders, tmp_path / out, epochs=epochs, progress=pytest.fail)
