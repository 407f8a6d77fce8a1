"""One game as every framework sees it: actions, a mask, rewards and a cap on its length."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bagh.envs.actions import ACTIONS, NUMBERS, move_of
from bagh.envs.observation import observe
from bagh.errors import InputError, quoted
from bagh.rules import Game, Outcome, Reason, Side

DEFAULT_MAX_PLIES = 1000
_MOST_PLIES = 1_000_000


def checked_count(name: str, count: object, most: int) -> int:
    """An argument that must be a whole number from 1 to `most`."""
    if not isinstance(count, Integral) or not 1 <= int(count) <= most:
        raise InputError(f"{name} must be from 1 to {most:,}, not {quoted(str(count))}", name)
    return int(count)


def checked_cap(max_plies: object) -> int:
    """An environment's `max_plies`."""
    return checked_count("max_plies", max_plies, _MOST_PLIES)


@dataclass(slots=True)
class Episode:
    """A game that stops at `max_plies`."""

    game: Game
    max_plies: int

    @property
    def terminated(self) -> bool:
        """Whether the rules have ended the game, in a win or a draw."""
        return self.game.outcome() is not None

    @property
    def truncated(self) -> bool:
        """Whether the cap has."""
        return self.game.ply >= self.max_plies and not self.terminated

    @property
    def over(self) -> bool:
        """Whether either has."""
        return self.terminated or self.game.ply >= self.max_plies

    def actions(self) -> list[int]:
        """The legal actions, in rising order."""
        return sorted([NUMBERS[move] for move in self.game.legal_moves])

    def act(self, action: SupportsIndex) -> None:
        """Play an action. One that the mask forbids forfeits the game."""
        move = move_of(action)
        if move in self.game.legal_moves:
            self.game.play(move)
        else:
            self.game.end(Outcome(self.game.turn.opponent, Reason.FORFEIT))

    def reward(self, side: Side) -> float:
        """1 if the side has won, -1 if it has lost, and otherwise 0."""
        outcome = self.game.outcome()
        if not outcome or not outcome.winner:
            return 0.0
        return 1.0 if outcome.winner is side else -1.0

    def seen_by(self, side: Side) -> dict[str, NDArray[np.int8]]:
        """The planes and the mask, which is empty off turn."""
        mask = np.zeros(len(ACTIONS), np.int8)
        if side is self.game.turn:
            mask[self.actions()] = 1
        return {"observation": observe(self.game.position.key), "action_mask": mask}

    def info(self) -> dict[str, Any]:
        """The position's key, and at the end the reason."""
        outcome, info = self.game.outcome(), {"key": self.game.position.key}
        return {**info, "reason": outcome.reason.value} if outcome else info

    def __deepcopy__(self, memo: object) -> "Episode":
        # A tree search copies its state for every simulation.
        return Episode(self.game.copy(), self.max_plies)
