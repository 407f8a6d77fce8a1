"""What PettingZoo and Gymnasium share: the spaces, the game, and rendering."""

from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from bagh.envs.actions import ACTIONS
from bagh.envs.episode import Episode, checked_cap
from bagh.envs.observation import HIGHEST, SHAPE
from bagh.envs.starts import Start, Starts
from bagh.errors import InputError, quoted
from bagh.rules import Game, Position, Rules
from bagh.rules.geometry import LINES, points_of

MODES = ["human", "ansi", "rgb_array"]
_CELL = 64
_BOARD, _INK, _GOAT, _TIGER = (236, 214, 170), (74, 58, 40), (255, 250, 240), (226, 118, 27)


def observation_space() -> spaces.Dict:
    """The planes and the mask."""
    highest = np.broadcast_to(np.array(HIGHEST, np.int8), SHAPE)
    return spaces.Dict(
        {
            "observation": spaces.Box(0, highest, SHAPE, np.int8),
            "action_mask": spaces.Box(0, 1, (len(ACTIONS),), np.int8),
        }
    )


class BaseEnv:
    """An environment's game, where its games start, and how it is rendered."""

    def __init__(self, rules: Rules | str, max_plies: int, start: Start, mode: str | None) -> None:
        super().__init__()
        if mode is not None and mode not in MODES:
            message = f"render_mode must be {', '.join(MODES)} or None, not {quoted(str(mode))}"
            raise InputError(message, "render-mode")
        self._rules, self.render_mode = Rules.parse(rules), mode
        self._starts = Starts(self._rules, start)
        self._episode = Episode(Game(rules, self._starts.first()), checked_cap(max_plies))

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._episode.game.copy()

    def render(self) -> Any:
        """Print the board, or return it as text or as pixels."""
        game = self._episode.game
        if self.render_mode == "ansi":
            return str(game)
        if self.render_mode == "rgb_array":
            return _pixels(game.position)
        if self.render_mode == "human":
            print(game, end="\n\n")
        else:
            logger.warn("render() needs a render_mode, which is given when the environment is made")
        return None


def _centre(point: int) -> tuple[int, int]:
    return _CELL * (4 - point // 5) + _CELL // 2, _CELL * (point % 5) + _CELL // 2


def _pixels(position: Position) -> NDArray[np.uint8]:
    image = np.full((5 * _CELL, 5 * _CELL, 3), _BOARD, np.uint8)
    for ends in LINES:
        rows, columns = np.linspace(_centre(ends[0]), _centre(ends[1]), _CELL + 1, dtype=int).T
        image[rows, columns] = image[rows + 1, columns] = image[rows, columns + 1] = _INK
    down, across = np.abs(np.mgrid[-26:27, -26:27])
    # Goats are discs and tigers diamonds, so that they differ without colour too.
    for mask, distance, colour in (
        (position.goats, np.hypot(down, across) + 7, _GOAT),
        (position.tigers, down + across, _TIGER),
    ):
        for row, column in map(_centre, points_of(mask)):
            patch = image[row - 26 : row + 27, column - 26 : column + 27]
            patch[distance <= 26] = _INK
            patch[distance <= 23] = colour
    return image
