"""Pente as a PettingZoo environment, in which the agents take turns. It needs the extra `pettingzoo`."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from pente_core.errors import PenteError, quote
from pente_core.learn.boards import PLANES, view_of
from pente_core.learn.planes import point_of
from pente_core.rules import Board, Player, Rules
from pente_core.rules.options import VARIANTS, counted_captures

try:
    from gymnasium import spaces
    from pettingzoo.utils.env import AECEnv
    from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "pente_core.learn.pettingzoo needs PettingZoo: pip install 'pente-core[pettingzoo]'", name=error.name
    ) from None

__all__ = ["env"]

_Observation = dict[str, NDArray[np.int8]]

_AGENTS = {Player.BLACK: "player_0", Player.WHITE: "player_1"}


def env(rules: Rules | None = None, *, render_mode: str | None = None) -> AECEnv[str, _Observation, int | None]:
    """A game between `player_0`, who is black, and `player_1`. `render_mode` is "ansi", "human" or None.

    `observation` is `(size, size, 5)`, seen by the agent that asks. `action_mask` is all 0 out of turn and at the end.
    Rewards are 1 and -1, or 0 for a full board.
    """
    return OrderEnforcingWrapper(_PenteEnv(rules, render_mode))


class _PenteEnv(AECEnv[str, _Observation, int | None]):
    metadata = {"name": "pente_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: Rules | None, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise PenteError("render_mode must be 'ansi', 'human' or None, not {value}", value=quote(render_mode))
        self.render_mode = render_mode
        self._board = Board((), rules)
        size = self._board.rules.size
        self.possible_agents = list(_AGENTS.values())
        self.action_spaces = {agent: _action_space(size) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space(self._board.rules) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # The game has no chance in it, so the seed has nothing to decide.
        self._board = Board((), self._board.rules)
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[self._board.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> _Observation:
        if agent not in self.possible_agents:
            raise PenteError("the agents are player_0 and player_1, not {value}", value=quote(agent))
        planes, legal = view_of(self._board, agent == _AGENTS[Player.WHITE])
        # PettingZoo's board games put the planes last.
        return {"observation": np.ascontiguousarray(planes.transpose(1, 2, 0)), "action_mask": legal}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        # None is for an agent that is done. From any other, point_of refuses it.
        self._board.push(point_of(cast(int, action), self._board.rules.size))
        if outcome := self._board.outcome:
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner:
                self.rewards = {_AGENTS[outcome.winner]: 1.0, _AGENTS[outcome.winner.other]: -1.0}
                self._accumulate_rewards()
        self.agent_selection = _AGENTS[self._board.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        rules = self._board.rules
        black, white = (counted_captures(rules, self._board.captured(side)) for side in Player)
        text = f"{self._board}\n{'Pairs' if rules.variant == 'pente' else 'Stones'}: X {black}, O {white}"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this method wherever there is `render`."""


def _action_space(size: int) -> spaces.Space[Any]:
    return spaces.Discrete(size * size)


def _observation_space(rules: Rules) -> spaces.Space[Any]:
    size, most = rules.size, counted_captures(rules, VARIANTS[rules.variant].most_stones)
    highest = np.tile(np.array([1, 1, most, most, 1], np.int8), (size, size, 1))
    return spaces.Dict(
        observation=spaces.Box(0, highest, (size, size, PLANES), np.int8),
        action_mask=spaces.Box(0, 1, (size * size,), np.int8),
    )
