import importlib
import sys

import pytest

from pente_core import IllegalMoveError, PenteError, Rules

conformance = pytest.importorskip("pettingzoo.test")
env = importlib.import_module("pente_core.learn.pettingzoo").env


# Advice that PettingZoo gives to every game with an action mask, except those of its own that it lists by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize("rules", [None, Rules(size=5), Rules(size=19, tournament=True)])
def test_pettingzoo_accepts_it(rules):
    conformance.api_test(env(rules), num_cycles=400)
    conformance.seed_test(lambda: env(rules), num_cycles=100)


def played(actions, **options):
    game = env(**options)
    game.reset()
    for action in actions:
        game.step(action)
    return game


def test_the_winner_gets_one_and_the_loser_minus_one():
    game, rewards = played([0, 26, 1, 27, 2, 28, 3, 29, 4]), {}
    for agent in game.agent_iter():
        observation, rewards[agent], terminated, _, _ = game.last()
        assert terminated
        assert not observation["action_mask"].any()
        game.step(None)
    assert rewards == {"player_0": 1, "player_1": -1}


def test_each_agent_sees_its_own_side():
    game = played([0, 1, 20, 2, 3])
    black, white = game.observe("player_0"), game.observe("player_1")
    assert black["observation"][0, 3].tolist() == [1, 0, 1, 0, 1]
    assert white["observation"][0, 3].tolist() == [0, 1, 0, 1, 0]
    assert (black["action_mask"].sum(), white["action_mask"].sum()) == (0, 166)


@pytest.mark.parametrize("action", [0, -1, 169, 1.5, None])
def test_an_illegal_action_changes_nothing(action):
    game = played([0], render_mode="ansi")
    before = game.render()
    with pytest.raises(IllegalMoveError):
        game.step(action)
    assert (game.render(), game.agent_selection) == (before, "player_1")


def test_rendering(capsys):
    played([0], render_mode="human")
    assert " 1 X . ." in capsys.readouterr().out
    with pytest.raises(PenteError, match="render_mode"):
        env(render_mode="rgb_array")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils.env", None)
    monkeypatch.delitem(sys.modules, "pente_core.learn.pettingzoo")
    with pytest.raises(ImportError, match=r"^.*pente-core\[pettingzoo\]'$"):
        importlib.import_module("pente_core.learn.pettingzoo")
