"""The Gymnasium environment: one agent against one of our levels, or against any function."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from bagh.envs.actions import ACTIONS, Agent, chosen_move
from bagh.envs.base import MODES, BaseEnv, observation_space
from bagh.envs.episode import DEFAULT_MAX_PLIES
from bagh.envs.starts import Start
from bagh.errors import IllegalMoveError, InputError, quoted
from bagh.players import Player
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, Rules, Side

_Seen = dict[str, Any]


class OneAgentEnv(BaseEnv, gymnasium.Env[_Seen, np.int64]):
    """A step is the agent's move and the opponent's answer."""

    metadata = {"render_modes": MODES, "render_fps": 2}  # noqa: RUF012 (as in Gymnasium)

    def __init__(
        self,
        rules: Rules | str = TRADITIONAL,
        side: Side | str = GOATS,
        level: int = 1,
        max_plies: int = DEFAULT_MAX_PLIES,
        start: Start = None,
        render_mode: str | None = None,
        opponent: Agent | None = None,
    ) -> None:
        if side not in (GOATS, TIGERS):
            raise InputError(f"the sides are goats and tigers, not {quoted(str(side))}", "side")
        self._side = Side(side)
        super().__init__(rules, max_plies, start, render_mode)
        if opponent is not None and not callable(opponent):
            raise InputError("opponent is a function from a Game to a move: see level", "opponent")
        self._player, self._opponent = Player(level), opponent
        self._running = False
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that maskable learners look for."""
        return self._episode.seen_by(self._side)["action_mask"].astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Seen, dict[str, Any]]:
        starts = self._starts.with_options(options)
        super().reset(seed=seed)
        self._player = Player(self._player.level, int(self.np_random.integers(1 << 62)))
        self._episode.game = Game(self._rules, starts.position(self.np_random))
        self._running = True
        return self._answer()

    def step(self, action: np.int64) -> tuple[_Seen, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if not self._running:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset()")
        if not episode.over:  # From a set-up position, the opponent's first move may end it.
            episode.act(action)
        seen, info = self._answer()
        self._running = not episode.over
        return seen, episode.reward(self._side), episode.terminated, episode.truncated, info

    def _answer(self) -> tuple[_Seen, dict[str, Any]]:
        episode = self._episode
        if not episode.over and episode.game.turn is not self._side:
            self._play_opponent(episode.game)
        if self.render_mode == "human":
            self.render()
        return episode.seen_by(self._side), episode.info()

    def _play_opponent(self, game: Game) -> None:
        if self._opponent is None:
            game.play(self._player.choose(game).move)
            return
        self._running = False  # If it fails, that is an error and no free win for the learner.
        answer = self._opponent(game.copy())
        try:
            game.play(chosen_move(answer))
        except InputError as error:
            message = f"the opponent played {quoted(str(answer))} in {game.position.fen()}: {error}"
            raise IllegalMoveError(message, "opponent") from None
        self._running = True

    def __repr__(self) -> str:
        against = "a function" if self._opponent else f"level {self._player.level}"
        return f"<OneAgentEnv, {self._rules} rules: the {self._side} against {against}>"

    __str__ = __repr__  # Gymnasium's wrappers show this one.
