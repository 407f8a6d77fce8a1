"""Make and register the environments of the optional frameworks."""

import importlib
from contextlib import suppress
from typing import Any

from bagh.envs.actions import Agent
from bagh.envs.episode import DEFAULT_MAX_PLIES
from bagh.envs.starts import Start
from bagh.errors import BaghError
from bagh.rules import GOATS, TRADITIONAL, Rules, Side

_ID = "bagh/BaghChal-v0"


class MissingExtraError(BaghError, ImportError):
    """A framework is not installed."""


def _imported(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        message = f'this needs an extra ({error}). In a clone of bagh: pip install ".[{extra}]"'
        raise MissingExtraError(message, "missing-extra", extra=extra) from error


def _pettingzoo() -> Any:
    pettingzoo = _imported("pettingzoo", "pettingzoo")
    if _ID not in pettingzoo.aec_registry:
        pettingzoo.register("aec", _ID, "bagh.envs.two_agents:make")
    return pettingzoo


def _gymnasium() -> Any:
    gymnasium = _imported("gymnasium", "gymnasium")
    if _ID not in gymnasium.registry:
        gymnasium.register(_ID, "bagh.envs.one_agent:OneAgentEnv")
    return gymnasium


def _openspiel() -> Any:
    return _imported("bagh.envs.spiel", "openspiel")


def register() -> None:
    """Enter the game in each installed framework's list, for its own `make` or `load_game`."""
    for enter in (_pettingzoo, _gymnasium, _openspiel):
        with suppress(MissingExtraError):
            enter()


with suppress(MissingExtraError):
    _gymnasium()


def pettingzoo_env(
    rules: Rules | str = TRADITIONAL,
    *,
    max_plies: int = DEFAULT_MAX_PLIES,
    start: Start = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo `AECEnv` for the agents `goats_0` and `tigers_0`."""
    return _pettingzoo().make(
        "aec", _ID, rules=rules, max_plies=max_plies, start=start, render_mode=render_mode
    )


def gymnasium_env(
    rules: Rules | str = TRADITIONAL,
    *,
    side: Side | str = GOATS,
    level: int = 1,
    max_plies: int = DEFAULT_MAX_PLIES,
    start: Start = None,
    render_mode: str | None = None,
    opponent: Agent | None = None,
) -> Any:
    """A Gymnasium `Env` in which the agent plays `side` against a level, or against `opponent`."""
    # Unwrapped, as `check_env` wants it. It checks the order of calls itself.
    options = {"side": side, "level": level, "max_plies": max_plies, "start": start}
    made = _gymnasium().make(
        _ID, rules=rules, render_mode=render_mode, opponent=opponent, **options
    )
    return made.unwrapped


def openspiel_game(
    rules: Rules | str = TRADITIONAL,
    *,
    max_plies: int = DEFAULT_MAX_PLIES,
    start: Start = None,
    seed: int | None = None,
) -> Any:
    """An OpenSpiel `Game` in which player 0 has the goats."""
    return _openspiel().load(Rules.parse(rules), max_plies, start, seed)
