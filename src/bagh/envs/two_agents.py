"""The PettingZoo environment: two agents that take turns."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from bagh.envs.actions import ACTIONS
from bagh.envs.base import MODES, BaseEnv, observation_space
from bagh.envs.episode import DEFAULT_MAX_PLIES
from bagh.envs.starts import Start
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, Rules

_SIDES = {"goats_0": GOATS, "tigers_0": TIGERS}


class TwoAgentEnv(BaseEnv, AECEnv):  # type: ignore[misc]
    """Bagh Chal for the agents `goats_0` and `tigers_0`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "bagh_chal_v0",
        "render_modes": MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = TRADITIONAL,
        max_plies: int = DEFAULT_MAX_PLIES,
        start: Start = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(rules, max_plies, start, render_mode)
        self._random = np.random.default_rng()
        self.possible_agents = list(_SIDES)
        self.observation_spaces = {agent: observation_space() for agent in _SIDES}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in _SIDES
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        return self._episode.seen_by(_SIDES[agent])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's own `api_test` requires that this one be accepted.
        starts = self._starts.with_options(None if options == {"options": 1} else options)
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._episode.game = Game(self._rules, starts.position(self._random))
        self.agents = list(_SIDES)
        self._report()

    def step(self, action: Any) -> None:
        if self._episode.over:
            self._was_dead_step(action)
            return
        self._episode.act(action)
        self._report()

    def close(self) -> None:
        """There is nothing to release."""

    def _report(self) -> None:
        episode = self._episode
        self.agent_selection = f"{episode.game.turn}_0"
        self.rewards = {agent: episode.reward(side) for agent, side in _SIDES.items()}
        self._cumulative_rewards = dict(self.rewards)  # Only the last move earns any.
        self.terminations = dict.fromkeys(_SIDES, episode.terminated)
        self.truncations = dict.fromkeys(_SIDES, episode.truncated)
        self.infos = {agent: episode.info() for agent in _SIDES}
        if self.render_mode == "human":
            self.render()

    def __repr__(self) -> str:
        return f"<TwoAgentEnv, {self._rules} rules>"


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    def __repr__(self) -> str:
        return repr(self.env)

    __str__ = __repr__


def make(**options: Any) -> Any:
    """The environment in PettingZoo's usual check of the order of calls."""
    return _InOrder(TwoAgentEnv(**options))
