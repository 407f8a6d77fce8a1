"""Many games at once on NumPy arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bagh.envs.actions import ACTIONS, CHANGES, move_of
from bagh.envs.episode import DEFAULT_MAX_PLIES, checked_cap, checked_count
from bagh.envs.observation import observe
from bagh.envs.starts import Start, Starts
from bagh.errors import IllegalMoveError, InputError
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Position, Rules
from bagh.rules.keys import turn_number
from bagh.rules.ruleset import banned_sides

_MOST_GAMES = 1 << 20
#: Histories take 8 bytes a ply, though only the pages that long games reach are ever touched.
_MOST_PLIES_IN_ALL = 1 << 30


class BatchStep(NamedTuple):
    """What one step did, with an entry for each game."""

    #: For the side that moved: 1 for a win, -1 for a loss, and otherwise 0.
    rewards: NDArray[np.float32]
    #: The rules ended the game, in a win or a draw.
    terminated: NDArray[np.bool_]
    #: The game reached `max_plies`.
    truncated: NDArray[np.bool_]
    #: The key after the move, before any restart.
    reached: NDArray[np.int64]


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view


class BatchEnv:
    """`size` games, in each of which a step is one ply. A game that ends restarts at once.

    >>> batch = BatchEnv(100, seed=1)
    >>> batch.step(batch.random_actions()).rewards.shape
    (100,)
    """

    def __init__(
        self,
        size: int,
        rules: Rules | str = TRADITIONAL,
        *,
        max_plies: int = DEFAULT_MAX_PLIES,
        start: Start = None,
        seed: int | None = None,
    ) -> None:
        from bagh.compiled import board, legal, reprieve  # Here, so that only a batch needs Numba.

        size, max_plies = checked_count("size", size, _MOST_GAMES), checked_cap(max_plies)
        checked_count("size times max_plies", size * max_plies, _MOST_PLIES_IN_ALL)
        self._rules, self._random = Rules.parse(rules), np.random.default_rng(seed)
        self._starts = Starts(self._rules, start)
        #: Where each game will restart.
        self._next_keys = self._starts.keys(self._random, size)
        banned = np.array([side in banned_sides(self._rules) for side in (GOATS, TIGERS)])
        reprieves = reprieve.reprieve_set() if self._rules.reprieve else np.zeros(1, np.int64)
        self._kernel_rules = legal.packed(self._rules), banned, reprieves
        self._keys = np.zeros(size, np.int64)
        self._masks = np.zeros((size, len(ACTIONS)), np.bool_)
        self._legal = np.zeros((size, board.MAX_MOVES), np.uint8)
        self._counts = np.zeros((size, 3), np.int64)
        self._history = np.zeros((size, max_plies + 1), np.int64)
        self.reset()

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return f"<BatchEnv, {self._rules} rules: {len(self):,} games>"

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._rules

    @property
    def keys(self) -> NDArray[np.int64]:
        """Each game's `Position.key`. A read-only view, which `step` updates in place."""
        return _read_only(self._keys)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """[game, action]: whether it is legal. A read-only view, which `step` updates in place."""
        return _read_only(self._masks)

    @property
    def tigers_to_move(self) -> NDArray[np.bool_]:
        """Whose turn it is in each game."""
        return turn_number(self._keys).astype(np.bool_)

    def observations(self) -> NDArray[np.int8]:
        """Each game's planes, as from `observe`."""
        return observe(self._keys)

    def afterstates(self) -> NDArray[np.int64]:
        """[game, action]: the key after the action, or 0 where it is not legal."""
        after: NDArray[np.int64] = CHANGES[turn_number(self._keys)]
        after += self._keys[:, None]
        after *= self._masks
        return after

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, all equally likely."""
        from bagh.envs.batch_kernels import LEGAL

        picks = (self._random.random(len(self)) * self._counts[:, LEGAL]).astype(np.int64)
        picks += np.arange(0, self._legal.size, self._legal.shape[1])
        return self._legal.take(picks).astype(np.int64)

    def reset(self) -> None:
        """Restart every game."""
        self._advance(np.full(len(self), -1, np.int64))
        self._next_keys = self._starts.keys(self._random, len(self))

    def step(self, actions: ArrayLike) -> BatchStep:
        """Play an action in each game. If one is not legal, this raises and changes nothing."""
        from bagh.envs.batch_kernels import first_illegal

        given = np.asarray(actions)
        if given.shape != self._keys.shape or given.dtype.kind not in "iu":
            raise InputError(
                f"step needs {len(self)} integers, not {given.dtype} of shape {given.shape}",
                "actions",
            )
        chosen = given.astype(np.int64)
        if (game := first_illegal(chosen, self._masks)) >= 0:
            move, position = move_of(given[game]), Position.from_key(int(self._keys[game]))
            raise IllegalMoveError(
                f"game {game}: action {given[game]} ({move}) is not legal in {position.fen()}",
                "illegal-action",
                game=game,
            )
        step = self._advance(chosen)
        if not self._starts.fixed:
            restarted = np.flatnonzero(step.terminated | step.truncated)
            self._next_keys[restarted] = self._starts.keys(self._random, len(restarted))
        return step

    def _advance(self, actions: NDArray[np.int64]) -> BatchStep:
        from bagh.envs import batch_kernels

        size = len(self)
        flags = np.empty(size, np.bool_), np.empty(size, np.bool_)
        found = np.empty(size, np.float32), *flags, np.empty(size, np.int64)
        state = self._keys, self._masks, self._legal, self._counts, self._history
        given = actions, *state, self._next_keys, *self._kernel_rules, *found
        batch_kernels.step(*given)
        return BatchStep(*found)
