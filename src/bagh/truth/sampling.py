"""Draw positions from games, balanced by phase, side and value, and split for training."""

import random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bagh.errors import InputError
from bagh.rules import STANDARD, TRADITIONAL
from bagh.rules.keys import in_hand, turn_number
from bagh.tables import Tables
from bagh.tables.arrays import Ints
from bagh.truth.arrays import canonical
from bagh.truth.strata import STRATA, even_quotas, strata, tallies
from bagh.truth.suites import suite

MAX_COUNT = 2_000_000
#: A kind of position is a phase, a side to move and a value.
_KINDS = [
    f"{phase} positions with the {side} to move and {value}"
    for phase in ("placement", "sliding")
    for side in ("goats", "tigers")
    for value in ("won for the tigers", "won for neither", "won for the goats")
]
_MAX_ROUND = 4_000_000
_MAX_ROUNDS = 25


class Sample(NamedTuple):
    """The keys of some positions in random order, and which of them are for testing."""

    keys: Ints
    test: NDArray[np.bool_]


def _in_test(images: Ints, share: float) -> NDArray[np.bool_]:
    """Split by a hash (SplitMix64's) of the canonical key, and so alike under every seed."""
    mixed = images.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return (mixed >> np.uint64(32)).astype(np.int64) < share * 2**32


def _quotas(count: int, tests: int) -> Ints:
    """How many are wanted of each kind for training, then of each kind for testing."""
    kinds = np.arange(len(_KINDS), dtype=np.int64)
    every, tested = ((total + kinds[::-1]) // len(kinds) for total in (count, tests))
    return np.concatenate([every - tested, tested])


def _new_positions(tables: Tables, rng: random.Random, tries: int, barred: Ints) -> Ints:
    """Positions from games, in the order of play: one image of each, and none that is barred."""
    from bagh.truth.kernels import sample_games  # Here, so that grading needs no Numba.

    keys = np.empty(min(max(tries, 4000), _MAX_ROUND), np.int64)
    sample_games(rng.getrandbits(62), tables.rules.captures, keys)
    images, firsts = np.unique(canonical(keys), return_index=True)
    return keys[np.sort(firsts[~np.isin(images, barred, assume_unique=True)])]


def _spread(keys: Ints, wanted: int) -> Ints:
    """Some of the keys, taken at even steps, so that few come from one game."""
    return keys[:: max(len(keys) // max(wanted, 1), 1)][:wanted]


def _shuffled(chosen: Ints, rng: random.Random, test_share: float) -> Sample:
    keys = chosen[np.frombuffer(rng.randbytes(8 * len(chosen)), "<i8").argsort(kind="stable")]
    return Sample(keys, _in_test(canonical(keys), test_share))


def draw(tables: Tables, count: int, seed: int | None, test_share: float, barred: Ints) -> Sample:
    """`sample`, leaving out the positions with some canonical keys."""
    rng = random.Random(seed)
    wanted = _quotas(count, round(count * test_share))
    chosen = np.empty(0, np.int64)
    for rounds_left in reversed(range(_MAX_ROUNDS)):
        keys = _new_positions(tables, rng, 200 * int(wanted.max()), barred)
        cells = 6 * (in_hand(keys) == 0) + 3 * turn_number(keys)
        cells += len(_KINDS) * _in_test(canonical(keys), test_share)
        still_open = wanted.reshape(-1, 3).sum(axis=1)[cells // 3] > 0
        keys, cells = keys[still_open], cells[still_open]
        cells += 1 + tables.probe_many(keys)[0]
        found = [_spread(keys[cells == cell], want) for cell, want in enumerate(wanted.tolist())]
        new = np.concatenate(found)
        chosen, barred = np.concatenate([chosen, new]), np.union1d(barred, canonical(new))
        wanted -= [len(part) for part in found]
        if not wanted.any():
            return _shuffled(chosen, rng, test_share)
        hopeless = wanted > rounds_left * np.array([len(part) + 10 for part in found])
        if hopeless.any():
            break
    rare = _KINDS[np.argmax(hopeless) % len(_KINDS)]
    raise InputError(
        f"games under {tables.rules} rules give too few {rare} "
        f"for a balanced sample of {count:,}: ask for fewer",
        "sample-too-few",
    )


def _draw_by_strata(
    tables: Tables, count: int, seed: int | None, test_share: float, barred: Ints
) -> Sample:
    rng, tests = random.Random(seed), round(count * test_share)
    # One pool for each split, stratum and value.
    pools = [np.empty(0, np.int64)] * (2 * STRATA * 3)
    for _ in range(_MAX_ROUNDS):
        keys = _new_positions(tables, rng, 40 * count + 100_000, barred)
        cells = 3 * (STRATA * _in_test(canonical(keys), test_share) + strata(keys))
        cells += 1 + tables.probe_many(keys)[0]
        most = count // 3 + 1
        new = [_spread(keys[cells == cell], most - len(pool)) for cell, pool in enumerate(pools)]
        pools = [np.concatenate(parts) for parts in zip(pools, new, strict=True)]
        barred = np.union1d(barred, canonical(np.concatenate(new)))
        sizes = np.array(list(map(len, pools))).reshape(2, STRATA, 3)
        train, test = even_quotas(sizes[0], count - tests), even_quotas(sizes[1], tests)
        if train is not None and test is not None:
            chosen = map(_spread, pools, np.concatenate([train, test]).ravel().tolist())
            return _shuffled(np.concatenate(list(chosen)), rng, test_share)
    raise InputError(
        f"games under {tables.rules} rules give too few positions of the rare values "
        f"for a stratified sample of {count:,}: ask for fewer",
        "sample-too-few",
    )


def baseline(tables: Tables, sample: Sample) -> float:
    """The score of a model that sees only the captures, the phase and the turn.

    It learns the commonest value for each from the training split, and is scored on the test
    split. If either split is empty, the whole sample serves as both.
    """
    values = tables.probe_many(sample.keys)[0].astype(np.int64)
    parts: tuple[Any, Any] = ~sample.test, sample.test
    if sample.test.all() or not sample.test.any():
        parts = slice(None), slice(None)
    train, test = (tallies(sample.keys[part], values[part]) for part in parts)
    return float(test[np.arange(STRATA), train.argmax(axis=1)].sum() / max(test.sum(), 1))


def sample(
    tables: Tables,
    count: int,
    *,
    seed: int | None = None,
    test_share: float = 0.1,
    stratified: bool = False,
) -> Sample:
    """Unfinished positions from games, equally many of each phase, side to move and value.

    No two are mirror images, and none is an image of a position of the grading suites. A position
    falls in the same split under every seed, so samples with one `test_share` can be joined.

    With `stratified`, the values are equally common within each count of captures, phase and
    side to move, so that those tell a model nothing: the `baseline` is a third.
    """
    if not isinstance(count, int | np.integer) or not 1 <= count <= MAX_COUNT:
        raise InputError(f"a sample has 1 to {MAX_COUNT:,} positions, not {count}", "sample-count")
    if not 0 <= test_share <= 1:
        raise InputError(f"the test share is from 0 to 1, not {test_share}", "sample-share")
    graded = [question.position for rules in (TRADITIONAL, STANDARD) for question in suite(rules)]
    method = _draw_by_strata if stratified else draw
    return method(tables, int(count), seed, test_share, np.unique(canonical(graded)))
