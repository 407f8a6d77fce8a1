"""Learning environments: PettingZoo, Gymnasium, OpenSpiel, and a compiled batch of games.

Each framework is an optional extra. Where Gymnasium is installed, importing this package registers
the game there, so that `gymnasium.make("bagh.envs:bagh/BaghChal-v0")` works in any process.
"""

from bagh.envs.actions import ACTIONS, action_of
from bagh.envs.batch import BatchEnv, BatchStep
from bagh.envs.frameworks import gymnasium_env, openspiel_game, pettingzoo_env, register
from bagh.envs.observation import observe

__all__ = [
    "ACTIONS",
    "BatchEnv",
    "BatchStep",
    "action_of",
    "gymnasium_env",
    "observe",
    "openspiel_game",
    "pettingzoo_env",
    "register",
]
