"""Positions in bulk: keys, boards and the value of every move, as NumPy arrays."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bagh.envs.actions import ACTIONS, CHANGES
from bagh.envs.observation import points as points_in
from bagh.errors import InvalidPositionError
from bagh.rules import Position
from bagh.rules import keys as layout
from bagh.tables import Tables
from bagh.tables.arrays import Ints, captured
from bagh.tables.lookup import source_of

Positions = NDArray[np.integer[Any]] | Iterable[Position | str | int]

_POINTS = np.arange(25, dtype=np.int64)


class Boards(NamedTuple):
    """Positions as arrays. `points[..., rank, file]` is 1 for a goat, -1 for a tiger, else 0."""

    points: NDArray[np.int8]
    tigers_to_move: NDArray[np.bool_]
    in_hand: NDArray[np.int8]


class _MoveColumns(NamedTuple):
    legal: NDArray[np.bool_]
    #: The legal moves that keep the position's value.
    safe: NDArray[np.bool_]
    values: NDArray[np.int8]
    plies: NDArray[np.int16]


class MoveValues(_MoveColumns):
    """For each position, a row with a column for each of `bagh.envs.ACTIONS`.

    `values`, `plies` and `within` are those of the position that a move leads to, coded as by
    `Tables.probe_many`. Where a move is not legal they are 0, -1 and -1.
    """

    #: Only by name, so that the tuple unpacks as `legal, safe, values, plies` in every release.
    within: NDArray[np.int16]


def _refuse(faults: NDArray[np.bool_], why: str) -> None:
    if np.any(faults):
        raise InvalidPositionError(f"item {np.argmax(faults)} is not a position: {why}", "key")


def _checked(positions: Positions) -> Ints:
    """The keys of positions given in any form, all of them sound."""
    from bagh.tables.batch import as_keys  # Here, so that grading needs no Numba.

    keys = as_keys(positions)  # type: ignore[arg-type]
    tigers = layout.tigers(keys)
    _refuse(keys >> layout.KEY_BITS != 0, "its key is out of range")
    _refuse(np.bitwise_count(tigers) != 4, "it needs 4 tigers")
    _refuse(tigers & layout.goats(keys) != 0, "a goat and a tiger share a point")
    _refuse(captured(keys) < 0, "it has more than 20 goats")
    return keys


def to_boards(positions: Positions) -> Boards:
    """Unpack keys, positions or FENs. Rank 0 and file 0 are a1.

    >>> to_boards(["T3T/5/5/5/TG2T t 19 0"]).points[0, 0].tolist()
    [-1, 1, 0, 0, -1]
    """
    keys = _checked(positions)
    goats, tigers = (points_in(side(keys)).view(np.int8) for side in (layout.goats, layout.tigers))
    points = (goats - tigers).reshape(*keys.shape, 5, 5)
    return Boards(points, layout.turn_number(keys) == 1, layout.in_hand(keys).astype(np.int8))


def to_keys(points: ArrayLike, tigers_to_move: ArrayLike, in_hand: ArrayLike) -> Ints:
    """The reverse of `to_boards`. The last two may be single values, for all boards."""
    boards = np.asarray(points)
    if boards.shape[-2:] != (5, 5):
        raise InvalidPositionError(f"boards are 5 by 5, not of shape {boards.shape}", "key")
    shape = boards.shape[:-2]
    try:
        turns, hands = np.broadcast_to(tigers_to_move, shape), np.broadcast_to(in_hand, shape)
    except ValueError:
        raise InvalidPositionError(
            f"tigers_to_move and in_hand need one value, or one for each board: shape {shape}",
            "key",
        ) from None
    boards = boards.reshape(*shape, 25)
    _refuse(np.asarray(~np.isin(boards, (-1, 0, 1)).all(axis=-1)), "a point is 1, -1 or 0")
    _refuse(~np.isin(turns, (0, 1)), "tigers_to_move is true or false")
    _refuse(~np.isin(hands, range(21)), "in_hand is from 0 to 20")
    goats, tigers = ((boards == piece) @ (1 << _POINTS) for piece in (1, -1))
    keys = layout.make_key(tigers, goats, hands.astype(np.int64), turns.astype(np.int64))
    return _checked(np.asarray(keys))


def canonical(positions: Positions) -> Ints:
    """The key of each position's `canonical()` image: equal exactly for mirror images."""
    from bagh.truth.kernels import make_canonical

    images = _checked(positions).copy()
    make_canonical(images.reshape(-1))
    return images[()]


def move_values(tables: Tables, positions: Positions) -> MoveValues:
    """The exact value of every move of many positions, each taken with no history."""
    from bagh.compiled.legal import packed
    from bagh.tables.bounds.batch import within_many
    from bagh.truth.kernels import mark_legal

    shaped = _checked(positions)
    keys = shaped.ravel()
    legal = np.zeros((len(keys), len(ACTIONS)), np.bool_)
    mark_legal(keys, packed(tables.rules), legal)
    rows, actions = np.nonzero(legal)
    turns = layout.turn_number(keys[rows])
    after = keys[rows] + CHANGES[turns, actions]
    values, plies = tables.probe_many(after)
    for_mover = np.where(turns, -values, values)
    best = np.full(len(keys), -1, np.int8)
    np.maximum.at(best, rows, for_mover)
    legal = legal.reshape(*shaped.shape, len(ACTIONS))

    def by_action(found: NDArray[Any], illegal: int) -> NDArray[Any]:
        columns = np.full(legal.shape, illegal, found.dtype)
        columns[legal] = found
        return columns

    safe = by_action(for_mover == best[rows], False)
    moves = MoveValues(legal, safe, by_action(values, 0), by_action(plies, -1))
    moves.within = by_action(within_many(source_of(tables), after, values), -1)
    return moves
