"""The OpenSpiel game `bagh_chal`. Importing this module registers it."""

from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from bagh.envs.actions import ACTIONS, move_of
from bagh.envs.episode import DEFAULT_MAX_PLIES, Episode, checked_cap
from bagh.envs.observation import SHAPE, observe
from bagh.envs.starts import Start, Starts
from bagh.errors import IllegalMoveError, InputError
from bagh.rules import GOATS, TIGERS, Game, Position, Rules

NAME = "bagh_chal"
# OpenSpiel keeps commas and equals signs to itself, so each house rule is a parameter of its own.
_DEFAULTS = {"rules": "traditional", "captures": 5}
_DEFAULTS |= dict.fromkeys(("reprieve", "repetition", "start"), "usual")
#: `start` is FENs parted by `|`, or this, for starts that cannot be written down.
_FUNCTION = "function"
_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Bagh Chal",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={**_DEFAULTS, "max_plies": DEFAULT_MAX_PLIES},
)


def load(rules: Rules, max_plies: int, start: Start, seed: int | None) -> Any:
    """The game, with all that can be in its parameters: OpenSpiel serialises nothing else."""
    name, *changes = str(rules).split(",")
    settings: dict[str, Any] = dict(change.split("=") for change in changes)
    settings |= {"rules": name, "captures": rules.captures}
    starts = Starts(rules, start)
    if start is not None:
        settings["start"] = _FUNCTION if callable(start) else "|".join(starts.fens())
    settings["max_plies"] = checked_cap(max_plies)
    return SpielGame(settings, starts, np.random.default_rng(seed))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Player 0 has the goats and player 1 the tigers."""

    def __init__(
        self,
        params: dict[str, Any] | None = None,
        starts: Starts | None = None,
        random: np.random.Generator | None = None,
    ) -> None:
        settings = {**_TYPE.parameter_specification, **(params or {})}
        names = ("captures", "reprieve", "repetition")
        changes = [f"{name}={settings[name]}" for name in names if settings[name] != "usual"]
        rules = Rules.parse(",".join([settings["rules"], *changes]))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=checked_cap(settings["max_plies"]),
        )
        super().__init__(_TYPE, info, settings)
        self._rules = rules
        if settings["start"] == _FUNCTION and not starts:
            raise InputError(
                "this game drew its starts from a function, which OpenSpiel cannot serialise: "
                "give a list of starts, or pickle the game",
                "start",
            )
        fens = None if settings["start"] == "usual" else settings["start"].split("|")
        self._starts, self._random = starts or Starts(rules, fens), np.random.default_rng(random)

    def new_initial_state(self, start: Position | str | None = None) -> "SpielState":
        position = self._starts.with_options({"start": start}).position(self._random)
        return SpielState(self, Episode(Game(self._rules, position), self.max_game_length()))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer()
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.get_parameters(), self._starts, self._random)

    def __repr__(self) -> str:
        return f"<SpielGame, {self._rules} rules>"


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. The cap on its length counts as a draw."""

    def __init__(self, game: SpielGame, episode: Episode) -> None:
        super().__init__(game)
        self._episode = episode

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._episode.game.copy()

    def current_player(self) -> Any:
        if self._episode.over:
            return pyspiel.PlayerId.TERMINAL
        return int(self._episode.game.turn is TIGERS)

    def is_terminal(self) -> bool:
        return self._episode.over

    def returns(self) -> list[float]:
        return [self._episode.reward(GOATS), self._episode.reward(TIGERS)]

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.actions()

    def _apply_action(self, action: int) -> None:
        if self._episode.truncated:
            raise IllegalMoveError("the game has reached max_plies", "game-over")
        self._episode.game.play(move_of(action))

    def _action_to_string(self, player: int, action: int) -> str:
        return move_of(action).notation()

    def __str__(self) -> str:
        return str(self._episode.game)


class _Observer:
    """The position, with the planes first as is usual in OpenSpiel."""

    def __init__(self) -> None:
        self.tensor = np.zeros(np.prod(SHAPE), np.float32)
        self.dict = {"observation": self.tensor.reshape(SHAPE)}

    def set_from(self, state: SpielState, player: int) -> None:
        planes = observe(state._episode.game.position.key)
        self.dict["observation"][:] = planes.transpose(2, 0, 1)

    def string_from(self, state: SpielState, player: int) -> str:
        return state._episode.game.position.fen()


pyspiel.register_game(_TYPE, SpielGame)
